// The names of gnu.hpp, by the standard library and one intrinsic.
#pragma once

#include <intrin.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

template <order O>
inline constexpr auto builtin_order =
    static_cast<std::memory_order>(O == order::relaxed ? 0 : static_cast<int>(O) + 1);

// C++17 has no atomic_ref. A lock-free std::atomic is its word and nothing more.
template <class Word>
std::atomic<Word>& as_atomic(Word* object) {
  static_assert(std::atomic<Word>::is_always_lock_free && sizeof(std::atomic<Word>) == sizeof(Word));
  return *static_cast<std::atomic<Word>*>(untyped(object));
}

#define ATOMSMITH_HOST_ATOMIC(builtin, member, object, ...) as_atomic(object).member(__VA_ARGS__)

template <order O, order OnFailure, class Word>
Word compare_and_swap_word(Word* object, Word expected, Word desired) {
  as_atomic(object).compare_exchange_strong(expected, desired, builtin_order<O>, builtin_order<OnFailure>);
  return expected;
}

// MSVC's std::atomic takes a lock for 16 bytes.
inline word16 compare_and_swap_16(void* address, word16 expected, word16 desired) {
  long long found[2] = {static_cast<long long>(expected), static_cast<long long>(expected >> 64)};
  _InterlockedCompareExchange128(static_cast<long long*>(address), static_cast<long long>(desired >> 64),
                                 static_cast<long long>(desired), found);
  return cast_bits<word16>(found);
}

inline word16 load_16(void* address) { return compare_and_swap_16(address, 0, 0); }

template <scope S, order O>
void hardware_fence() {
  std::atomic_thread_fence(builtin_order<O>);
}

inline void pause() { std::atomic_signal_fence(std::memory_order_seq_cst); }
inline void sleep_microseconds(long count) { std::this_thread::sleep_for(std::chrono::microseconds(count)); }
inline void prefetch(const void* /*address*/) {}

}  // namespace atomsmith::detail
