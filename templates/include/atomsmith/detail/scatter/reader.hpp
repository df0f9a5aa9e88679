// Reads a job's updates on the device, and checks their indices.
#pragma once

#include <cstdio>

#include "job.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned block_threads = 512;

// The first lane speaks for its warp. The others must not end the kernel before it has.
__device__ __noinline__ inline void stop_at_bad_index(long long index, address_bits row, address_bits slots) {
  if (lanes::self() != lanes::lowest(lanes::active())) return;
  printf(ATOMSMITH_BAD_INDEX_FORMAT "\n", index, row, slots);
  stop("scatter: an index is out of range");
}

template <class Item>
__device__ __forceinline__ bool is_good(const updates<Item>& from, size_type row, address_bits index) {
  if (index < from.index_limit) return true;
  if (!from.skip_bad_indices) stop_at_bad_index(from.as_written(index), row, from.slots);
  return false;
}

template <class Item>
__device__ __forceinline__ address_bits index_at(const updates<Item>& from, size_type row) {
  address_bits index = 0;
  from.with_indices([&](const auto* indices) { index = indices[row]; });
  return index;
}

// A tile is the items that a block has in registers at once: item i * block_threads + t is thread t's i-th.
template <class Job>
inline constexpr unsigned items_per_thread = sizeof(typename Job::bits) <= 8 ? 8 : 4;

template <class Job>
inline constexpr unsigned tile_items = items_per_thread<Job> * block_threads;

template <class Job>
using tile = array<keyed<typename Job::bits>, items_per_thread<Job>>;

// With Full, every item is there, and a row is one item: the common case needs no tests and no division.
template <bool Full, class Job>
__device__ __forceinline__ tile<Job> read_items(const Job& work, size_type first, unsigned present) {
  constexpr unsigned count = items_per_thread<Job>;
  const auto& from = work.from;
  const auto width = Full ? 1U : static_cast<unsigned>(from.width);
  const size_type first_row = Full ? first : first / width;
  const auto lead = static_cast<unsigned>(first - first_row * width) + threadIdx.x;
  const auto is_present = [&](unsigned i) { return Full || i * block_threads + threadIdx.x < present; };

  array<typename Job::in_format::bits, count> values{};
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < count; ++i) {
    values[i] = from.values != nullptr && is_present(i)
                    ? (from.values + first + threadIdx.x)[i * block_threads]
                    : from.constant;
  }
  array<address_bits, count> indices{};
  from.with_indices([&](const auto* given) {
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      if (is_present(i))
        indices[i] =
            (given +
             first_row)[Full ? size_type{lead} + i * block_threads : (lead + i * block_threads) / width];
    }
  });

  tile<Job> items{};
  bool all_good = true;
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < count; ++i) {
    const bool good = indices[i] < from.index_limit;
    all_good &= good || !is_present(i);
    items[i].key = good && is_present(i)
                       ? static_cast<unsigned>(indices[i]) * width + (lead + i * block_threads) % width
                       : no_key;
    if (items[i].key != no_key) items[i].value = work.prepare(values[i], items[i].key);
  }
  if (!all_good && !from.skip_bad_indices) {
    for (unsigned i = 0; i < count && is_present(i); ++i) {
      const size_type row = first_row + (lead + i * block_threads) / width;
      is_good(from, row, index_at(from, row));
    }
  }
  return items;
}

// The items from `first`, up to `end`. Absent and bad ones get no_key.
template <class Job>
__device__ __forceinline__ tile<Job> read_tile(const Job& work, size_type first, size_type end) {
  const auto present = static_cast<unsigned>(end - first < tile_items<Job> ? end - first : tile_items<Job>);
  if (present == tile_items<Job> && work.from.width == 1) return read_items<true>(work, first, present);
  return read_items<false>(work, first, present);
}

// Merges runs of one key, if a sample of the warp's items has enough repeats to repay that.
template <class Job>
__device__ __forceinline__ void merge_runs_in(tile<Job>& items, int fewest_repeats) {
  if (lanes::count(lanes::repeats(lanes::all, items[0].key)) < fewest_repeats) return;
  ATOMSMITH_UNROLL
  for (auto& item : items) {
    if (!lanes::merge_runs<typename Job::sums>(lanes::all, item.key, item.value)) item.key = no_key;
  }
}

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

// This block's share of the items from `begin` to `end`: whole tiles in a row, since nearby updates are often
// related.
struct share {
  size_type begin, end;
};

template <class Job>
__device__ __forceinline__ share share_of(share items) {
  const size_type tiles = (items.end - items.begin + tile_items<Job> - 1) / tile_items<Job>;
  const size_type end = items.begin + tiles * (blockIdx.x + 1) / gridDim.x * tile_items<Job>;
  return {items.begin + tiles * blockIdx.x / gridDim.x * tile_items<Job>, end < items.end ? end : items.end};
}

__device__ __forceinline__ void* dynamic_shared_memory() {
  extern __shared__ vector<unsigned, 4> atomsmith_dynamic_memory[];
  return atomsmith_dynamic_memory;
}

}  // namespace atomsmith::detail::scatter
