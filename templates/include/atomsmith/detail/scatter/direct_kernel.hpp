// One item for each thread. For small jobs, which have no time to set up a table, and for those that allow no
// other way.
#pragma once

#include "reader.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
__global__ void direct_kernel(Job work, sink_for<Job> to) {
  const auto& from = work.from;
  const size_type items = from.items();
  for (size_type first = size_type{blockIdx.x} * blockDim.x; first < items;
       first += size_type{gridDim.x} * blockDim.x) {
    const size_type item = first + threadIdx.x;
    const size_type row = from.width == 1 ? item : item / from.width;
    auto given = from.constant;
    address_bits index = 0;
    bool holds = item < items;
    if (holds) {
      if (from.values != nullptr) given = from.values[item];
      index = index_at(from, row);
      holds = is_good(from, row, index);
    }
    const size_type key = holds ? index * from.width + (item - row * from.width) : ~size_type{0};
    typename Job::bits value{};
    if (holds) value = work.prepare(given, key);
    if constexpr (can_combine<typename Job::operation>) {
      holds &= lanes::merge_runs<typename Job::sums>(lanes::all, key, value, run_stride(work));
    }
    if (holds) to.template put<1>(key, {{value}});
  }
}

// Calls step(i) for each i below `size`.
template <class Step>
__global__ void each_kernel(Step step, size_type size) {
  for (size_type i = size_type{blockIdx.x} * blockDim.x + threadIdx.x; i < size;
       i += size_type{gridDim.x} * blockDim.x)
    step(i);
}

}  // namespace atomsmith::detail::scatter
