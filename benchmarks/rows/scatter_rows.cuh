// Rows that time device::scatter beside plain atomics.
#pragma once

#include <atomsmith/scatter.hpp>

#include "scatter_plain.cuh"

namespace bench {

template <class T, class Op, class Index = int, std::uint32_t width = 1>
struct ScatterRow {
  std::size_t updates = std::size_t{1} << 24;
  bool reproducible = false;

  [[nodiscard]] Trial prepare(Keys keys) const {
    atomsmith::scatter_options options;
    options.width = width;
    options.reproducible = reproducible;
    const auto ours = [options](const Scatter<T, Index>& job) {
      check_cuda(atomsmith::device::scatter(OurOp<Op>{}, job.out, job.slots, job.index, job.values,
                                            job.updates, options));
    };
    const ScatterTrial<T, Op, Index> trial(keys, updates, width);
    return trial.between(
        {trial.contender("atomsmith::device::scatter", Role::ours, ours), plain_peer<width>(trial, keys)});
  }

  // On a table of 2^20 rows.
  void add(const std::string& group, const std::string& name,
           std::vector<std::string> patterns = seven_patterns()) const {
    add_row({group, name, std::move(patterns),
             [*this](const std::string& pattern) { return prepare(Keys::named(pattern, 20)); }});
  }
};

}  // namespace bench
