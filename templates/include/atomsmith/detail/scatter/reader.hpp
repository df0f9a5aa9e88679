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

__device__ __forceinline__ bool is_good(const index_list& from, size_type row, address_bits index) {
  if (__builtin_expect(index < from.index_limit, true)) return true;
  if (!from.skip_bad_indices) stop_at_bad_index(from.as_written(index), row, from.slots);
  return false;
}

__device__ __forceinline__ address_bits index_at(const index_list& from, size_type row) {
  address_bits index = 0;
  from.with_indices([&](const auto* indices) { index = indices[row]; });
  return index;
}

// The indices of rows first, first + block_threads and so on, below `end`. Absent and bad ones give no_key.
template <unsigned Count>
__device__ __forceinline__ array<unsigned, Count> read_indices(const index_list& from, size_type first,
                                                               size_type end) {
  array<address_bits, Count> read{};
  from.with_indices([&](const auto* indices) {
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < Count; ++i) {
      if (first + i * block_threads < end) read[i] = indices[first + i * block_threads];
    }
  });
  array<unsigned, Count> keys{};
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const size_type row = first + i * block_threads;
    keys[i] = row < end && is_good(from, row, read[i]) ? static_cast<unsigned>(read[i]) : no_key;
  }
  return keys;
}

// Asks the cache to drop the input first, which keeps the table there.
template <class Bits>
__device__ __forceinline__ Bits read_once(const Bits* source) {
#ifdef ATOMSMITH_SM
  [[maybe_unused]] const auto at = __cvta_generic_to_global(source);
  if constexpr (alignof(Bits) == 4 && sizeof(Bits) == 4) {
    word<4> read = 0;
    asm volatile("ld.global.cs.b32 %0, [%1];" : "=r"(read) : "l"(at));
    return cast_bits<Bits>(read);
  } else if constexpr (alignof(Bits) == 8 && sizeof(Bits) == 8) {
    word<8> read = 0;
    asm volatile("ld.global.cs.b64 %0, [%1];" : "=l"(read) : "l"(at));
    return cast_bits<Bits>(read);
  } else if constexpr (alignof(Bits) == 16 && sizeof(Bits) == 16) {
    array<word<8>, 2> read{};
    asm volatile("ld.global.cs.v2.b64 {%0, %1}, [%2];" : "=l"(read[0]), "=l"(read[1]) : "l"(at));
    return cast_bits<Bits>(read);
  } else
#endif
  {
    return *source;
  }
}

// A tile is the items that a block has in registers at once: item i * block_threads + t is thread t's i-th. A
// loop on 16 bytes leaves few registers for items.
template <class Job>
inline constexpr unsigned items_per_thread = sizeof(typename Job::bits) <= 8                    ? 8
                                             : is_same<typename Job::operation::merge, op::add> ? 4
                                                                                                : 2;

template <class Job>
inline constexpr unsigned tile_items = items_per_thread<Job> * block_threads;

template <class Job>
using tile = array<keyed<typename Job::bits>, items_per_thread<Job>>;

// Finds the bad index that a thread has seen among these rows.
__device__ __noinline__ inline void check_rows(index_list list, size_type begin, size_type end) {
  ATOMSMITH_NO_UNROLL
  for (size_type row = begin; row < end && is_good(list, row, index_at(list, row));) ++row;
}

