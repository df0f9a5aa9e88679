#include <atomic>
#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <numeric>
#include <thread>
#include <vector>

#include "call_sites.hpp"
#include "stops.hpp"

namespace {

using call_sites::battery_calls;
using call_sites::battery_member_calls;
using rust_cuda::Ordering;

constexpr int thread_count = 4;
constexpr int rounds = 20000;

template <class Work>
void on_threads(const Work& work) {
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int thread = 0; thread < thread_count; ++thread) threads.emplace_back(work, thread);
  for (std::thread& thread : threads) thread.join();
}

// With `const`, it must still land in writable memory.
const rust_cuda::SystemAtomicF32 static_total(0.5F);

template <class Memory, class = void>
constexpr bool can_store = false;
template <class Memory>
constexpr bool can_store<Memory, decltype(Memory::store(std::declval<int&>(), 1))> = true;

static_assert(can_store<battery::local_memory> && !can_store<battery::read_only_memory>);
static_assert(battery::read_only_memory::load(3) == 3);
static_assert(battery::local_memory::sequential && battery::read_only_memory::sequential);
static_assert(!battery::atomic_memory<>::sequential);
static_assert(std::is_same_v<battery::atomic_memory<>, battery::atomic_memory<std::memory_order_relaxed>>);

}  // namespace

TEMPLATE_TEST_CASE("each member gives its result", "", SHARED_CALL_SITES,
                   (call_sites::rust_cuda_calls<rust_cuda::AtomicF64, double>),
                   (call_sites::rust_cuda_calls<rust_cuda::SystemAtomicF32, float>),
                   (call_sites::rust_cuda_calls<rust_cuda::BlockAtomicF32, float>),
                   (battery_calls<battery::atomic_memory<>>),
                   (battery_calls<battery::atomic_memory<std::memory_order_consume>>),
                   (battery_calls<battery::atomic_memory<std::memory_order_acquire>>),
                   (battery_calls<battery::atomic_memory<std::memory_order_release>>),
                   (battery_calls<battery::atomic_memory<std::memory_order_acq_rel>>),
                   (battery_calls<battery::atomic_memory<std::memory_order_seq_cst>>),
                   (battery_member_calls<battery::atomic_memory<>, std::memory_order_relaxed,
                                         std::memory_order_acquire, std::memory_order_release>)) {
  typename TestType::object object{};
  CHECK(TestType::run(object) == call_sites::passed);
}

TEST_CASE("rust_cuda: threads add to a const static") {
  on_threads([](int) {
    for (int i = 0; i < rounds; ++i) static_total.fetch_add(1, Ordering::Relaxed);
  });
  CHECK(static_total.load(Ordering::SeqCst) == thread_count * rounds + 0.5F);
}

TEST_CASE("rust_cuda: an invalid order stops the program") {
  const rust_cuda::AtomicF64 value(0);
  support::check_stops("Release load", "a load is", [&] { value.load(Ordering::Release); });
  support::check_stops("AcqRel load", "a load is", [&] { value.load(Ordering::AcqRel); });
  support::check_stops("Acquire store", "a store is", [&] { value.store(1, Ordering::Acquire); });
  support::check_stops("AcqRel store", "a store is", [&] { value.store(1, Ordering::AcqRel); });
}

TEMPLATE_TEST_CASE("cugar: the host functions return the value before", "", cugar::int32, cugar::uint32,
                   cugar::int64, cugar::uint64, std::int64_t, std::size_t) {
  TestType (*const add)(TestType*, TestType) = cugar::host_atomic_add;
  TestType counter = 5;
  CHECK(add(&counter, 3) == 5);
  CHECK(cugar::host_atomic_sub(&counter, 2U) == 8);
  CHECK(cugar::host_atomic_or(&counter, 3) == 6);
  CHECK(cugar::host_atomic_increment(&counter) == 7);
  CHECK(cugar::host_atomic_decrement(&counter) == 8);
  CHECK(counter == 7);
}

TEST_CASE("cugar: threads add floats") {
  float total = 0;
  on_threads([&](int) {
    for (int i = 0; i < rounds; ++i) cugar::host_atomic_add(&total, 0.5);
  });
  CHECK(total == thread_count * rounds * 0.5F);
}

// ThreadSanitizer reports a race here if a count orders too little.
TEST_CASE("cugar: the last owner, and it alone, sees what every owner wrote") {
  struct shared_object {
    cugar::AtomicInt32 owners = thread_count;
    int plain_owners = thread_count;
    int notes[thread_count] = {}, plain_notes[thread_count] = {};
  };
  std::vector<shared_object> objects(rounds);
  std::atomic<long> seen{0};
  const auto collect = [&](const int* notes) {
    seen.fetch_add(std::accumulate(notes, notes + thread_count, 0), std::memory_order_relaxed);
  };
  on_threads([&](int thread) {
    for (shared_object& object : objects) {
      object.notes[thread] = 1;
      if (--object.owners == 0) collect(object.notes);
      object.plain_notes[thread] = 1;
      if (cugar::atomic_decrement(&object.plain_owners) == 1) collect(object.plain_notes);
    }
  });
  CHECK(seen == 2 * thread_count * rounds);
}

#ifndef __SANITIZE_THREAD__  // It does not model fences.
TEST_CASE("cugar: the fences pass a message") {
  int message = 0;
  std::atomic<bool> sent{false};
  std::thread sender([&] {
    message = 42;
    cugar::host_release_fence();
    sent.store(true, std::memory_order_relaxed);
  });
  while (!sent.load(std::memory_order_relaxed)) std::this_thread::yield();
  cugar::host_acquire_fence();
  const int received = message;
  sender.join();
  CHECK(received == 42);
}
#endif

TEST_CASE("battery: a lock made of exchange and store excludes") {
  using Memory = battery::atomic_memory<std::memory_order_acq_rel>;
  Memory::atomic_type<bool> locked{};
  int guarded = 0;
  on_threads([&](int) {
    for (int i = 0; i < rounds; ++i) {
      while (Memory::exchange(locked, true)) std::this_thread::yield();
      ++guarded;
      Memory::store(locked, false);
    }
  });
  CHECK(guarded == thread_count * rounds);
}

TEST_CASE("code_saturne: each CPU thread is a warp of one lane") {
  using V = assembled_value<double, 2>;
  double cell[2] = {};
  on_threads([&](int) {
    for (int i = 0; i < rounds; ++i) {
      V value(1);
      value[1].get() = 2;
      V::ref(cell).conflict_free_add(-1u, value);
      const cs_hip_mask_t peers = V::ref(cell).conflict_mask(-1u);
      if (value.reduce_add(-1u, peers)) V::ref(cell).atomic_add(value.shuffle(-1u, 0));
    }
  });
  CHECK(cell[0] == 2 * thread_count * rounds);
  CHECK(cell[1] == 4 * thread_count * rounds);
}
