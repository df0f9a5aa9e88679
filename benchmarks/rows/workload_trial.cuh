// A contender for the workloads of examples/workloads, whose problems know their own answers.
#pragma once

#include "../../examples/workloads/support.cuh"
#include "scatter_trial.cuh"

namespace bench {

// work(problem, out) adds to an output that starts as zeros.
template <class Problem, class T, class Work>
Contender solving(const Problem& problem, const workloads::device_array<T>& out, const std::string& name,
                  Role role, Work work) {
  const auto run = [=] {
    evict_cache();
    out.zero();
    return device_seconds([&] { work(problem, out.data()); });
  };
  return {name, role, run, [=] { return problem.is_solved_by(out.data()); }};
}

}  // namespace bench
