// Runs a function on several CPU threads: OpenMP's where it is enabled, and otherwise new ones.
#pragma once

#include <cstddef>
#include <exception>
#include <vector>

#ifdef _OPENMP
#include <omp.h>
#else
#include <future>
#include <thread>
#endif

namespace atomsmith::detail::scatter {

inline unsigned available_workers() {
#ifdef _OPENMP
  return static_cast<unsigned>(omp_get_max_threads());
#else
  static const unsigned cores = std::thread::hardware_concurrency();
  return cores > 0 ? cores : 1;
#endif
}

// Less work than this does not repay waking a thread, or starting one.
#ifdef _OPENMP
inline constexpr std::size_t items_per_worker = 8192;
#else
inline constexpr std::size_t items_per_worker = 65536;
#endif

// Calls work(0) to work(count - 1), and returns when all have. It throws what any of them threw.
template <class Work>
void in_parallel(unsigned count, const Work& work) {
  if (count == 1) return work(0U);
#ifdef _OPENMP
  const int team = static_cast<int>(count);
  std::vector<std::exception_ptr> failures(count);
#pragma omp parallel for num_threads(team) schedule(static, 1)
  for (int member = 0; member < team; ++member) {
    const auto worker = static_cast<unsigned>(member);
    try {
      work(worker);
    } catch (...) {
      failures[worker] = std::current_exception();
    }
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
#else
  std::vector<std::future<void> > others;
  for (unsigned worker = 1; worker < count; ++worker)
    others.push_back(std::async(std::launch::async, work, worker));
  work(0U);
  for (auto& other : others) other.get();
#endif
}

// Gives each worker an equal part of [0, size): work(worker, begin, end).
template <class Work>
void in_parts(unsigned count, std::size_t size, const Work& work) {
  const auto start = [&](std::size_t worker) {
    return size / count * worker + size % count * worker / count;
  };
  in_parallel(count, [&](unsigned worker) { work(worker, start(worker), start(worker + std::size_t{1})); });
}

}  // namespace atomsmith::detail::scatter
