// Deals the tiles of a job out to its blocks.
#pragma once

#include "reader.hpp"

namespace atomsmith::detail::scatter {

// Starts a tile on its way to the L2 cache, since barriers keep a block's loads from overlapping its work.
template <class Job>
__device__ __forceinline__ void prefetch_tile(const Job& work, size_type first, size_type end) {
  constexpr unsigned line = 128;
  const auto& from = work.from;
  if (first + tile_items<Job> > end) return;
  if (from.values != nullptr && threadIdx.x * line < tile_items<Job> * sizeof(*from.values)) {
    prefetch(offset(untyped(from.values + first), threadIdx.x * line));
  }
  const unsigned from_the_end = (block_threads - 1 - threadIdx.x) * line;
  if (from.width == 1 && from_the_end < tile_items<Job> * from.index_bytes) {
    prefetch(static_cast<const char*>(from.indices) + first * from.index_bytes + from_the_end);
  }
}

// The items from `begin` to `end`.
struct share {
  size_type begin, end;
};

// With tiles of 2^10 items or more, they can be counted in 32 bits.
inline constexpr size_type most_tiled_items = size_type{1} << 41;

// This block's tiles: some in a row, since nearby updates are often related. Counting tiles takes half the
// registers that counting items would.
template <class Job>
class own_tiles {
 public:
  __device__ __forceinline__ explicit own_tiles(share items) : items_(items) {
    const auto tiles = static_cast<unsigned>(parts_of(items.end - items.begin, tile_items<Job>));
    const unsigned each = tiles / gridDim.x;
    const unsigned longer = tiles % gridDim.x;
    next_ = each * blockIdx.x + min(unsigned{blockIdx.x}, longer);
    end_ = next_ + each + (blockIdx.x < longer ? 1 : 0);
  }

  __device__ __forceinline__ unsigned left() const { return end_ - next_; }

  // The items of the next tiles, of which there must be so many left.
  __device__ __forceinline__ share take(unsigned tiles) {
    const size_type begin = start_of(next_);
    next_ += tiles;
    return {begin, start_of(next_) < items_.end ? start_of(next_) : items_.end};
  }

  __device__ __forceinline__ tile<Job> read_next(const Job& work) {
    return read_tile(work, start_of(next_++), items_.end);
  }

  __device__ __forceinline__ void prefetch_next(const Job& work) const {
    if (left() > 0) prefetch_tile(work, start_of(next_), items_.end);
  }

 private:
  __device__ __forceinline__ size_type start_of(unsigned number) const {
    return items_.begin + size_type{number} * tile_items<Job>;
  }

  share items_;
  unsigned next_, end_;
};

}  // namespace atomsmith::detail::scatter
