// For a large table. Each block tries a cache on a tile, and from what it sees keeps it, writes straight to
// the table, or parks its tiles. It tries again now and then, since keys drift.
#pragma once

#include "partition.hpp"

namespace atomsmith::detail::scatter {

enum class route : unsigned char { undecided, cached, direct, parked };

// Whether the keys rise through the tile, judging by a sample, so that they can only repeat in runs.
template <class Job>
__device__ __forceinline__ bool keys_rise(const tile<Job>& items, int stride) {
  bool rises = lanes::read_below(lanes::all, items[0].key, stride) <= items[0].key;
  ATOMSMITH_UNROLL
  for (unsigned i = 1; i < items.size(); ++i) rises &= items[i - 1].key < items[i].key;
  return rises;
}

// Whether this thread's neighbour has an item that one memory transaction would also serve.
template <class Job>
__device__ __forceinline__ bool has_near_neighbour(const tile<Job>& items) {
  constexpr unsigned sector_items = 32 / sizeof(typename Job::bits);
  return items[0].key - lanes::read(lanes::all, items[0].key, lanes::self() ^ 1) + sector_items <
         2 * sector_items;
}

// What the cache made of a tile.
struct tile_report {
  unsigned found, refused;

  // Sums the threads' outcomes. Successive calls must alternate `parity`, which saves a second barrier.
  __device__ __forceinline__ static tile_report of_block(unsigned outcomes, unsigned parity) {
    using counts = partial<formats::u32, op::add>;
    constexpr unsigned warps = block_threads / lanes::width;
    constexpr auto refusal = static_cast<unsigned>(offer::refused);
    __shared__ unsigned by_warp[2][warps];
    const auto lane = static_cast<unsigned>(lanes::self());
    outcomes = lanes::total<counts>(lanes::all, outcomes);
    if (lane == lanes::width - 1) by_warp[parity][threadIdx.x / lanes::width] = outcomes;
    __syncthreads();
    outcomes = lanes::total<counts>(lanes::all, lane < warps ? by_warp[parity][lane] : 0);
    outcomes = lanes::read(lanes::all, outcomes, lanes::width - 1);
    return {outcomes % refusal, outcomes / refusal};
  }
};

// Leaves in `items` those that the cache has no room for, and gives the sum of the outcomes.
template <class Job>
__device__ __forceinline__ unsigned offer_tile(const hashed_table<typename Job::sums>& cache,
                                               tile<Job>& items) {
  array<unsigned, items_per_thread<Job>> places{};
  array<unsigned, items_per_thread<Job>> holders{};
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < items.size(); ++i) {
    places[i] = cache.place_of(items[i].key);
    holders[i] = cache.holder_of(places[i]);
  }
  unsigned outcomes = 0;
  unsigned lowest_left = no_key;
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < items.size(); ++i) {
    if (holders[i] == items[i].key) {
      cache.merge_at(places[i], items[i].value);
      outcomes += static_cast<unsigned>(offer::found);
      items[i].key = no_key;
    }
    lowest_left = min(lowest_left, items[i].key);
  }
  if (lowest_left == no_key) return outcomes;
  ATOMSMITH_UNROLL
  for (auto& item : items) {
    if (item.key == no_key) continue;
    const offer outcome = cache.merge_away(item.key, item.value);
    outcomes += static_cast<unsigned>(outcome);
    if (outcome != offer::refused) item.key = no_key;
  }
  return outcomes;
}

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void adaptive_kernel(Job work, sink_for<Job> to, share batch,
                                                                    placement cache_places,
                                                                    parking<Job> parked) {
  using bits = typename Job::bits;
  constexpr unsigned tiles_between_trials = 16;
  bits* const memory = static_cast<bits*>(dynamic_shared_memory());
  const hashed_table<typename Job::sums> cache{
      memory, static_cast<unsigned*>(untyped(memory + cache_places.last + 1)), cache_places};
  // Twice the repeats that uniform keys would give in a tile, and some.
  const unsigned chance_repeats =
      min(tile_items<Job> * tile_items<Job> / static_cast<unsigned>(to.size) + 8, tile_items<Job> / 8);
  const share own = share_of<Job>(batch);

  route way = route::undecided;
  unsigned tiles_this_way = 0;
  unsigned most_found = 0;
  unsigned parked_count = 0;
  bool scattered = false;

  for (size_type first = own.begin; first < own.end; first += tile_items<Job>) {
    auto items = read_tile(work, first, own.end);
    prefetch_tile(work, first + tile_items<Job>, own.end);

    if constexpr (can_park<Job>) {
      if (way == route::parked) {
        if (parked.park(items, untyped(memory), blockIdx.x * parked_tiles_per_block + parked_count)) {
          ++parked_count;
          continue;
        }
        way = route::undecided;
      }
    }
    if (way == route::undecided || (way == route::direct && tiles_this_way == tiles_between_trials)) {
      way = __syncthreads_and(keys_rise<Job>(items, run_stride(work))) != 0 ? route::direct : route::cached;
      tiles_this_way = 0;
      if (way == route::cached) {
        cache.clear();
        scattered = __syncthreads_count(has_near_neighbour<Job>(items)) < static_cast<int>(block_threads / 4);
      }
    }

    merge_runs_in(work, items, way == route::cached ? lanes::width / 2 : lanes::width / 8);
    const unsigned outcomes = way == route::cached ? offer_tile<Job>(cache, items) : 0;
    if (way != route::cached || outcomes >= static_cast<unsigned>(offer::refused)) to.put_all(items);
    ++tiles_this_way;
    if (way != route::cached) continue;

    const tile_report report = tile_report::of_block(outcomes, tiles_this_way % 2);
    most_found = max(most_found, report.found);
    const bool useless = report.found <= chance_repeats;
    const bool stale = report.refused > tile_items<Job> / 16 && report.found < most_found - most_found / 4;
    if (useless || stale || first + tile_items<Job> >= own.end) {
      to.drain(cache, cache.size(), [](unsigned key) { return key; });
      __syncthreads();
      if (useless && !stale) way = parked.parts > 0 && scattered ? route::parked : route::direct;
      tiles_this_way = most_found = 0;
    }
  }
  if (parked.parts > 0 && threadIdx.x == 0) parked.counts[blockIdx.x] = parked_count;
}

}  // namespace atomsmith::detail::scatter
