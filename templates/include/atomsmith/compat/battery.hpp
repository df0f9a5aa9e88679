// cuda-battery's memory policies: an algorithm written over one runs in a thread, a block or a grid.
#pragma once

#include "../atomic.hpp"

#ifndef __CUDACC_RTC__
#include <atomic>
#endif
#if !defined(__HIP__) && __has_include(<cuda/atomic>)
#include <cuda/atomic>
#define ATOMSMITH_HAS_CUDA_ATOMIC
#endif

namespace atomsmith::detail::compat {

// An order in std's, CUDA's or our own spelling.
struct given_order {
  order value;

  ATOMSMITH_INLINE constexpr given_order(order ours) : value(ours) {}
#ifndef __CUDACC_RTC__
  ATOMSMITH_INLINE constexpr given_order(std::memory_order theirs)
      : value(numbered(static_cast<int>(theirs))) {}
#endif
#ifdef ATOMSMITH_HAS_CUDA_ATOMIC
  ATOMSMITH_INLINE constexpr given_order(cuda::memory_order theirs)
      : value(numbered(static_cast<int>(theirs))) {}
#endif

 private:
  // Both number their orders as we do, but for consume in second place. It becomes acquire.
  ATOMSMITH_INLINE static constexpr order numbered(int number) {
    return static_cast<order>(number > 1 ? number - 1 : number);
  }
};

// atomic<T, S> that can be copied, and whose members take any spelling of an order.
template <class T, scope S>
class copyable_atomic : public atomic<T, S> {
  using base = atomic<T, S>;

 public:
  copyable_atomic() noexcept = default;
  ATOMSMITH_INLINE constexpr copyable_atomic(T value) noexcept : base(value) {}
  ATOMSMITH_INLINE copyable_atomic(const copyable_atomic& other) noexcept : base(other.load()) {}
  ATOMSMITH_INLINE copyable_atomic& operator=(const copyable_atomic& other) noexcept {
    if (this != &other) store(other.load());
    return *this;
  }
  using base::operator=;

  ATOMSMITH_INLINE T load(given_order when = order::seq_cst) const volatile noexcept {
    return base::load(when.value);
  }
  ATOMSMITH_INLINE void store(T value, given_order when = order::seq_cst) volatile noexcept {
    base::store(value, when.value);
  }
  ATOMSMITH_INLINE void wait(T old, given_order when = order::seq_cst) const volatile noexcept {
    base::wait(old, when.value);
  }

  ATOMSMITH_INLINE bool compare_exchange_strong(T& expected, T desired, given_order success = order::seq_cst,
                                                given_order failure = order::relaxed) volatile noexcept {
    return base::compare_exchange_strong(expected, desired, success.value, failure.value);
  }
  ATOMSMITH_INLINE bool compare_exchange_weak(T& expected, T desired, given_order success = order::seq_cst,
                                              given_order failure = order::relaxed) volatile noexcept {
    return base::compare_exchange_weak(expected, desired, success.value, failure.value);
  }

#define ATOMSMITH_FORWARD(name, Operand)                                                        \
  ATOMSMITH_INLINE T name(Operand value, given_order when = order::seq_cst) volatile noexcept { \
    return base::name(value, when.value);                                                       \
  }
  ATOMSMITH_FORWARD(exchange, T)
  ATOMSMITH_FORWARD(fetch_add, typename base::difference_type)
  ATOMSMITH_FORWARD(fetch_sub, typename base::difference_type)
  ATOMSMITH_FORWARD(fetch_and, T)
  ATOMSMITH_FORWARD(fetch_or, T)
  ATOMSMITH_FORWARD(fetch_xor, T)
  ATOMSMITH_FORWARD(fetch_min, T)
  ATOMSMITH_FORWARD(fetch_max, T)
#undef ATOMSMITH_FORWARD
};

// One order serves all three functions: a load takes its acquiring half, and a store its releasing half.
template <scope S, order O>
class atomic_policy {
  static constexpr order load_order = O == order::release   ? order::relaxed
                                      : O == order::acq_rel ? order::acquire
                                                            : O;
  static constexpr order store_order = O == order::acquire   ? order::relaxed
                                       : O == order::acq_rel ? order::release
                                                             : O;

 public:
  template <class T>
  using atomic_type = copyable_atomic<T, S>;
  static constexpr bool sequential = false;

  template <class T>
  ATOMSMITH_INLINE static T load(const volatile atomic_type<T>& a) {
    return a.load(load_order);
  }
  template <class T>
  ATOMSMITH_INLINE static void store(volatile atomic_type<T>& a, remove_cv<T> v) {
    a.store(v, store_order);
  }
  template <class T>
  ATOMSMITH_INLINE static T exchange(volatile atomic_type<T>& a, remove_cv<T> v) {
    return a.exchange(v, O);
  }
};

#ifdef ATOMSMITH_HAS_CUDA_ATOMIC
template <cuda::thread_scope Theirs>
inline constexpr scope given_scope = Theirs == cuda::thread_scope_thread   ? scope::thread
                                     : Theirs == cuda::thread_scope_block  ? scope::block
                                     : Theirs == cuda::thread_scope_device ? scope::device
                                                                           : scope::system;
#endif

}  // namespace atomsmith::detail::compat

namespace battery {

// Plain values that no one writes: it has no store and no exchange.
class read_only_memory {
 public:
  template <class T>
  using atomic_type = T;
  static constexpr bool sequential = true;

  ATOMSMITH_CALLS_USER_CODE
  template <class T>
  ATOMSMITH_INLINE static constexpr atomsmith::detail::remove_cv<T> load(const T& a) {
    return a;
  }
};

// Plain values that belong to one thread.
class local_memory : public read_only_memory {
 public:
  ATOMSMITH_CALLS_USER_CODE
  template <class T>
  ATOMSMITH_INLINE static constexpr void store(T& a, atomsmith::detail::remove_cv<T> v) {
    a = v;
  }

  ATOMSMITH_CALLS_USER_CODE
  template <class T>
  ATOMSMITH_INLINE static constexpr atomsmith::detail::remove_cv<T> exchange(
      T& a, atomsmith::detail::remove_cv<T> v) {
    atomsmith::detail::remove_cv<T> old = a;
    a = v;
    return old;
  }
};

// For CPU threads. The order is a std::memory_order or a cuda::memory_order.
template <auto mem_order = atomsmith::order::relaxed>
using atomic_memory =
    atomsmith::detail::compat::atomic_policy<atomsmith::scope::system,
                                             atomsmith::detail::compat::given_order(mem_order).value>;

#ifdef ATOMSMITH_HAS_CUDA_ATOMIC
template <cuda::thread_scope scope, cuda::memory_order mem_order = cuda::memory_order_relaxed>
class atomic_memory_scoped : public atomsmith::detail::compat::atomic_policy<
                                 atomsmith::detail::compat::given_scope<scope>,
                                 atomsmith::detail::compat::given_order(mem_order).value> {};

using atomic_memory_block = atomic_memory_scoped<cuda::thread_scope_block>;
using atomic_memory_grid = atomic_memory_scoped<cuda::thread_scope_device>;
using atomic_memory_multi_grid = atomic_memory_scoped<cuda::thread_scope_system>;
#endif

}  // namespace battery

#undef ATOMSMITH_HAS_CUDA_ATOMIC
