// An exact f32 add from an instruction that flushes subnormals.
#pragma once

#include "native.hpp"

namespace atomsmith::detail {

template <class Add, class Exact>
struct guarded_add {
  static constexpr bool whole = Add::whole && Exact::whole;

  // From 2^-101 up, a stored subnormal is under half an ulp of the operand, and a sum that is not zero is
  // normal.
  static constexpr float smallest_safe = 0x1p-101F;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    const auto components = cast_bits<array<unsigned, Call::format::count>>(value);
    bool safe = true;
    for (const unsigned component : components)
      safe &= !(absolute(cast_bits<float>(component)) < smallest_safe);
    if (ATOMSMITH_LIKELY(safe)) return native<Add>::template run<Call>(address, value);
    if (Call::may_skip && Call::format::count == 1 && components[0] << 1 == 0) return {};
    // A call within a call would cost a scalar fetch more registers than it saves code.
    if constexpr (Call::returns && Call::format::count == 1) {
      return Exact::template run<Call>(address, value);
    } else {
      return run_exactly<Call>(address, value);
    }
  }

 private:
  template <class Call>
  ATOMSMITH_OUTLINE static typename Call::bits run_exactly(void* address, typename Call::bits value) {
    return Exact::template run<Call>(address, value);
  }
};

}  // namespace atomsmith::detail
