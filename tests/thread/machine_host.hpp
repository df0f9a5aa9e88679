// The host's half of machine.hpp.
#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#define MACHINE
#define MACHINE_SHARED static
#define MACHINE_HAS_16_BYTE_CAS 1

inline constexpr bool on_device = false;

inline void skip_without_machine() {}

template <class T>
class buffer {
 public:
  explicit buffer(std::size_t count) : items_(count) {}
  explicit buffer(std::vector<T> values) : items_(std::move(values)) {}
  T* data() const { return items_.data(); }
  std::vector<T> read() const { return items_; }

 private:
  mutable std::vector<T> items_;
};

inline std::atomic<int> failed_line{0};

inline void note_failure(int line) {
  int none = 0;
  failed_line.compare_exchange_strong(none, line);
}

// A few threads start together and share out the ids. Gives the first line that failed, or zero.
template <class Body>
int run_threads(int blocks, int threads, const Body& body, int /*cluster_size*/) {
  const int ids = blocks * threads;
  const int workers = std::min(ids, 4);
  std::atomic<int> arrived{0};
  const auto work = [&](int first) {
    ++arrived;
    while (arrived < workers) std::this_thread::yield();
    for (int id = first; id < ids; id += workers) body(id);
  };
  std::vector<std::thread> others;
  for (int worker = 1; worker < workers; ++worker) others.emplace_back(work, worker);
  work(0);
  for (std::thread& other : others) other.join();
  return failed_line.exchange(0);
}
