// What CPUs need from the compiler, by the builtins of GCC and Clang. msvc.hpp has the same names.
#pragma once

#include <ctime>

#include "../../order.hpp"
#include "../traits.hpp"

#if defined(__SANITIZE_THREAD__)
#define ATOMSMITH_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define ATOMSMITH_THREAD_SANITIZER
#endif
#endif
#ifdef ATOMSMITH_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace atomsmith::detail {

// The builtins number the orders as we do, but for consume in second place.
template <order O>
inline constexpr int builtin_order = O == order::relaxed ? __ATOMIC_RELAXED : static_cast<int>(O) + 1;

// The arguments end with the orders.
#define ATOMSMITH_HOST_ATOMIC(builtin, member, ...) __atomic_##builtin(__VA_ARGS__)

template <order O, order OnFailure, class Word>
ATOMSMITH_INLINE Word compare_and_swap_word(Word* object, Word expected, Word desired) {
  __atomic_compare_exchange_n(object, &expected, desired, false, builtin_order<O>, builtin_order<OnFailure>);
  return expected;
}

// For 16 bytes, the __atomic builtins would need -latomic. And ThreadSanitizer turns any builtin into a lock
// that narrower atomics ignore, so that they lose updates.
#if defined(__x86_64__)
inline word16 hardware_swap_16(void* address, word16 expected, word16 desired) {
  auto low = static_cast<word<8>>(expected);
  auto high = static_cast<word<8>>(expected >> 64);
  asm volatile("lock cmpxchg16b %0"
               : "+m"(*static_cast<word16*>(address)), "+a"(low), "+d"(high)
               : "b"(static_cast<word<8>>(desired)), "c"(static_cast<word<8>>(desired >> 64))
               : "cc", "memory");
  return word16{high} << 64 | low;
}
#elif defined(__aarch64__) && (!defined(__ARM_FEATURE_ATOMICS) || defined(ATOMSMITH_THREAD_SANITIZER))
// The pair was read atomically only if the store succeeds, so this stores even when the comparison fails.
// GCC's builtin does not.
inline word16 hardware_swap_16(void* address, word16 expected, word16 desired) {
  word<8> low = 0;
  word<8> high = 0;
  word<8> next_low = 0;
  word<8> next_high = 0;
  unsigned failed = 0;
  asm volatile(
      "1: ldaxp %0, %1, %5\n"
      "cmp %0, %6\n"
      "ccmp %1, %7, 0, eq\n"
      "csel %2, %8, %0, eq\n"
      "csel %3, %9, %1, eq\n"
      "stlxp %w4, %2, %3, %5\n"
      "cbnz %w4, 1b"
      : "=&r"(low), "=&r"(high), "=&r"(next_low), "=&r"(next_high), "=&r"(failed),
        "+Q"(*static_cast<word16*>(address))
      : "r"(static_cast<word<8>>(expected)), "r"(static_cast<word<8>>(expected >> 64)),
        "r"(static_cast<word<8>>(desired)), "r"(static_cast<word<8>>(desired >> 64))
      : "cc", "memory");
  return word16{high} << 64 | low;
}
#else
inline word16 hardware_swap_16(void* address, word16 expected, word16 desired) {
#ifdef __aarch64__
  asm("" : "+r"(expected), "+r"(desired));  // GCC 12 crashes on a constant zero here
#endif
  return __sync_val_compare_and_swap(static_cast<word16*>(address), expected, desired);
}
#endif

inline word16 compare_and_swap_16(void* address, word16 expected, word16 desired) {
#ifdef ATOMSMITH_THREAD_SANITIZER
  // It cannot see assembly, so it is shown a write that changes nothing. The object may be freed as soon as
  // the swap is in, so the acquire must not touch it.
  word<8>* const halves[] = {static_cast<word<8>*>(address), static_cast<word<8>*>(address) + 1};
  for (word<8>* half : halves) __atomic_fetch_or(half, 0, __ATOMIC_RELEASE);
  const word16 found = hardware_swap_16(address, expected, desired);
  for (word<8>* half : halves) __tsan_acquire(half);
  return found;
#else
  return hardware_swap_16(address, expected, desired);
#endif
}

inline word16 load_16(void* address) {
#if defined(__x86_64__) && !defined(ATOMSMITH_THREAD_SANITIZER)
  // Intel and AMD make an aligned 16-byte move atomic on every processor that has AVX.
  if (__builtin_cpu_supports("avx")) {
    word16 value = 0;
    asm volatile("movdqa %1, %0" : "=x"(value) : "m"(*static_cast<const word16*>(address)) : "memory");
    return value;
  }
#endif
  return compare_and_swap_16(address, 0, 0);
}
#undef ATOMSMITH_THREAD_SANITIZER

template <scope S, order O>
ATOMSMITH_INLINE void hardware_fence() {
  __atomic_thread_fence(builtin_order<O>);
}

ATOMSMITH_INLINE void pause() {
#if defined(__x86_64__)
  asm volatile("pause");
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

inline void sleep_microseconds(long count) {
  const timespec span{0, 1000 * count};
  nanosleep(&span, nullptr);
}

ATOMSMITH_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }

}  // namespace atomsmith::detail
