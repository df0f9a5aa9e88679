// One thread's calls of each member, written as each project's users write them. They run on the host and on
// the device, on an object wherever the caller puts it.
#pragma once

#include <atomsmith/compat/battery.hpp>
#include <atomsmith/compat/code_saturne.hpp>
#include <atomsmith/compat/cugar.hpp>
#include <atomsmith/compat/quda.hpp>
#include <atomsmith/compat/rust_cuda.hpp>
#include <type_traits>

namespace call_sites {

// Each `run` returns the line of its first false expectation, or this.
inline constexpr int passed = -1;

#define EXPECT(...) \
  if (!(__VA_ARGS__)) return __LINE__

template <class Atomic, class Float>
struct rust_cuda_calls {
  using object = Atomic;
  static_assert(sizeof(Atomic) == sizeof(Float) && alignof(Atomic) == alignof(Float));
  static_assert(std::is_trivially_default_constructible_v<Atomic> && !std::is_copy_constructible_v<Atomic>);

  ATOMSMITH_HOST_DEVICE static int run(object& owned) {
    using rust_cuda::Ordering;
    const Atomic& shared = owned;
    const Ordering orders[] = {Ordering::Relaxed, Ordering::Acquire, Ordering::Release, Ordering::AcqRel,
                               Ordering::SeqCst};
    for (const Ordering order : orders) {
      owned = Atomic(1.5);
      EXPECT(shared.fetch_add(2, order) == 1.5);
      EXPECT(shared.fetch_sub(0.5, order) == 3.5);
      EXPECT(shared.fetch_xor(-0.0, order) == 3);  // Flips the sign.
      EXPECT(shared.fetch_and(2.5, order) == -3);  // Leaves the exponent.
      EXPECT(shared.fetch_or(2.25, order) == 2);
      EXPECT(shared.fetch_or(2.75, order) == 2.25);
      EXPECT(owned.into_inner() == 2.75);
    }
    shared.store(1, Ordering::Relaxed);
    EXPECT(shared.load(Ordering::Acquire) == 1);
    shared.store(2, Ordering::Release);
    EXPECT(shared.load(Ordering::SeqCst) == 2);
    shared.store(3, Ordering::SeqCst);
    EXPECT(shared.load(Ordering::Relaxed) == 3);
    Float bits = 0;
    __builtin_memcpy(&bits, static_cast<const void*>(&owned), sizeof(bits));
    EXPECT(bits == 3);
    return passed;
  }
};

template <class Counter>
struct cugar_calls {
  using object = Counter;
  using value = std::remove_cv_t<Counter>;

  ATOMSMITH_HOST_DEVICE static int run(object& counter) {
    using namespace cugar;
    static_assert(std::is_same_v<decltype(atomic_add(&counter, 1U)), value>);
    counter = 5;
    EXPECT(atomic_add(&counter, 1U) == 5);
    EXPECT(atomic_add(&counter, sizeof(short)) == 6);
    EXPECT(atomic_sub(&counter, 3) == 8);
    if constexpr (std::is_integral_v<value>) {
      EXPECT(atomic_or(&counter, 3) == 5);
      EXPECT(atomic_increment(&counter) == 7);
      EXPECT(atomic_decrement(&counter) == 8);
      EXPECT(atomic_sub(&counter, 8) == 7);
      EXPECT(atomic_add(&counter, 6) == static_cast<value>(-1));
    }
    EXPECT(counter == 5);
    return passed;
  }
};

template <class Int>
struct cugar_class_calls {
  using object = cugar::AtomicInt<Int>;

  ATOMSMITH_HOST_DEVICE static int run(object& count) {
    object fresh;
    EXPECT(fresh == 0);
    count = 0;
    EXPECT(++count == 1);
    EXPECT(count++ == 1);
    const Int raised = count += 10;
    const Int lowered = count -= 4;
    EXPECT(raised == 12 && lowered == 8);
    EXPECT(--count == 7);
    EXPECT(count-- == 7);
    const cugar::AtomicInt<Int> copy = count;
    EXPECT(copy == count && copy != 5 && copy > 5L && copy >= 6 && 5 < copy && copy <= 6LL && !(copy < 6));
    constexpr auto greatest = static_cast<Int>(~std::make_unsigned_t<Int>{0} >> 1);
    count = greatest;
    EXPECT(++count == -greatest - 1);
    EXPECT(--count == greatest);
    return passed;
  }
};

struct interval {
  short lower, upper;
  ATOMSMITH_HOST_DEVICE bool operator==(interval other) const {
    return lower == other.lower && upper == other.upper;
  }
};

// One algorithm for every policy.
template <class Memory>
struct battery_calls {
  struct object {
    typename Memory::template atomic_type<long> bound;
    typename Memory::template atomic_type<bool> changed;
    typename Memory::template atomic_type<double> cost;
    typename Memory::template atomic_type<interval> domain;
  };

