// For a large table. Each block picks a route from the keys that it sees, and picks again when they change.
#pragma once

#include "partition.hpp"
#include "short_rows.hpp"
#include "survey.hpp"

namespace atomsmith::detail::scatter {

enum class route : unsigned {
  undecided,
  direct,    // sorted keys, or those that nothing else helps: straight to the table
  windowed,  // keys in a narrow range: a dense table in shared memory
  cached,    // keys that repeat: a hashed table in shared memory
  parked,    // scattered keys that seldom repeat: see partition.hpp
};

// Where a merge is a loop, a second copy of a hot key's sum spares it most of its retries.
template <class Job>
inline constexpr unsigned log_cache_copies =
    shared_sum<typename Job::sums>::minds_conflicts && sizeof(typename Job::bits) <= 8 ? 1 : 0;

struct table_sizes {
  placement cache_places;
  unsigned window_places;
};

// Not in the router, where it would spill.
__device__ __forceinline__ key_range& window_keys() {
  __shared__ key_range range;
  return range;
}

// One block's state. The routes take turns with its shared memory.
template <class Job>
class router {
  using sums = typename Job::sums;
  using bits = typename Job::bits;
  static constexpr unsigned tiles_between_surveys = 16;

 public:
  __device__ __forceinline__ router(const Job& work, const sink_for<Job>& to, table_sizes sizes,
                                    const parking<Job>& parked)
      : work_(work),
        to_(to),
        parked_(parked),
        sizes_(sizes),
        memory_(static_cast<bits*>(dynamic_shared_memory())),
        way_(route::undecided),
        tiles_(0),
        parked_tiles_(0),
        most_found_(0),
        log_copies_(0),
        windows_last_(1),
        spent_(0) {}

  // How many tiles go straight to the table before the next survey. The caller sends them by `send_directly`.
  __device__ __forceinline__ unsigned take_direct_tiles() {
    if (way_ != route::direct) return 0;
    const unsigned left = tiles_between_surveys - tiles_;
    way_ = route::undecided;
    return left;
  }

  __device__ __forceinline__ void send_directly(tile<Job>& items) const {
    merge_runs_in<sums>(items, run_stride(work_), fewest_direct_repeats);
    to_.put_all(items);
  }

