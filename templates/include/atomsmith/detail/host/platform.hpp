// Address spaces, fences, waiting and float arithmetic on CPUs.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

inline constexpr bool has_local_memory = false;

template <scope S>
inline constexpr scope hardware_scope = scope::system;

ATOMSMITH_INLINE bool is_global(const void* /*address*/) { return true; }
ATOMSMITH_INLINE bool is_shared(const void* /*address*/) { return false; }
ATOMSMITH_INLINE bool is_local(const void* /*address*/) { return false; }

template <order O>
inline constexpr int builtin_order = O == order::relaxed   ? __ATOMIC_RELAXED
                                     : O == order::acquire ? __ATOMIC_ACQUIRE
                                     : O == order::release ? __ATOMIC_RELEASE
                                     : O == order::acq_rel ? __ATOMIC_ACQ_REL
                                                           : __ATOMIC_SEQ_CST;

template <scope S, order O>
ATOMSMITH_INLINE void hardware_fence() {
  __atomic_thread_fence(builtin_order<O>);
}

template <scope S, order O>
ATOMSMITH_INLINE void begin_operation() {}

template <order O>
inline constexpr order delegated_order = O;

ATOMSMITH_INLINE void pause() {
#if defined(__x86_64__)
  asm volatile("pause");
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

// Leaves the cache line to the winner for a time that doubles with each failure.
ATOMSMITH_INLINE void back_off(int failures) {
  constexpr int most_doublings = 8;
  for (int left = 2 << (failures < most_doublings ? failures : most_doublings); left > 0; --left) pause();
}

// A GPU may be the writer, and it cannot wake a thread: so poll, at least every quarter of a millisecond.
ATOMSMITH_INLINE void wait_a_while(int polls) {
  constexpr int spins = 8;
  if (polls < spins) {
    back_off(polls);
  } else {
    const timespec span{0, 1000L << (polls - spins < 8 ? polls - spins : 8)};
    nanosleep(&span, nullptr);
  }
}

ATOMSMITH_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }

ATOMSMITH_INLINE void stop(const char* message) {
  std::fprintf(stderr, "atomsmith: %s\n", message);
  std::abort();
}

ATOMSMITH_INLINE float absolute(float value) { return value < 0 ? -value : value; }

template <class Float>
ATOMSMITH_INLINE Float exact_add(Float a, Float b) {
  return a + b;
}

template <class Float>
ATOMSMITH_INLINE Float exact_mul(Float a, Float b) {
  return a * b;
}

template <class Float>
ATOMSMITH_INLINE Float exact_div(Float a, Float b) {
  return a / b;
}

// The CPU's own min and max treat NaN and -0 otherwise, so the bits are compared instead.
inline constexpr bool has_exact_extremes = false;
template <class Float>
Float exact_min(Float a, Float b) = delete;
template <class Float>
Float exact_max(Float a, Float b) = delete;

// A result that the compiler may not fuse into the next step.
template <class Bits>
ATOMSMITH_INLINE Bits settled(Bits value) {
  const volatile Bits kept = value;
  return kept;
}

}  // namespace atomsmith::detail
