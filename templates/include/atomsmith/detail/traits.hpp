// The few parts of <type_traits> and <bit> that the library needs: NVRTC has no standard headers.
#pragma once

#include "../config.hpp"

#if !defined(ATOMSMITH_GNU_BUILTINS) && !defined(__CUDACC_RTC__)
#include <string.h>  // NOLINT(modernize-deprecated-headers): a device pass has only the global memcpy
#endif
#ifndef ATOMSMITH_INT128
#include "word16.hpp"
#endif

namespace atomsmith::detail {

using size_type = decltype(sizeof(0));
using difference_type = decltype(static_cast<char*>(nullptr) - static_cast<char*>(nullptr));
using address_bits = unsigned long long;

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <class T, class... Candidates>
inline constexpr bool is_one_of = (is_same<T, Candidates> || ...);

template <class T>
inline constexpr bool is_pointer = false;
template <class T>
inline constexpr bool is_pointer<T*> = true;

template <class T>
struct type_is {
  using type = T;
};

template <bool Condition, class Then, class Else>
struct choose : type_is<Then> {};
template <class Then, class Else>
struct choose<false, Then, Else> : type_is<Else> {};
template <bool Condition, class Then, class Else>
using conditional = typename choose<Condition, Then, Else>::type;

template <bool Condition, class... Valid>
struct enable {};
template <class... Valid>
struct enable<true, Valid...> : type_is<void> {};

// void, where the condition holds and the types are well formed.
template <bool Condition, class... Valid>
using enable_if = typename enable<Condition, Valid...>::type;

template <class T>
struct unqualified : type_is<T> {};
template <class T>
struct unqualified<const T> : type_is<T> {};
template <class T>
struct unqualified<volatile T> : type_is<T> {};
template <class T>
struct unqualified<const volatile T> : type_is<T> {};
template <class T>
using remove_cv = typename unqualified<T>::type;

template <class T>
ATOMSMITH_HOST_DEVICE T& declval();

template <size_type Bytes>
inline constexpr bool is_word_size = Bytes <= 16 && (Bytes & (Bytes - 1)) == 0;

#ifdef ATOMSMITH_INT128
using signed_word16 = __int128_t;
using word16 = __uint128_t;
#endif

// The unsigned integer of a size.
template <size_type Bytes>
using word =
    conditional<Bytes <= 2, conditional<Bytes == 1, unsigned char, unsigned short>,
                conditional<Bytes == 4, unsigned, conditional<Bytes == 8, unsigned long long, word16>>>;

template <size_type Count, class To, class From>
ATOMSMITH_INLINE void copy_bytes(To* to, const From* from) {
#if defined(ATOMSMITH_SM) && (defined(__NVCC__) || defined(__CUDACC_RTC__))
  // nvcc's memcpy reads memory byte by byte, whatever its alignment.
  constexpr size_type sizes = alignof(To) | alignof(From) | Count | 8;
  using unit = word<sizes & (0 - sizes)>;
  struct block {
    unit units[Count / sizeof(unit)];
  };
  *static_cast<block*>(static_cast<void*>(to)) = *static_cast<const block*>(static_cast<const void*>(from));
#elif defined(ATOMSMITH_GNU_BUILTINS)
  __builtin_memcpy(static_cast<void*>(to), from, Count);
#else
  memcpy(static_cast<void*>(to), from, Count);
#endif
}

// Holds a T without running its constructor, which may be missing or for the host alone.
template <class T>
union uninitialised {
  T value;
  ATOMSMITH_INLINE uninitialised() {}  // NOLINT(modernize-use-equals-default): that would be deleted
};

// Not named bit_cast, which argument-dependent lookup would confuse with std's.
ATOMSMITH_CALLS_USER_CODE
template <class To, class From>
ATOMSMITH_INLINE To cast_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  if constexpr (is_same<To, From>) {
    return from;
  } else {
    uninitialised<To> to;
    copy_bytes<sizeof(To)>(&to, &from);
    return to.value;
  }
}

ATOMSMITH_INLINE address_bits bits_of(const volatile void* address) {
  return reinterpret_cast<address_bits>(address);
}

ATOMSMITH_INLINE void* offset(void* address, difference_type bytes) {
  return static_cast<char*>(address) + bytes;
}

ATOMSMITH_INLINE void* untyped(const volatile void* address) { return const_cast<void*>(address); }

// The address of a user's object. nvcc 13.0 emits invalid code when it tests the address space of a one-byte
// member. A choice that only ptxas can resolve hides the member from it, and still lets a known space fold.
template <class T>
ATOMSMITH_INLINE void* address_of(T* object) {
  void* address = untyped(static_cast<const volatile void*>(object));
#ifdef ATOMSMITH_SM
  if constexpr (alignof(T) == 1 || __is_class(T) || __is_union(T)) {
    unsigned always = 0;
    asm("mov.u32 %0, 1;" : "=r"(always));
    address = always != 0 ? address : offset(address, 1);
  }
#endif
  return address;
}

// 2^32 over the golden ratio. The high bits of a product with it are a cheap hash.
inline constexpr unsigned golden_multiplier = 0x9e3779b1U;

}  // namespace atomsmith::detail