  __device__ __forceinline__ void send(tile<Job>& items) {
    if (spent_ || (way_ == route::windowed && !window_keys().holds(items, table_size()))) empty();
    if (way_ == route::undecided) choose(items);
    if constexpr (can_park<Job>) {
      if (way_ == route::parked) {
        if (parked_.park(items, untyped(memory_), blockIdx.x * parked_tiles_per_block + parked_tiles_)) {
          ++parked_tiles_;
          return;
        }
        // Either the keys are not spread enough, or they have changed, which calls for a survey.
        way_ = route::direct;
        tiles_ = parked_tiles_ == 0 ? 0 : tiles_between_surveys - 1;
      }
    }
    if (tiles_ < tiles_between_surveys) ++tiles_;

    if (way_ != route::windowed || shared_sum<sums>::wants_runs_merged(log_copies_)) {
      merge_runs_in<sums>(items, run_stride(work_),
                          way_ == route::direct ? fewest_direct_repeats : lanes::width / 2);
    }
    if (way_ == route::windowed) {
      if (shared_sum<sums>::wants_runs_merged(log_copies_)) stagger(items);
      const key_range held = window_keys();
      ATOMSMITH_UNROLL
      for (const auto& item : items) {
        if (item.key != no_key) window().merge(held.place_of(item.key, table_size()), item.value);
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

  __device__ __forceinline__ unsigned cache_size() const { return sizes_.cache_places.last + 1; }
  __device__ __forceinline__ unsigned table_size() const { return static_cast<unsigned>(to_.size); }
  __device__ __forceinline__ dense_table<sums> window() const {
    return {memory_, window_keys().size, log_copies_};
  }
  __device__ __forceinline__ hashed_table<sums> cache() const {
    auto* const keys = static_cast<unsigned*>(untyped(memory_ + (cache_size() << log_cache_copies<Job>)));
    return {{memory_, cache_size(), log_cache_copies<Job>}, keys, sizes_.cache_places};
  }

  // A key with one update in 150 holds up the memory. Rows have fewer keys in a tile, but chance must not
  // reach the bound: the slowest block sets the time. Keys that move too fast for a window soon leave a cache
  // stale as well.
  __device__ __forceinline__ int pairs_worth_a_cache(bool moving) const {
    constexpr int items = tile_items<Job>;
    constexpr int hot_items = items / 150;
    return moving ? 2 * items : max(hot_items * hot_items / 2 / run_stride(work_), items / 20);
  }

  __device__ __forceinline__ void choose(const tile<Job>& items) {
    tiles_ = most_found_ = 0;
    way_ = route::direct;
    if (keys_are_sorted(items, run_stride(work_))) return;
    const key_range keys = key_range::of(items, table_size());
    const bool narrow = table_size() <= key_range::largest_table &&
                        keys.size <= sizes_.window_places - sizes_.window_places / 8;
    if (narrow && windows_last_) {
      const key_range wider = keys.widened(sizes_.window_places, table_size());
      if (threadIdx.x == 0) window_keys() = wider;
      log_copies_ = dense_table<sums>::log_copies_for(wider.size, sizes_.window_places);
      dense_table<sums>{memory_, wider.size, log_copies_}.clear();
      __syncthreads();
      way_ = route::windowed;
    } else if (equal_pairs(items, static_cast<unsigned*>(untyped(memory_))) > pairs_worth_a_cache(narrow)) {
      cache().clear();
      __syncthreads();
      way_ = route::cached;
    } else if (can_park<Job> && parked_.parts > 0 && keys_scatter(items)) {
      way_ = route::parked;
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
    if (found > most_found_) most_found_ = found;
    spent_ = counts / one_refused > tile_items<Job> / 16 && found <= most_found_ - most_found_ / 4U;
  }

  __device__ __forceinline__ void drain() const {
    to_.drain(way_ == route::windowed ? window_keys().size : cache_size(), [&](unsigned place) {
      return way_ == route::windowed ? window().take(place, window_keys().key_at(place, table_size()))
                                     : cache().take(place);
    });
  }

  __device__ __forceinline__ void empty() {
    drain();
    __syncthreads();
    // A window that sees few updates for each place costs more to clear and drain than it saves.
    if (way_ == route::windowed && 2 * tiles_ * tile_items<Job> < 3 * window_keys().size)
      windows_last_ = false;
    way_ = route::undecided;
    spent_ = false;
  }

  const Job& work_;
  const sink_for<Job>& to_;
  const parking<Job>& parked_;
  table_sizes sizes_;
  bits* memory_;
  // In one register: a spilled one is read back through the queue that the atomics wait in.
  route way_ : 3;
  unsigned tiles_ : 5;  // on this route
  unsigned parked_tiles_ : 5;
  unsigned most_found_ : 13;
  unsigned log_copies_ : 3;
  unsigned windows_last_ : 1, spent_ : 1;
};

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void adaptive_kernel(Job work, sink_for<Job> to, share batch,
                                                                    table_sizes sizes, parking<Job> parked) {
  own_tiles<Job> tiles(batch);
  router<Job> routes(work, to, sizes, parked);
  while (tiles.left() > 0) {
    auto items = tiles.read_next(work);
    tiles.prefetch_next(work);
    routes.send(items);
    unsigned direct = min(routes.take_direct_tiles(), tiles.left());
    if constexpr (sink_for<Job>::adds_vectors) {
      if (direct > 0 && has_short_rows(work)) {
        const share rows = tiles.take(direct);
        if (work.from.width == 2) {
          send_short_rows<2>(work, to, rows);
        } else {
          send_short_rows<4>(work, to, rows);
        }
        direct = 0;
      }
    }
    // A loop of its own has nothing to spill, and no barriers, so its loads overlap without a prefetch.
    ATOMSMITH_NO_UNROLL
    for (; direct > 0; --direct) {
      items = tiles.read_next(work);
      routes.send_directly(items);
    }
  }
  routes.finish();
}

}  // namespace atomsmith::detail::scatter
