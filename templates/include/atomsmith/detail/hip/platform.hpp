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

// No AMD GPU has been timed, so the wait does not adapt.
ATOMSMITH_INLINE unsigned clock_ticks() { return 0; }

// Waits for a time that doubles with each failure. A step of s_sleep is 64 cycles.
ATOMSMITH_INLINE void back_off(int failures, unsigned /*attempt_ticks*/) {
  constexpr int most_doublings = 8;
  for (int left = 1 << (failures < most_doublings ? failures : most_doublings); left > 0; --left)
    __builtin_amdgcn_s_sleep(4);
}

ATOMSMITH_INLINE void wait_a_while(int polls) { back_off(polls < 5 ? polls : 5, 0); }

// These GPUs have no such instruction for data.
ATOMSMITH_INLINE void prefetch(const void* /*address*/) {}

ATOMSMITH_OUTLINE inline void stop(const char* message) {
  __builtin_printf("atomsmith: %s\n", message);
  __builtin_trap();
}

ATOMSMITH_INLINE float absolute(float value) { return __builtin_fabsf(value); }

// Spelled out, so that -ffast-math and -ffp-contract cannot change them.
#define ATOMSMITH_AMD_EXACT(name)                                 \
  ATOMSMITH_INLINE float exact_##name(float a, float b) {         \
    asm("v_" #name "_f32 %0, %1, %2" : "=v"(a) : "v"(a), "v"(b)); \
    return a;                                                     \
  }                                                               \
  ATOMSMITH_INLINE double exact_##name(double a, double b) {      \
    asm("v_" #name "_f64 %0, %1, %2" : "=v"(a) : "v"(a), "v"(b)); \
    return a;                                                     \
  }
ATOMSMITH_AMD_EXACT(add)
ATOMSMITH_AMD_EXACT(mul)
#undef ATOMSMITH_AMD_EXACT

template <class Float>
ATOMSMITH_INLINE Float exact_div(Float a, Float b) {
  return a / b;
}

// The hardware's min and max give a NaN for a signalling one, so the bits are compared instead.
inline constexpr bool has_exact_extremes = false;
template <class Float>
Float exact_min(Float a, Float b) = delete;
template <class Float>
Float exact_max(Float a, Float b) = delete;

// A result that the compiler may not fuse into the next step. It never fuses the above.
template <class Bits>
ATOMSMITH_INLINE Bits settled(Bits value) {
  return value;
}

}  // namespace atomsmith::detail
