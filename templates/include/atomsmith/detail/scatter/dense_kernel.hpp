// For a table that fits in shared memory: each block sums into a copy of its own.
#pragma once

#include "own_tiles.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

// With a constant value the indices are all the traffic, so they are read 16 bytes at a time.
template <bool Checked, class Job, class Index>
__device__ __forceinline__ void count_indices(const Job& work, const dense_table<typename Job::sums>& table,
                                              const Index* indices, share own) {
  using pack = vector<Index, 16 / sizeof(Index)>;
  constexpr unsigned in_pack = sizeof(pack) / sizeof(Index);
  constexpr unsigned ahead = 4;
  const auto limit = static_cast<conditional<sizeof(Index) == 8, Index, unsigned>>(work.from.index_limit);
  bool all_good = true;
  const auto count = [&](Index index) {
    const auto key = static_cast<unsigned>(index);
    if (!Checked || index < limit) table.merge(key, work.prepare(work.from.constant, key));
    all_good &= !Checked || index < limit;
  };

  const size_type lead = (0 - bits_of(indices + own.begin)) % sizeof(pack) / sizeof(Index);
  const size_type start = own.begin + lead < own.end ? own.begin + lead : own.end;
  const size_type packs = (own.end - start) / in_pack;
  if (own.begin + threadIdx.x < start) count(indices[own.begin + threadIdx.x]);
  if (start + packs * in_pack + threadIdx.x < own.end) count(indices[start + packs * in_pack + threadIdx.x]);
  for (size_type first = threadIdx.x; first < packs; first += ahead * block_threads) {
    const pack* const source = static_cast<const pack*>(untyped(indices + start)) + first;
    array<vector<unsigned, 4>, ahead> loaded{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ahead; ++i) {
      if (first + i * block_threads < packs)
        loaded[i] = *static_cast<const vector<unsigned, 4>*>(untyped(source + i * block_threads));
    }
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ahead; ++i) {
      if (first + i * block_threads >= packs) break;
      const auto unpacked = cast_bits<pack>(loaded[i]);
      ATOMSMITH_UNROLL
      for (unsigned j = 0; j < in_pack; ++j) count(unpacked[j]);
    }
  }
  if (!all_good && !work.from.skip_bad_indices) check_rows(work.from, own.begin, own.end);
}

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void dense_kernel(Job work, sink_for<Job> to,
                                                                 unsigned log_copies) {
  using sums = typename Job::sums;
  const dense_table<sums> table{static_cast<typename Job::bits*>(dynamic_shared_memory()),
                                static_cast<unsigned>(to.size), log_copies};
  own_tiles<Job> tiles({0, work.from.items()});
  tiles.prefetch_next(work);
  table.clear();
  __syncthreads();
  if constexpr (shared_sum<sums>::by_words && sizeof(typename Job::bits) <= 8) {
    if (work.from.values == nullptr && work.from.width == 1) {
      const share own = tiles.take(tiles.left());
      if (work.from.index_bytes == 1 && work.from.index_limit == 256) {  // no byte can be out of range
        count_indices<false>(work, table, static_cast<const word<1>*>(work.from.indices), own);
      } else {
        work.from.with_indices([&](const auto* indices) { count_indices<true>(work, table, indices, own); });
      }
    }
  }
  while (tiles.left() > 0) {
    auto items = tiles.read_next(work);
    tiles.prefetch_next(work);
    if (shared_sum<sums>::wants_runs_merged(log_copies))
      merge_runs_in<sums>(items, run_stride(work), lanes::width / 2);
    ATOMSMITH_UNROLL
    for (const auto& item : items) {
      if (item.key != no_key) table.merge(item.key, item.value);
    }
  }
  __syncthreads();
  to.drain(table.size, [&](unsigned place) { return table.take(place, place); });
}

}  // namespace atomsmith::detail::scatter
