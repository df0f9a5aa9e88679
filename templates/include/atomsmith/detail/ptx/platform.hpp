// Address spaces, fences, waiting and exact float arithmetic on NVIDIA GPUs.
#pragma once

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

inline constexpr bool has_local_memory = true;
inline constexpr bool has_clusters = ATOMSMITH_SM >= 90;

// A scope that the hardware lacks widens to the next.
template <scope S>
inline constexpr scope hardware_scope = S == scope::thread                     ? scope::block
                                        : S == scope::cluster && !has_clusters ? scope::device
                                                                               : S;

ATOMSMITH_INLINE bool is_global(const void* address) { return __isGlobal(address) != 0; }
ATOMSMITH_INLINE bool is_shared(const void* address) { return __isShared(address) != 0; }
ATOMSMITH_INLINE bool is_local(const void* address) { return __isLocal(address) != 0; }

// Joins a hardware scope into an instruction. Only nvcc could take it as an operand.
#define ATOMSMITH_PTX_SCOPES(head, tail, ...)                  \
  if constexpr (S == scope::block) {                           \
    asm volatile(head ".cta" tail __VA_ARGS__ : "memory");     \
  } else if constexpr (S == scope::cluster) {                  \
    asm volatile(head ".cluster" tail __VA_ARGS__ : "memory"); \
  } else if constexpr (S == scope::device) {                   \
    asm volatile(head ".gpu" tail __VA_ARGS__ : "memory");     \
  } else {                                                     \
    static_assert(S == scope::system);                         \
    asm volatile(head ".sys" tail __VA_ARGS__ : "memory");     \
  }

template <scope S, order O>
ATOMSMITH_INLINE void hardware_fence() {
  if constexpr (O == order::seq_cst) {
    ATOMSMITH_PTX_SCOPES("fence.sc", ";", ::)
  } else if constexpr (O != order::relaxed) {
    ATOMSMITH_PTX_SCOPES("fence.acq_rel", ";", ::)
  }
}

// PTX has no seq_cst access: it is this fence, then an acquire read or a relaxed write, as in libcu++.
template <scope S, order O>
ATOMSMITH_INLINE void begin_operation() {
  if constexpr (O == order::seq_cst) hardware_fence<S, O>();
}

// The order with which one lane acts for others. Its fence.sc came before they met, so it must release again.
template <order O>
inline constexpr order delegated_order = O == order::seq_cst ? order::acq_rel : O;

ATOMSMITH_INLINE unsigned clock_ticks() {
  unsigned ticks = 0;
  asm volatile("mov.u32 %0, %%clock;" : "=r"(ticks));
  return ticks;
}

// Spaces out the attempts of one loop. Failed attempts cost nothing until they queue at the memory, so the
// wait grows only while they are slow, and shrinks when they are quick again.
class pacer {
 public:
  // Says whether it waited, so that what the caller read is stale.
  ATOMSMITH_INLINE bool wait_after_failure() {
    const unsigned now = clock_ticks();
    const unsigned took = attempt_start_ == 0 ? 0 : now - attempt_start_;
    attempt_start_ = now;
    if (max(took, pressure_) < queued) return false;
    pressure_ = took < queued ? pressure_ - pressure_ / 8
                              : min(max(pressure_ + pressure_ / 4, took / 4), longest_wait);
    // A wait costs a fresh load, so one much shorter than an attempt only adds to the queue.
    const bool waits = pressure_ > min(max(2 * took, queued), longest_wait / 8);
    const unsigned span = waits ? __umulhi(now * golden_multiplier, pressure_) : 0;
    // It spins, since nanosleep wakes all sleepers on the same tick of a coarse timer, and all but one fail
    // again.
    while (attempt_start_ - now < span) attempt_start_ = clock_ticks();
    return waits;
  }

 private:
  static constexpr unsigned queued = 3000, longest_wait = 1 << 19;  // in clock ticks
  unsigned attempt_start_ = 0, pressure_ = 0;
};

ATOMSMITH_INLINE void wait_a_while(int polls) { __nanosleep(32U << (polls < 8 ? polls : 8)); }

ATOMSMITH_INLINE void prefetch(const void* address) { asm volatile("prefetch.L2 [%0];" ::"l"(address)); }

// Unlike assert this stays in release builds, and unlike printf it is shown although the kernel dies.
ATOMSMITH_INLINE void stop(const char* message) {
#ifdef __CUDACC_RTC__
  __assertfail(message, "atomsmith", 0, "", 1);
#else
  __assert_fail(message, "atomsmith", 0, "");
#endif
}

ATOMSMITH_INLINE float absolute(float value) { return fabsf(value); }

// Spelled out, so that -ftz, -prec-div and -fmad cannot change them.
#define ATOMSMITH_PTX_EXACT(name, rounding)                    \
  ATOMSMITH_INLINE float exact_##name(float a, float b) {      \
    asm(#name rounding ".f32 %0, %0, %1;" : "+f"(a) : "f"(b)); \
    return a;                                                  \
  }                                                            \
  ATOMSMITH_INLINE double exact_##name(double a, double b) {   \
    asm(#name rounding ".f64 %0, %0, %1;" : "+d"(a) : "d"(b)); \
    return a;                                                  \
  }
ATOMSMITH_PTX_EXACT(add, ".rn")
ATOMSMITH_PTX_EXACT(mul, ".rn")
ATOMSMITH_PTX_EXACT(div, ".rn")
ATOMSMITH_PTX_EXACT(min, "")
ATOMSMITH_PTX_EXACT(max, "")
#undef ATOMSMITH_PTX_EXACT

// exact_min and exact_max ignore a NaN, and put -0 below +0.
inline constexpr bool has_exact_extremes = true;

// A result that the compiler may not fuse into the next step. It never fuses the above.
template <class Bits>
ATOMSMITH_INLINE Bits settled(Bits value) {
  return value;
}

}  // namespace atomsmith::detail