// With Full, every item is there, and a row is one item: the common case needs no tests and no division.
template <bool Full, class Job>
__device__ __forceinline__ tile<Job> read_items(const Job& work, size_type first, unsigned present) {
  constexpr unsigned count = items_per_thread<Job>;
  const auto& from = work.from;
  const auto width = Full ? 1U : static_cast<unsigned>(from.width);
  const size_type first_row = Full ? first : first / width;
  const auto is_present = [&](unsigned i) { return Full || threadIdx.x + i * block_threads < present; };

  array<typename Job::in_format::bits, count> values{};
  for (auto& value : values) value = from.constant;
  if (from.values != nullptr) {
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      if (is_present(i)) values[i] = read_once(from.values + first + threadIdx.x + i * block_threads);
    }
  }

  // Stepping from one item's row and column to the next saves a division for each.
  const auto lead = static_cast<unsigned>(first - first_row * width) + threadIdx.x;
  array<unsigned, count> rows{{lead / width}};
  array<unsigned, count> columns{{lead % width}};
  ATOMSMITH_UNROLL
  for (unsigned i = 1; i < count; ++i) {
    const unsigned column = columns[i - 1] + block_threads % width;
    rows[i] = rows[i - 1] + block_threads / width + (column >= width ? 1 : 0);
    columns[i] = column >= width ? column - width : column;
  }

  // The table has under 2^32 items, so a good index fits in a key.
  const auto limit = static_cast<unsigned>(from.index_limit);
  tile<Job> items{};
  from.with_indices([&](const auto* indices) {
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      const auto* const source =
          Full ? indices + first + threadIdx.x + i * block_threads : indices + first_row + rows[i];
      const address_bits index = is_present(i) ? read_once(source) : 0;
      items[i].key = index >> 32 == 0 ? static_cast<unsigned>(index) : no_key;
    }
  });

  unsigned highest = 0;
  for (const auto& item : items) highest = max(highest, item.key);
  if (highest >= limit && !from.skip_bad_indices) {
    check_rows(from, first_row, (first + present - 1) / width + 1);
    // The kernel is being stopped. With nothing to keep across the call, nothing is spilled.
    for (auto& item : items) item = {no_key, {}};
    return items;
  }
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < count; ++i) {
    const bool good = items[i].key < limit && is_present(i);
    const unsigned key = items[i].key * width + columns[i];
    items[i] = {good ? key : no_key, work.prepare(values[i], good ? key : 0)};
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

// The distance between lanes that can have one key in a run of one index.
template <class Job>
__device__ __forceinline__ int run_stride(const Job& work) {
  return work.from.width < lanes::width ? static_cast<int>(work.from.width) : 1;
}

// On the way to global memory, even a few repeats are worth merging.
inline constexpr int fewest_direct_repeats = lanes::width / 8;

// Merges runs of one key, if a sample of the warp's items has enough repeats to repay that.
template <class Sums, class Tile>
__device__ __forceinline__ void merge_runs_in(Tile& items, int stride, int fewest_repeats) {
  if (lanes::count(lanes::repeats(lanes::all, items[0].key, stride)) < fewest_repeats) return;
  ATOMSMITH_UNROLL
  for (auto& item : items) {
    if (!lanes::merge_runs<Sums>(lanes::all, item.key, item.value, stride)) item.key = no_key;
  }
}

// Puts neighbouring lanes' items in different orders, so that those with one key do not collide in a loop.
template <class Tile>
__device__ __forceinline__ void stagger(Tile& items) {
  constexpr unsigned orders = Tile::size() < 4 ? Tile::size() : 4;
  ATOMSMITH_UNROLL
  for (unsigned step = 1; step < orders; step *= 2) {
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < Tile::size(); ++i) {
      if ((i & step) != 0) continue;
      lanes::swap_if((threadIdx.x & step) != 0, items[i].key, items[i + step].key);
      lanes::swap_if((threadIdx.x & step) != 0, items[i].value, items[i + step].value);
    }
  }
}

__device__ __forceinline__ void* dynamic_shared_memory() {
  extern __shared__ vector<unsigned, 4> atomsmith_dynamic_memory[];
#ifdef ATOMSMITH_SM
  // By way of a shuffle, or ptxas works the address out afresh from a special register at every use.
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(atomsmith_dynamic_memory));
  return __cvta_shared_to_generic(lanes::read(lanes::all, address, 0));
#else
  return atomsmith_dynamic_memory;
#endif
}

}  // namespace atomsmith::detail::scatter
