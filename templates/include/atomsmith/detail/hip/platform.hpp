// Address spaces, fences, waiting and exact float arithmetic on AMD GPUs. It needs none of HIP's headers.
#pragma once

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

inline constexpr bool has_local_memory = true;

// A scope that the hardware lacks widens to the next.
template <scope S>
inline constexpr scope hardware_scope = S == scope::thread    ? scope::block
                                        : S == scope::cluster ? scope::device
                                                              : S;

using flat_pointer = const __attribute__((address_space(0))) void*;

ATOMSMITH_INLINE bool is_shared(const void* address) {
  return __builtin_amdgcn_is_shared((flat_pointer)address);
}
ATOMSMITH_INLINE bool is_local(const void* address) {
  return __builtin_amdgcn_is_private((flat_pointer)address);
}
ATOMSMITH_INLINE bool is_global(const void* address) { return !is_shared(address) && !is_local(address); }

// For a builtin whose last argument is the scope's name, which must be a literal.
#define ATOMSMITH_AMD_SCOPES(builtin, ...)    \
  if constexpr (S == scope::block) {          \
    return builtin(__VA_ARGS__, "workgroup"); \
  } else if constexpr (S == scope::device) {  \
    return builtin(__VA_ARGS__, "agent");     \
  } else {                                    \
    static_assert(S == scope::system);        \
    return builtin(__VA_ARGS__, "");          \
  }

template <scope S, order O>
ATOMSMITH_INLINE void hardware_fence() {
  if constexpr (O == order::acquire) {
    ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_fence, __ATOMIC_ACQUIRE)
  } else if constexpr (O == order::release) {
    ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_fence, __ATOMIC_RELEASE)
  } else if constexpr (O == order::acq_rel) {
    ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_fence, __ATOMIC_ACQ_REL)
  } else if constexpr (O == order::seq_cst) {
    ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_fence, __ATOMIC_SEQ_CST)
  }
}

// As on NVIDIA GPUs, seq_cst is this fence, then an acquire read or a relaxed write.
template <scope S, order O>
ATOMSMITH_INLINE void begin_operation() {
  if constexpr (O == order::seq_cst) hardware_fence<S, O>();
}

// The order with which one lane acts for others. Its fence came before they met, so it must release again.
template <order O>
inline constexpr order delegated_order = O == order::seq_cst ? order::acq_rel : O;

// A step of s_sleep is 64 cycles.
ATOMSMITH_INLINE void wait_a_while(int polls) {
  for (int left = 1 << (polls < 5 ? polls : 5); left > 0; --left) __builtin_amdgcn_s_sleep(4);
}

// No AMD GPU has been timed, so attempts follow one another at once, as in the compiler's own loops.
struct pacer {
  ATOMSMITH_INLINE static bool wait_after_failure() { return false; }
};

// These GPUs have no such instruction for data.
ATOMSMITH_INLINE void prefetch(const void* /*address*/) {}

ATOMSMITH_OUTLINE inline void stop(const char* message) {
  __builtin_printf("atomsmith: %s\n", message);
  __builtin_trap();
}

ATOMSMITH_INLINE float absolute(float value) { return __builtin_fabsf(value); }

// A value that the compiler knows nothing about, and so cannot fuse or rearrange.
template <class Value>
ATOMSMITH_INLINE Value opaque(Value value) {
  asm("" : "+v"(value));
  return value;
}

template <class Float>
ATOMSMITH_INLINE Float exact_add(Float a, Float b) {
  return opaque(opaque(a) + opaque(b));
}

template <class Float>
ATOMSMITH_INLINE Float exact_mul(Float a, Float b) {
  return opaque(opaque(a) * opaque(b));
}

// The hardware's steps for an IEEE division, which -ffast-math would shorten if it saw a `/`. A float is
// divided as a double, which rounds to the same result.
template <class Float>
ATOMSMITH_INLINE Float exact_div(Float dividend, Float divisor) {
  const auto a = opaque<double>(dividend);
  const auto b = opaque<double>(divisor);
  bool rescale = false;
  const double scaled_b = __builtin_amdgcn_div_scale(a, b, false, &rescale);
  const double scaled_a = __builtin_amdgcn_div_scale(a, b, true, &rescale);
  double inverse = __builtin_amdgcn_rcp(scaled_b);
  for (int step = 0; step < 2; ++step)
    inverse = opaque(__builtin_fma(inverse, opaque(__builtin_fma(-scaled_b, inverse, 1.0)), inverse));
  const double guess = opaque(scaled_a * inverse);
  const double error = opaque(__builtin_fma(-scaled_b, guess, scaled_a));
  const double quotient = __builtin_amdgcn_div_fmas(error, inverse, guess, rescale);
  return static_cast<Float>(opaque(__builtin_amdgcn_div_fixup(quotient, b, a)));
}

// The hardware's min and max give a NaN for a signalling one, so the bits are compared instead.
inline constexpr bool has_exact_extremes = false;

// A result that the compiler may not fuse into the next step. It never fuses the above.
template <class Bits>
ATOMSMITH_INLINE Bits settled(Bits value) {
  return value;
}

}  // namespace atomsmith::detail
