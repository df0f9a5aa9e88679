// For a large table. Each block picks a route from the keys that it sees, and picks again when they change.
#pragma once

#include "partition.hpp"
#include "survey.hpp"

namespace atomsmith::detail::scatter {

enum class route : unsigned char {
  undecided,
  direct,    // sorted keys, or those that nothing else helps: straight to the table
  windowed,  // keys in a narrow range: a dense table in shared memory
  cached,    // keys that may repeat: a hashed table in shared memory
  parked,    // scattered keys that the cache did not help: see partition.hpp
};

// One block's state. The routes take turns with its shared memory.
template <class Job>
class router {
  using sums = typename Job::sums;
  using bits = typename Job::bits;
  static constexpr unsigned tiles_between_surveys = 16;

 public:
  __device__ __forceinline__ router(const Job& work, const sink_for<Job>& to, placement cache_places,
                                    const parking<Job>& parked)
      : work_(work),
        to_(to),
        parked_(parked),
        cache_places_(cache_places),
        memory_(static_cast<bits*>(dynamic_shared_memory())) {}

  // A direct route has no barriers, so its loads overlap by themselves.
  __device__ __forceinline__ bool wants_prefetch() const { return way_ != route::direct; }

  __device__ __forceinline__ void send(tile<Job>& items) {
    if (spent_ || (way_ == route::windowed && !window_.holds(items))) empty();
    if constexpr (can_park<Job>) {
      if (way_ == route::parked) {
        if (parked_.park(items, untyped(memory_), blockIdx.x * parked_tiles_per_block + parked_tiles_)) {
          ++parked_tiles_;
          return;
        }
        way_ = route::undecided;
      }
    }
    if (way_ == route::undecided || (way_ == route::direct && tiles_ == tiles_between_surveys)) choose(items);
    ++tiles_;

    if (way_ != route::windowed || (shared_sum<sums>::minds_conflicts && log_copies_ < 3)) {
      merge_runs_in(work_, items, way_ == route::direct ? lanes::width / 8 : lanes::width / 2);
    }
    if (way_ == route::windowed) {
      ATOMSMITH_UNROLL
      for (const auto& item : items) {
        if (item.key != no_key) window().merge(item.key - window_.first, item.value);
      }
      return;
    }
    const unsigned counts = way_ == route::cached ? offer_to_cache(items) : one_refused;
    if (counts >= one_refused) to_.put_all(items);
    if (way_ == route::cached) review_cache(merge_over_block<op::add>(counts));
  }

  __device__ __forceinline__ void finish() {
    __syncthreads();
    if (way_ == route::windowed || way_ == route::cached) drain();
    if (parked_.parts > 0 && threadIdx.x == 0) parked_.counts[blockIdx.x] = parked_tiles_;
  }

 private:
  // Items found and items refused are counted in the halves of one word.
  static constexpr unsigned one_refused = 1 << 16;

  __device__ __forceinline__ unsigned cache_size() const { return cache_places_.last + 1; }
  __device__ __forceinline__ unsigned window_places() const {
    return cache_size() + cache_size() * 4 / unsigned{sizeof(bits)};
  }
  __device__ __forceinline__ dense_table<sums> window() const { return {memory_, window_.size, log_copies_}; }
  __device__ __forceinline__ hashed_table<sums> cache() const {
    return {memory_, static_cast<unsigned*>(untyped(memory_ + cache_size())), cache_places_};
  }

  __device__ __forceinline__ void choose(const tile<Job>& items) {
    tiles_ = most_found_ = 0;
    way_ = route::direct;
    if (keys_are_sorted(items, run_stride(work_))) return;
    const key_range keys = key_range::of(items);
    if (windows_last_ && keys.size <= window_places() - window_places() / 8) {
      // With room for the keys to move, which they mostly do upwards.
      const unsigned size = min(max(4 * keys.size, 256U), window_places());
      window_ = {keys.first - min(keys.first, (size - keys.size) / 8), size};
      log_copies_ = dense_table<sums>::log_copies_for(size, window_places());
      window().clear();
      __syncthreads();
      way_ = route::windowed;
    } else {
      cache().clear();
      scattered_ = keys_scatter(items);
      way_ = route::cached;
    }
  }

  // Leaves in `items` those that the cache has no room for.
  __device__ __forceinline__ unsigned offer_to_cache(tile<Job>& items) const {
    array<probe, items_per_thread<Job>> probes{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < items.size(); ++i) probes[i] = cache().look_first(items[i].key);
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < items.size(); ++i) probes[i] = cache().look_again(probes[i], items[i].key);
    unsigned counts = 0;
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < items.size(); ++i) {
      const offer outcome = cache().merge(probes[i], items[i].key, items[i].value);
      if (outcome != offer::refused) items[i].key = no_key;
      counts += outcome == offer::found ? 1 : items[i].key != no_key ? one_refused : 0;
    }
    return counts;
  }

  __device__ __forceinline__ void review_cache(unsigned counts) {
    const unsigned found = counts % one_refused;
    // Twice the repeats that uniform keys would give in a tile, and some.
    const unsigned by_chance = tile_items<Job> * tile_items<Job> / static_cast<unsigned>(to_.size) + 8;
    most_found_ = max(most_found_, found);
    const bool stale = counts / one_refused > tile_items<Job> / 16 && found < most_found_ - most_found_ / 4;
    useless_ = !stale && found <= min(by_chance, tile_items<Job> / 8);
    spent_ = stale || useless_;
  }

  __device__ __forceinline__ void drain() const {
    to_.drain(way_ == route::windowed ? window_.size : cache_size(), [&](unsigned place) {
      return way_ == route::windowed ? window().take(place, window_.first) : cache().take(place);
    });
  }

  __device__ __forceinline__ void empty() {
    drain();
    __syncthreads();
    // A window that serves one tile costs more to clear and drain than it saves.
    if (way_ == route::windowed && tiles_ < 2) windows_last_ = false;
    way_ = !useless_ ? route::undecided : parked_.parts > 0 && scattered_ ? route::parked : route::direct;
    spent_ = useless_ = false;
    tiles_ = 0;
  }

  const Job& work_;
  const sink_for<Job>& to_;
  const parking<Job>& parked_;
  placement cache_places_;
  bits* memory_;
  route way_ = route::undecided;
  unsigned tiles_ = 0;  // on this route
  unsigned parked_tiles_ = 0;
  unsigned most_found_ = 0;
  key_range window_{};
  unsigned log_copies_ = 0;
  bool windows_last_ = true, scattered_ = false, spent_ = false, useless_ = false;
};

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void adaptive_kernel(Job work, sink_for<Job> to, share batch,
                                                                    placement cache_places,
                                                                    parking<Job> parked) {
  const share own = share_of<Job>(batch);
  router<Job> routes(work, to, cache_places, parked);
  for (size_type first = own.begin; first < own.end; first += tile_items<Job>) {
    auto items = read_tile(work, first, own.end);
    if (routes.wants_prefetch()) prefetch_tile(work, first + tile_items<Job>, own.end);
    routes.send(items);
  }
  routes.finish();
}

}  // namespace atomsmith::detail::scatter
