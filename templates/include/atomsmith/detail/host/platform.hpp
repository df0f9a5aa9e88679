// Address spaces and float arithmetic on CPUs.
#pragma once

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

inline constexpr bool has_local_memory = false;

template <scope S>
inline constexpr scope hardware_scope = scope::system;

ATOMSMITH_INLINE bool is_global(const void* /*address*/) { return true; }
ATOMSMITH_INLINE bool is_shared(const void* /*address*/) { return false; }
ATOMSMITH_INLINE bool is_local(const void* /*address*/) { return false; }

template <scope S, order O>
ATOMSMITH_INLINE void begin_operation() {}

template <order O>
inline constexpr order delegated_order = O;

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

// A result that the compiler may not fuse into the next step.
template <class Bits>
ATOMSMITH_INLINE Bits settled(Bits value) {
  const volatile Bits kept = value;
  return kept;
}

}  // namespace atomsmith::detail
