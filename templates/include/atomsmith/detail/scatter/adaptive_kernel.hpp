// For a large table. Each block tries a cache on a tile, and from what it sees keeps it, writes straight to
// the table, or parks its tiles. It tries again now and then, since keys drift.
#pragma once

#include "partition.hpp"

namespace atomsmith::detail::scatter {

enum class route : unsigned char { cached, direct, parked };

// What the cache made of a tile. Each count has a field of one word, so that a warp can add them all at once.
struct tile_report {
  static constexpr unsigned field_bits = 10;
  unsigned found, refused,
      near;  // `near` items have a neighbour that one memory transaction would also serve

  __device__ __forceinline__ static tile_report of_block(unsigned packed_counts, unsigned parity) {
    using counts = partial<formats::u32, op::add>;
    __shared__ unsigned warp_counts[2][block_threads / lanes::width];
    const unsigned own = lanes::total<counts>(lanes::all, packed_counts);
    if (lanes::self() == lanes::width - 1) warp_counts[parity][threadIdx.x / lanes::width] = own;
    __syncthreads();
    constexpr unsigned field = (1U << field_bits) - 1;
    tile_report report{};
    for (const unsigned packed : warp_counts[parity]) {
      report.found += packed & field;
      report.refused += packed >> field_bits & field;
      report.near += packed >> 2 * field_bits;
    }
    return report;
  }
};

// Leaves in `items` those that the cache has no room for, and gives this thread's packed counts.
template <class Job>
__device__ __forceinline__ unsigned offer_tile(const hashed_table<typename Job::sums>& cache,
                                               tile<Job>& items) {
  constexpr unsigned sector_items = 32 / sizeof(typename Job::bits);
  const unsigned neighbour = lanes::read(lanes::all, items[0].key, lanes::self() ^ 1);
  unsigned counts = items[0].key - neighbour + sector_items < 2 * sector_items
                        ? items_per_thread<Job> << 2 * tile_report::field_bits
                        : 0;
  merge_runs_in<Job>(items, lanes::width / 2);
  ATOMSMITH_UNROLL
  for (auto& item : items) {
    if (item.key == no_key) continue;
    const offer outcome = cache.merge(item.key, item.value);
    counts += outcome == offer::found ? 1 : outcome == offer::refused ? 1U << tile_report::field_bits : 0;
    if (outcome != offer::refused) item.key = no_key;
  }
  return counts;
}

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void adaptive_kernel(Job work, sink_for<Job> to, share batch,
                                                                    unsigned log_cache_size,
                                                                    parking<Job> parked) {
  using bits = typename Job::bits;
  constexpr unsigned tiles_between_trials = 16;
  bits* const memory = static_cast<bits*>(dynamic_shared_memory());
  const hashed_table<typename Job::sums> cache{
      memory, static_cast<unsigned*>(untyped(memory + (1U << log_cache_size))), log_cache_size};
  // Twice the repeats that uniform keys would give in a tile, and some.
  const unsigned chance_repeats = tile_items<Job> * tile_items<Job> / static_cast<unsigned>(to.size) + 8;
  const share own = share_of<Job>(batch);

  route way = route::cached;
  unsigned tiles_this_way = 0;
  unsigned most_found = 0;
  unsigned parked_count = 0;
  prefetch_tile(work, own.begin, own.end);
  cache.clear();
  __syncthreads();

  for (size_type first = own.begin; first < own.end; first += tile_items<Job>) {
    prefetch_tile(work, first + tile_items<Job>, own.end);
    auto items = read_tile(work, first, own.end);
    const bool is_last = first + tile_items<Job> >= own.end;

    bool leaves = way != route::cached && tiles_this_way == tiles_between_trials;
    if constexpr (can_park<Job>) {
      if (way == route::parked && !leaves) {
        if (parked.park(items, blockIdx.x * parked_tiles_per_block + parked_count)) {
          ++parked_count;
          ++tiles_this_way;
          continue;
        }
        leaves = true;
      }
    }
    if (leaves) {
      __syncthreads();
      if (way == route::parked) cache.clear();
      __syncthreads();
      way = route::cached;
      tiles_this_way = 0;
    }

    unsigned counts = 0;
    if (way == route::cached) {
      counts = offer_tile<Job>(cache, items);
    } else {
      merge_runs_in<Job>(items, lanes::width / 8);
    }
    to.put_all(items);
    ++tiles_this_way;
    if (way != route::cached) continue;

    const tile_report report = tile_report::of_block(counts, tiles_this_way % 2);
    most_found = max(most_found, report.found);
    const bool useless = report.found <= min(chance_repeats, tile_items<Job> / 8);
    const bool stale = report.refused > tile_items<Job> / 16 && report.found < most_found - most_found / 4;
    if (useless || stale || is_last) {
      to.drain(cache, cache.size(), [](unsigned key) { return key; });
      __syncthreads();
      if (useless && !stale)
        way = parked.parts > 0 && report.near < tile_items<Job> / 4 ? route::parked : route::direct;
      tiles_this_way = most_found = 0;
    }
  }
  if (parked.parts > 0 && threadIdx.x == 0) parked.counts[blockIdx.x] = parked_count;
}

}  // namespace atomsmith::detail::scatter
