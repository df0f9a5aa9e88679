// A scatter on the CPU.
#pragma once

#include <atomic>

#include "../detail/scatter/fixed_point.hpp"
#include "../detail/scatter/host_engine.hpp"

namespace atomsmith {

namespace detail::scatter {

template <class Job>
void run_on_host(const Job& work, const scatter_options& options) {
  using item = typename Job::in_format;
  using operation = typename Job::operation;
  if (work.lacks_values) throw std::invalid_argument("scatter: `values` is null");
  if (!options.reproducible || is_exact<operation, item>) {
    if (work.from.items() > 0) host_engine<Job>(work, options.threads).run();
    return;
  }
  if constexpr (is_float_sum<operation, item>) {
    using steps = reproducible_sum<item, operation>;
    if (!steps::holds(work.from.rows))
      throw std::invalid_argument("scatter: too many updates for a reproducible sum");
    if (work.from.items() == 0) return;
    const size_type size = work.from.table_items();
    std::vector<word16> scratch(size * steps::bytes_per_item / sizeof(word16) + 1);
    const steps sum = steps::over(work.from, work.table, scratch.data());
    host_engine(sum.find_scales(work.from), options.threads).run();
    host_engine(sum.add_integers(work.from), options.threads).run();
    in_parts(workers_for(size, options.threads), size,
             [&](unsigned /*worker*/, size_type begin, size_type end) {
               for (size_type key = begin; key < end; ++key) sum(key);
             });
  } else {
    throw std::invalid_argument(
        "scatter: this operation depends on the order of updates, so it cannot be reproducible");
  }
}

}  // namespace detail::scatter

namespace host {

// `values` points to n rows, or is a constant<T>. Nothing else may touch `out` during the call.
// An index outside the table throws std::out_of_range, before anything is written.
template <class Op, class T, class Index, class Values>
void scatter(Op /*operation*/, T* out, std::size_t slots, const Index* index, const Values& values,
             std::size_t n, const scatter_options& options = {}) {
  // The engine reads the arrays as bits, so the compiler must not move the caller's accesses across it.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  detail::scatter::run_on_host(detail::scatter::make_job<Op>(out, slots, index, values, n, options), options);
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace host
}  // namespace atomsmith
