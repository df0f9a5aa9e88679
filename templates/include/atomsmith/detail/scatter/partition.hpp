// Gets past the hardware's limit for scattered atomics. Tiles of scattered keys are sorted by the part of the
// table that they fall in, and parked in scratch memory. A second kernel sums each part in shared memory.
#pragma once

#include "buckets.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned most_parts = 256;
inline constexpr unsigned parked_tiles_per_block = 16;
inline constexpr unsigned gather_threads = 1024;

// Larger values cost more to park than to send.
template <class Job>
inline constexpr bool can_park = sizeof(typename Job::bits) <= 4;

template <class Bits, unsigned Items>
struct alignas(16) parked_tile {
  Bits values[Items];
  unsigned short keys[Items];  // within the part
};

template <class Job>
struct parking {
  using tile_type = parked_tile<typename Job::bits, tile_items<Job>>;

  struct staging {
    tile_type sorted;
    unsigned sizes[most_parts + 2];  // one more part takes the items that have no key
  };

  unsigned parts;  // 0 where there is no parking
  unsigned log_part_size;
  unsigned crowded;        // so many of a tile's items in one part show a hot key
  tile_type* tiles;        // parked_tiles_per_block for each block
  unsigned short* starts;  // for each tile, where each part starts, and the last ends
  unsigned* counts;        // how many tiles each block has parked

  // Sorts a tile into `position`, by way of shared memory. Refuses one whose keys crowd into a part.
  __device__ __forceinline__ bool park(const tile<Job>& items, void* shared_memory, unsigned position) const {
    auto& [staged, sizes] = *static_cast<staging*>(shared_memory);
    if (threadIdx.x <= parts) sizes[threadIdx.x] = 0;
    __syncthreads();
    array<unsigned*, items_per_thread<Job>> counters{};
    array<unsigned, items_per_thread<Job>> ranks{};
    unsigned highest_rank = 0;
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ranks.size(); ++i) {
      counters[i] = sizes + min(items[i].key >> log_part_size, parts);
      ranks[i] = shared_add(counters[i], 1);
      highest_rank = max(highest_rank, ranks[i]);
    }
    if (__syncthreads_or(highest_rank > crowded) != 0) return false;
    sizes_to_starts(sizes, parts);
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ranks.size(); ++i) ranks[i] += *counters[i];
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ranks.size(); ++i) {
      staged.values[ranks[i]] = items[i].value;
      staged.keys[ranks[i]] = static_cast<unsigned short>(items[i].key & ((1U << log_part_size) - 1));
    }
    if (threadIdx.x <= parts)
      starts[position * (parts + 1) + threadIdx.x] = static_cast<unsigned short>(sizes[threadIdx.x]);
    __syncthreads();
    using chunk = vector<unsigned, 4>;
    ATOMSMITH_UNROLL
    for (unsigned i = threadIdx.x; i < sizeof(tile_type) / sizeof(chunk); i += block_threads) {
      static_cast<chunk*>(untyped(tiles + position))[i] = static_cast<const chunk*>(untyped(&staged))[i];
    }
    return true;
  }
};

// Block (x, y) sums part x of every gridDim.y-th block's tiles. A warp takes one block's tiles, several at a
// time.
template <class Job>
__global__ __launch_bounds__(gather_threads, 1) void gather_kernel(parking<Job> parked, unsigned blocks,
                                                                   sink_for<Job> to) {
  constexpr unsigned together = 4;
  constexpr unsigned groups = parked_tiles_per_block / together;
  constexpr unsigned warps = gather_threads / lanes::width;
  bool any_parked = false;
  for (unsigned block = threadIdx.x; block < blocks; block += gather_threads)
    any_parked |= parked.counts[block] != 0;
  if (__syncthreads_or(any_parked) == 0) return;

  const unsigned part = blockIdx.x;
  const dense_table<typename Job::sums> table{static_cast<typename Job::bits*>(dynamic_shared_memory()),
                                              1U << parked.log_part_size, 0};
  table.clear();
  __syncthreads();

  const auto lane = static_cast<unsigned>(lanes::self());
  // A warp takes another of a block's groups in each turn, since often only the first are filled.
  const auto first_tile = [](unsigned group, unsigned turn) { return (group ^ turn % groups) * together; };
  // Lanes 2t and 2t + 1 read the bounds of the t-th tile of a group.
  const auto read_bound = [&](unsigned group, unsigned turn) -> unsigned {
    const unsigned tile = first_tile(group, turn) + lane / 2;
    const bool parked_there = lane < 2 * together && group < blocks * groups &&
                              tile % parked_tiles_per_block < parked.counts[tile / parked_tiles_per_block];
    return parked_there ? parked.starts[tile * (parked.parts + 1) + part + lane % 2] : 0U;
  };
  const unsigned stride = warps * gridDim.y;
  unsigned group = blockIdx.y * warps + threadIdx.x / lanes::width;
  for (unsigned turn = 0, bound = read_bound(group, 0); group < blocks * groups; group += stride, ++turn) {
    array<unsigned, together> begins{};
    array<unsigned, together> ends{};
    unsigned longest = 0;
    ATOMSMITH_UNROLL
    for (unsigned t = 0; t < together; ++t) {
      begins[t] = lanes::read(lanes::all, bound, static_cast<int>(2 * t));
      ends[t] = lanes::read(lanes::all, bound, static_cast<int>(2 * t + 1));
      longest = max(longest, ends[t] - begins[t]);
    }
    bound = read_bound(group + stride, turn + 1);
    const auto* const sources = parked.tiles + first_tile(group, turn);
    for (unsigned step = lane; step < longest; step += 3 * lanes::width) {
      array<keyed<typename Job::bits>, 3 * together> items{};
      ATOMSMITH_UNROLL
      for (unsigned t = 0; t < together; ++t) {
        const unsigned first = begins[t] + step;
        const auto* const keys = sources[t].keys + first;
        const auto* const values = sources[t].values + first;
        ATOMSMITH_UNROLL
        for (unsigned i = 0; i < 3; ++i) {
          const unsigned ahead = i * lanes::width;
          items[3 * t + i].key = no_key;
          if (first + ahead < ends[t]) items[3 * t + i] = {keys[ahead], values[ahead]};
        }
      }
      ATOMSMITH_UNROLL
      for (const auto& item : items) {
        if (item.key != no_key) table.merge(item.key, item.value);
      }
    }
  }
  __syncthreads();
  to.drain(table.size,
           [&](unsigned place) { return table.take(place, part << parked.log_part_size | place); });
}

}  // namespace atomsmith::detail::scatter
