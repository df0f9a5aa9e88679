// CPU threads, beside std::atomic_ref. The columns are thread counts.
#include <algorithm>
#include <atomic>
#include <atomsmith/atomic.hpp>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "../harness/case.hpp"
#include "../harness/row.hpp"

namespace bench {
namespace {

namespace as = atomsmith;
using Clock = std::chrono::steady_clock;

// Left alone, the scheduler runs short-lived threads one after another on one CPU, and nothing contends.
void move_to_own_cpu([[maybe_unused]] unsigned thread) {
#ifdef __linux__
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) return;
  unsigned allowed = 0;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &cpus) && allowed++ != thread) CPU_CLR(cpu, &cpus);
  }
  sched_setaffinity(0, sizeof cpus, &cpus);  // Refused, harmlessly, when threads outnumber CPUs.
#endif
}

// From the first thread's start to the last one's end. None starts until all exist.
template <class Work>
double seconds_on_threads(unsigned count, const Work& work) {
  std::vector<Clock::time_point> starts(count);
  std::vector<Clock::time_point> ends(count);
  std::atomic<unsigned> ready{0};
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (unsigned thread = 0; thread < count; ++thread) {
    threads.emplace_back([&, thread] {
      move_to_own_cpu(thread);
      ++ready;
      while (ready < count) std::this_thread::yield();
      starts[thread] = Clock::now();
      work(thread);
      ends[thread] = Clock::now();
    });
  }
  for (std::thread& thread : threads) thread.join();
  return std::chrono::duration<double>(std::ranges::max(ends) - std::ranges::min(starts)).count();
}

template <class Case>
class HostTrial {
 public:
  using T = typename Case::Value;

  HostTrial(unsigned threads, bool contended)
      : threads_(threads),
        per_thread_(contended ? (1U << 17) / threads : 1U << 18),
        slots_(contended ? 1 : threads) {
    for (unsigned thread = 0; thread < threads; ++thread) {
      T& expected = slot_of(thread).expected;
      for (std::uint32_t i = 0; i < per_thread_; ++i) {
        expected = Case::apply(expected, Case::operand(thread * per_thread_ + i));
      }
    }
  }

  template <class Update>
  double run(Update update) {
    for (Slot& slot : slots_) slot.value = Case::initial();
    return seconds_on_threads(threads_, [&](unsigned thread) {
      T& value = slot_of(thread).value;
      const std::uint32_t end = (thread + 1) * per_thread_;
      [[maybe_unused]] volatile T sink{};
      for (std::uint32_t i = thread * per_thread_; i < end; ++i) {
        if constexpr (std::is_void_v<decltype(update(value, value))>) {
          update(value, Case::operand(i));
        } else {
          sink = update(value, Case::operand(i));
        }
      }
    });
  }

  [[nodiscard]] bool check() const {
    return std::ranges::all_of(slots_,
                               [](const Slot& slot) { return Case::matches(slot.value, slot.expected); });
  }

  [[nodiscard]] std::uint64_t updates() const { return std::uint64_t{threads_} * per_thread_; }
  [[nodiscard]] std::uint64_t slots() const { return slots_.size(); }

 private:
  // Two cache lines apart, since CPUs fetch them in pairs.
  struct alignas(128) Slot {
    T value = Case::initial();
    T expected = Case::initial();
  };

  Slot& slot_of(unsigned thread) { return slots_[thread % slots_.size()]; }

  unsigned threads_;
  std::uint32_t per_thread_;
  std::vector<Slot> slots_;
};

std::vector<std::string> thread_counts() {
  std::vector<std::string> names{"1 thread"};
  for (unsigned count = 2; count <= std::min(16U, std::thread::hardware_concurrency()); count *= 2) {
    names.push_back(std::to_string(count) + " threads");
  }
  return names;
}

template <class T, class Op, class OurUpdate, class StdUpdate>
void add_rows(const std::string& name, OurUpdate ours, StdUpdate peer) {
  for (const bool contended : {true, false}) {
    const auto prepare = [=](const std::string& pattern) -> Trial {
      facts()["cpu_threads"] = std::to_string(std::thread::hardware_concurrency());
      facts()["host_compiler"] = __VERSION__;
      const auto trial = std::make_shared<HostTrial<Case<T, Op>>>(std::stoi(pattern), contended);
      const auto check = [trial] { return trial->check(); };
      return {trial->updates(),
              trial->slots(),
              {{"atomsmith", Role::ours, [trial, ours] { return trial->run(ours); }, check},
               {"std::atomic_ref", Role::peer, [trial, peer] { return trial->run(peer); }, check}}};
    };
    add_row({contended ? "host/contended" : "host/uncontended", name, thread_counts(), prepare});
  }
}

constexpr auto relaxed = std::memory_order_relaxed;

template <class T>
void add_fetch_add(const std::string& type) {
  add_rows<T, Add>(
      type + " fetch_add", [](T& slot, T value) { return as::fetch_add(&slot, value); },
      [](T& slot, T value) { return std::atomic_ref(slot).fetch_add(value, relaxed); });
}

// C++20 has no fetch_max, so this is the loop that its users write.
void std_store_max(double& slot, double value) {
  const std::atomic_ref object(slot);
  double old = object.load(relaxed);
  while (old < value && !object.compare_exchange_weak(old, value, relaxed)) {
  }
}

const Registration registration([] {
  using Byte = std::uint8_t;
  using Word = std::uint64_t;
  add_fetch_add<int>("i32");
  add_fetch_add<float>("f32");
  add_rows<double, Add>(
      "f64 store_add", [](double& slot, double value) { as::store_add(&slot, value); },
      [](double& slot, double value) { std::atomic_ref(slot).fetch_add(value, relaxed); });
  add_rows<double, Max>(
      "f64 store_max", [](double& slot, double value) { as::store_max(&slot, value); },
      [](double& slot, double value) { std_store_max(slot, value); });
  add_rows<Byte, Xor>(
      "u8 store_xor", [](Byte& slot, Byte value) { as::store_xor(&slot, value); },
      [](Byte& slot, Byte value) { std::atomic_ref(slot).fetch_xor(value, relaxed); });
  add_rows<Word, Add>(
      "u64 class fetch_add, seq_cst",
      [](Word& slot, Word value) { return as::atomic_ref<Word>(slot).fetch_add(value); },
      [](Word& slot, Word value) { return std::atomic_ref(slot).fetch_add(value); });
});

}  // namespace
}  // namespace bench
