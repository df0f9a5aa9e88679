// What a block can tell about a tile of keys. All its threads make each call, and get the same answer.
#pragma once

#include "reader.hpp"

namespace atomsmith::detail::scatter {

template <class Op>
__device__ __forceinline__ unsigned merge_over_block(unsigned value) {
  using words = partial<formats::u32, Op>;
  constexpr unsigned warps = block_threads / lanes::width;
  __shared__ unsigned by_warp[warps];
  const auto lane = static_cast<unsigned>(lanes::self());
  value = lanes::total<words>(lanes::all, value);
  if (lane == lanes::width - 1) by_warp[threadIdx.x / lanes::width] = value;
  __syncthreads();
  value = lanes::total<words>(lanes::all, lane < warps ? by_warp[lane] : 0);
  __syncthreads();
  return lanes::read(lanes::all, value, lanes::width - 1);
}

// Whether the keys rise or fall through the tile, judging by a sample, so that they can only repeat in runs.
template <class Tile>
__device__ __forceinline__ bool keys_are_sorted(const Tile& items, int stride) {
  const unsigned flip = items[0].key < items[1].key ? 0 : ~0U;
  bool sorted = (lanes::read_below(lanes::all, items[0].key, stride) ^ flip) <= (items[0].key ^ flip);
  ATOMSMITH_UNROLL
  for (unsigned i = 1; i < items.size(); ++i) sorted &= (items[i - 1].key ^ flip) < (items[i].key ^ flip);
  return __syncthreads_and(sorted) != 0;
}

// About how many pairs of items have equal keys. It counts pairs among `size` hashes, less those of chance.
template <class Tile>
__device__ __forceinline__ int equal_pairs(const Tile& items, unsigned* counts, unsigned size) {
  constexpr unsigned tile_size = Tile::size() * block_threads;
  for (unsigned i = threadIdx.x; i < size; i += block_threads) counts[i] = 0;
  __syncthreads();
  unsigned pairs = 0;
  ATOMSMITH_UNROLL
  for (const auto& item : items) {
    // Mixed twice, so that evenly spaced keys collide as often as any others.
    const unsigned mixed = item.key * golden_multiplier;
    if (item.key != no_key)
      pairs += shared_add(counts + __umulhi((mixed ^ mixed >> 15) * 0x85ebca6bU, size), 1);
  }
  return static_cast<int>(merge_over_block<op::add>(pairs) - tile_size * tile_size / 2 / size);
}

// Whether few neighbouring items would share a memory transaction.
template <class Tile>
__device__ __forceinline__ bool keys_scatter(const Tile& items) {
  constexpr unsigned sector_items = 32 / sizeof(items[0].value);
  const unsigned distance = items[0].key - lanes::read(lanes::all, items[0].key, lanes::self() ^ 1);
  return __syncthreads_count(distance + sector_items < 2 * sector_items) <
         static_cast<int>(block_threads / 4);
}

struct key_range {
  unsigned first, size;

  template <class Tile>
  __device__ __forceinline__ static key_range of(const Tile& items) {
    unsigned lowest = no_key;
    unsigned end = 0;  // no_key + 1 is 0
    for (const auto& item : items) {
      lowest = min(lowest, item.key);
      end = max(end, item.key + 1);
    }
    lowest = ~merge_over_block<op::max>(~lowest);
    end = merge_over_block<op::max>(end);
    return {end == 0 ? 0 : lowest, end == 0 ? 1 : end - lowest};
  }

  template <class Tile>
  __device__ __forceinline__ bool holds(const Tile& items) const {
    bool inside = true;
    for (const auto& item : items) inside &= item.key - first < size || item.key == no_key;
    return __syncthreads_and(inside) != 0;
  }
};

}  // namespace atomsmith::detail::scatter
