// One instruction.
#pragma once

#include "../call.hpp"

namespace atomsmith::detail {

// Between bits and registers. The narrowest register has two bytes.
template <class To, class From>
ATOMSMITH_INLINE To recast(const From& from) {
  if constexpr (sizeof(To) == sizeof(From)) {
    return cast_bits<To>(from);
  } else {
    return cast_bits<To>(static_cast<word<sizeof(To)>>(cast_bits<word<sizeof(From)>>(from)));
  }
}

template <class Instruction, scope S, order O, bool Returns, class Bits>
ATOMSMITH_INLINE Bits issue(void* address, const Bits& value) {
  return recast<Bits>(
      Instruction::template run<S, O, Returns>(address, recast<typename Instruction::operand>(value)));
}

template <class Instruction>
struct native {
  static constexpr bool whole = Instruction::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, [[maybe_unused]] typename Call::bits value) {
    if constexpr (is_same<typename Call::operation, op::load>) {
      return recast<typename Call::bits>(Instruction::template run<Call::in_scope, Call::in_order>(address));
    } else {
      return issue<Instruction, Call::in_scope, Call::in_order, Call::returns>(address, value);
    }
  }
};

}  // namespace atomsmith::detail
