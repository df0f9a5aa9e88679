// Finds when each task of a project can start, by bounds propagation: in one thread, in a block and in a
// grid. Exits with 1 if any of them disagrees with the critical path method.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "propagate.hpp"

#ifdef __CUDACC__
#include "gpu.cuh"
#endif

namespace {

using schedule::plain_window;
using schedule::precedence;

constexpr int task_count = 4000;

// Each task waits for three earlier ones, so the constraints come in topological order.
std::vector<precedence> make_project(std::mt19937& random) {
  std::vector<precedence> constraints;
  for (int task = 1; task < task_count; ++task) {
    for (int k = 0; k < 3; ++k) {
      const int distance = 1 + static_cast<int>(random() % std::min(task, 100));
      constraints.push_back({task - distance, task, 1 + static_cast<int>(random() % 20)});
    }
  }
  return constraints;
}

// One pass each way, which needs the topological order that propagation does without.
std::vector<plain_window> critical_path_method(const std::vector<precedence>& ordered, int deadline) {
  std::vector<plain_window> windows(task_count, {0, deadline});
  for (const auto [before, after, gap] : ordered) {
    windows[after].earliest =
        std::clamp(windows[before].earliest + gap, windows[after].earliest, deadline + 1);
  }
  std::for_each(ordered.rbegin(), ordered.rend(), [&](precedence step) {
    int& latest = windows[step.before].latest;
    latest = std::clamp(windows[step.after].latest - step.gap, -1, latest);
  });
  return windows;
}

std::vector<plain_window> solve_sequentially(schedule::problem project) {
  std::vector<plain_window> windows(task_count);
  int last_change = 0;
  schedule::propagate(schedule::one_thread{}, project, windows.data(), last_change);
  return windows;
}

bool report(const char* name, const std::vector<plain_window>& windows,
            const std::vector<plain_window>& expected) {
  int critical = 0, impossible = 0, wrong = 0;
  for (int task = 0; task < task_count; ++task) {
    const auto [earliest, latest] = windows[task];
    critical += earliest == latest ? 1 : 0;
    impossible += earliest > latest ? 1 : 0;
    wrong += earliest != expected[task].earliest || latest != expected[task].latest ? 1 : 0;
  }
  std::printf("  %-10s %4d tasks have no slack, %4d cannot start, %d wrong\n", name, critical, impossible,
              wrong);
  return wrong == 0;
}

}  // namespace

int main() {
  std::mt19937 random(1);
  const std::vector<precedence> ordered = make_project(random);
  std::vector<precedence> shuffled = ordered;
  std::shuffle(shuffled.begin(), shuffled.end(), random);

  int shortest = 0;
  for (const plain_window window : critical_path_method(ordered, 1 << 30))
    shortest = std::max(shortest, window.earliest);

  bool right = true;
  for (const int deadline : {shortest, shortest - 10}) {
    std::printf("%d tasks, %zu constraints, deadline %d\n", task_count, shuffled.size(), deadline);
    const schedule::problem project{shuffled.data(), static_cast<int>(shuffled.size()), task_count, deadline};
    const std::vector<plain_window> expected = critical_path_method(ordered, deadline);
    right &= report("sequential", solve_sequentially(project), expected);
#ifdef __CUDACC__
    if (!schedule::gpu_is_present()) {
      std::puts("  no GPU, so no block or grid");
      continue;
    }
    right &= report("block", solve_on_gpu(project, schedule::team::block), expected);
    right &= report("grid", solve_on_gpu(project, schedule::team::grid), expected);
#endif
  }
  return right ? 0 : 1;
}
