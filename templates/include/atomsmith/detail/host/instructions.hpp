// The rows of spec/targets/host.yaml, over the builtins of GCC and Clang.
#pragma once

#include "../instruction.hpp"
#include "platform.hpp"

#if defined(__SANITIZE_THREAD__)
#define ATOMSMITH_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define ATOMSMITH_THREAD_SANITIZER
#endif
#endif

namespace atomsmith::detail {

// The __atomic builtins would need -latomic for 16 bytes, and this one needs no flag at all.
#ifdef __x86_64__
__attribute__((target("cx16")))
#endif
inline word16 compare_and_swap_16(void* address, word16 expected, word16 desired) {
  return __sync_val_compare_and_swap(static_cast<word16*>(address), expected, desired);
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

template <size_type Bytes>
struct load_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address) {
    if constexpr (Bytes == 16) {
      return load_16(address);
    } else {
      return __atomic_load_n(static_cast<word<Bytes>*>(address), builtin_order<O>);
    }
  }
};

template <size_type Bytes>
struct store_word : instruction<word<Bytes>> {
  template <scope S, order O, bool Returns>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> value) {
    __atomic_store_n(static_cast<word<Bytes>*>(address), value, builtin_order<O>);
    return {};
  }
};

template <size_type Bytes>
struct cas_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> expected, word<Bytes> desired) {
    if constexpr (Bytes == 16) {
      return compare_and_swap_16(address, expected, desired);
    } else {
      constexpr order on_failure = O == order::release   ? order::relaxed
                                   : O == order::acq_rel ? order::acquire
                                                         : O;
      __atomic_compare_exchange_n(static_cast<word<Bytes>*>(address), &expected, desired, false,
                                  builtin_order<O>, builtin_order<on_failure>);
      return expected;
    }
  }
};

#define ATOMSMITH_BUILTIN(name, builtin)                                           \
  template <size_type Bytes>                                                       \
  struct name : instruction<word<Bytes>> {                                         \
    template <scope S, order O, bool Returns>                                      \
    ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> value) {    \
      return builtin(static_cast<word<Bytes>*>(address), value, builtin_order<O>); \
    }                                                                              \
  };
ATOMSMITH_BUILTIN(exchange_word, __atomic_exchange_n)
ATOMSMITH_BUILTIN(add_word, __atomic_fetch_add)
ATOMSMITH_BUILTIN(and_word, __atomic_fetch_and)
ATOMSMITH_BUILTIN(or_word, __atomic_fetch_or)
ATOMSMITH_BUILTIN(xor_word, __atomic_fetch_xor)
#undef ATOMSMITH_BUILTIN
#undef ATOMSMITH_THREAD_SANITIZER

}  // namespace atomsmith::detail
