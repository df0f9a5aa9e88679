// What the strategies know about an instruction.
#pragma once

#include "traits.hpp"

namespace atomsmith::detail {

// Each also has `run<Scope, Order, Returns>(address, value)`, which gives the old value. A load has
// `run<Scope, Order>(address)`, and a compare-and-swap `run<Scope, Order>(address, expected, desired)`.
template <class Operand, bool Whole = true>
struct instruction {
  using operand = Operand;
  static constexpr bool whole = Whole;  // atomic as a whole, and not per component
};

}  // namespace atomsmith::detail
