// For a table that fits in shared memory: each block sums into a copy of its own.
#pragma once

#include "reader.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
__global__ __launch_bounds__(block_threads, 2) void dense_kernel(Job work, sink_for<Job> to,
                                                                 unsigned log_copies) {
  using sums = typename Job::sums;
  const dense_table<sums> table{static_cast<typename Job::bits*>(dynamic_shared_memory()),
                                static_cast<unsigned>(to.size), log_copies};
  const share own = share_of<Job>({0, work.from.items()});
  prefetch_tile(work, own.begin, own.end);
  table.clear();
  __syncthreads();
  for (size_type first = own.begin; first < own.end; first += tile_items<Job>) {
    prefetch_tile(work, first + tile_items<Job>, own.end);
    auto items = read_tile(work, first, own.end);
    ATOMSMITH_UNROLL
    for (auto& item : items) {
      if (shared_sum<sums>::minds_conflicts && log_copies < 3) {
        if (!lanes::merge_runs<sums>(lanes::all, item.key, item.value)) item.key = no_key;
      }
      if (item.key != no_key) table.merge(item.key, item.value);
    }
  }
  __syncthreads();
  to.drain(table, table.size, [](unsigned key) { return key; });
}

}  // namespace atomsmith::detail::scatter