  ATOMSMITH_HOST_DEVICE static int run(object& state) {
    state = object{4, false, 0.5, interval{1, 9}};
    EXPECT(Memory::load(state.bound) == 4);
    Memory::store(state.bound, 7);
    EXPECT(Memory::exchange(state.bound, 9) == 7);
    EXPECT(!Memory::exchange(state.changed, true));
    EXPECT(Memory::exchange(state.cost, 2) == 0.5);
    EXPECT(Memory::exchange(state.domain, {2, 8}) == interval{1, 9});
    const object copy = state;
    Memory::store(state.bound, 0);
    EXPECT(Memory::template load<long>(copy.bound) == 9 && Memory::load(copy.changed));
    EXPECT(Memory::load(copy.cost) == 2 && Memory::load(copy.domain) == interval{2, 8});
    return passed;
  }
};

// The members of atomic_type, given orders in the spelling of Order.
template <class Memory, auto Relaxed, auto Acquire, auto Release>
struct battery_member_calls {
  using object = typename Memory::template atomic_type<int>;

  ATOMSMITH_HOST_DEVICE static int run(object& value) {
    value.store(6, Release);
    EXPECT(value.fetch_add(2, Relaxed) == 6);
    EXPECT(value.fetch_sub(1, Acquire) == 8);
    EXPECT(value.fetch_and(13, Release) == 7);
    EXPECT(value.fetch_or(3, Relaxed) == 5);
    EXPECT(value.fetch_xor(9) == 7);
    EXPECT(value.fetch_min(-2, Relaxed) == 14);
    EXPECT(value.fetch_max(3, Relaxed) == -2);
    EXPECT(value.exchange(4, Acquire) == 3);
    int expected = 0;
    EXPECT(!value.compare_exchange_strong(expected, 5, Release, Acquire) && expected == 4);
    EXPECT(value.compare_exchange_weak(expected, 5, Relaxed));
    EXPECT(value.load(Acquire) == 5);
    value = 1;
    value.wait(0, Acquire);
    value.notify_all();
    value += 3;
    EXPECT(++value == 5);
    EXPECT(value == 5);
    return passed;
  }
};

template <class T>
struct code_saturne_scalar_calls {
  using object = T;
  using V = assembled_value<T>;

  ATOMSMITH_HOST_DEVICE static int run(object& cell) {
    V value;
    EXPECT(*value == 0);
    value.get() = 2;
    value.add(3);
    EXPECT(value.exchange(V(7)).get() == 5 && *value.operator->() == 7);
    cell = 1;
    V::ref(cell).atomic_add(value);
    V::ref(cell).conflict_free_add(-1u, 2);
    EXPECT(*V::ref(cell).atomic_exchange(4) == 10);
    const T& constant = cell;
    EXPECT(V::ref(constant).get() == 4 && &*V::ref(constant) == &cell);
    return passed;
  }
};

template <class T, size_t Rows, size_t Columns>
struct code_saturne_array_calls {
  using V = assembled_value<T, Rows, Columns>;
  using object = T[Rows][Columns];
  static_assert(std::is_same_v<typename V::inner_type, object>);
  static_assert(sizeof(V) == sizeof(object) && alignof(V) == alignof(T) && std::is_trivially_copyable_v<V>);

  ATOMSMITH_HOST_DEVICE static int run(object& cell) {
    constexpr int count = Rows * Columns;
    V value;
    for (int k = 0; k < count; ++k) {
      EXPECT(value.get()[k / Columns][k % Columns] == 0);
      value[k / Columns][k % Columns].get() = k + 1;
      cell[k / Columns][k % Columns] = 100;
    }
    V::ref(cell).add(value);
    V::ref(cell).atomic_add(value);
    V::ref(cell).conflict_free_add(-1u, value);
    V::ref(cell)[0].conflict_free_add(-1u, value[0]);
    const V sums = V::ref(cell).atomic_exchange(V(7));
    const V sevens = V::ref(cell).exchange(value);
    for (int k = 0; k < count; ++k) {
      const int i = k / Columns, j = k % Columns;
      EXPECT(*sums[i][j] == 100 + (k + 1) * (i == 0 ? 4 : 3));
      EXPECT((*sevens)[i][j] == 7 && cell[i][j] == k + 1);
    }
    return passed;
  }
};

#undef EXPECT

}  // namespace call_sites

// What the host and the device both run.
#define SHARED_CALL_SITES                                                                                \
  (call_sites::rust_cuda_calls<rust_cuda::SystemAtomicF64, double>),                                     \
      (call_sites::rust_cuda_calls<rust_cuda::AtomicF32, float>),                                        \
      (call_sites::rust_cuda_calls<rust_cuda::BlockAtomicF64, double>),                                  \
      (call_sites::cugar_calls<cugar::int32>), (call_sites::cugar_calls<volatile cugar::uint32>),        \
      (call_sites::cugar_calls<cugar::int64>), (call_sites::cugar_calls<cugar::uint64>),                 \
      (call_sites::cugar_calls<long>), (call_sites::cugar_calls<unsigned long>),                         \
      (call_sites::cugar_calls<float>), (call_sites::cugar_class_calls<int>),                            \
      (call_sites::cugar_class_calls<cugar::int64>), (call_sites::battery_calls<battery::local_memory>), \
      (call_sites::code_saturne_scalar_calls<double>), (call_sites::code_saturne_scalar_calls<int>),     \
      (call_sites::code_saturne_array_calls<double, 3, 3>),                                              \
      (call_sites::code_saturne_array_calls<float, 1, 3>),                                               \
      (call_sites::code_saturne_array_calls<double, 2, 1>)
