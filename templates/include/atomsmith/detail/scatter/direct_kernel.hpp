// One item for each thread. For small jobs, which have no time to set up a table, and for those that allow no
// other way.
#pragma once

#include "reader.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned direct_threads = 256;

// A small job's time goes by its instructions, so there Count has 32 bits, and the grid covers all items.
// With Single, a row is one item.
template <class Job, class Count, bool Single = false>
__global__ void direct_kernel(Job work, sink_for<Job> to) {
  const auto& from = work.from;
  const Count width = Single ? 1 : static_cast<Count>(from.width);
  const Count items = static_cast<Count>(from.rows) * width;
  Count first = Count{blockIdx.x} * direct_threads;
  do {
    const Count item = first + threadIdx.x;
    const Count row = width == 1 ? item : item / width;
    auto given = from.constant;
    address_bits index = 0;
    bool holds = item < items;
    if (holds) {
      index = index_at(from, row);
      if (from.values != nullptr) given = from.values[item];
      holds = is_good(from, row, index);
    }
    const Count key = holds ? static_cast<Count>(index) * width + (item - row * width) : ~Count{0};
    typename Job::bits value{};
    if (holds) value = work.prepare(given, key);
    if constexpr (can_combine<typename Job::operation>) {
      holds &= lanes::merge_runs<typename Job::sums>(lanes::all, key, value, Single ? 1 : run_stride(work));
    }
    if constexpr (sink_for<Job>::adds_vectors && !Single) {
      // In rows of an even width, neighbouring lanes hold the halves of an aligned pair.
      if (width % 2 == 0 && bits_of(to.table) % (2 * Job::out_format::bytes) == 0) {
        const auto next = lanes::shuffle(lanes::all, value, lanes::self() | 1);
        if (holds && threadIdx.x % 2 == 0) to.template put<2>(key, {{value, next}});
        holds = false;
      }
    }
    if (holds) to.template put<1>(key, {{value}});
    first += Count{gridDim.x} * direct_threads;
  } while (sizeof(Count) > 4 && first < items);
}

// Calls step(i) for each i below `size`.
template <class Step>
__global__ void each_kernel(Step step, size_type size) {
  for (size_type i = size_type{blockIdx.x} * blockDim.x + threadIdx.x; i < size;
       i += size_type{gridDim.x} * blockDim.x)
    step(i);
}

}  // namespace atomsmith::detail::scatter
