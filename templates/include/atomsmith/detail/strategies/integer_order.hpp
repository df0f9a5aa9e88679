// Float min and max by integer instructions. Floats of one sign sort as their bits do, or in reverse.
// Each instruction here either gives the right result or changes nothing, and then the loop takes over.
#pragma once

#include "native.hpp"

namespace atomsmith::detail {

enum class extreme : unsigned char { least, greatest };

// Ignores NaN. The instructions overwrite a stored NaN of one sign, and leave the other.
template <extreme Wanted, class IfPositive, class IfNegative, class Loop>
struct integer_order {
  static constexpr bool whole = true;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using numeric = number<typename Call::format::element>;
    constexpr bool greatest = Wanted == extreme::greatest;
    const bool ignored = numeric{value}.is_nan();
    const numeric offer = ignored ? numeric::outermost_nan(greatest) : numeric{value};
    const numeric old{offer.has_sign()
                          ? issue<IfNegative, Call::in_scope, Call::in_order, true>(address, offer.raw)
                          : issue<IfPositive, Call::in_scope, Call::in_order, true>(address, offer.raw)};
    if (!old.is_nan() || old.has_sign() == greatest || ignored) return old.raw;
    return Loop::template run_from<Call>(address, value, old.raw);
  }

  // For an array that only this operation updates, and that held `seen`. Once the NaN that the instructions
  // would leave is gone it cannot come back, so there is no need to wait for their result.
  using reads_first = void;
  using overwrites_identity = void;

  template <class Call>
  ATOMSMITH_INLINE static void run_owned(void* address, typename Call::bits value, typename Call::bits seen) {
    using numeric = number<typename Call::format::element>;
    if (numeric{value}.is_nan() || Call::math::apply(seen, value) == seen) return;
    if (numeric{seen}.is_nan() && numeric{seen}.has_sign() != (Wanted == extreme::greatest)) {
      Loop::template run_from<Call>(address, value, seen);
    } else if (numeric{value}.has_sign()) {
      issue<IfNegative, Call::in_scope, Call::in_order, false>(address, value);
    } else {
      issue<IfPositive, Call::in_scope, Call::in_order, false>(address, value);
    }
  }
};

// Keeps NaN. Only for operands of one sign is there an instruction that leaves every stored NaN alone.
template <extreme Wanted, class Instruction, class Loop>
struct integer_order_keeping_nan {
  static constexpr bool whole = true;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using numeric = number<typename Call::format::element>;
    constexpr bool served_sign = Wanted == extreme::least;
    const numeric offer = numeric{value}.is_nan() ? numeric::outermost_nan(served_sign) : numeric{value};
    if (offer.has_sign() == served_sign) {
      const numeric old{issue<Instruction, Call::in_scope, Call::in_order, true>(address, offer.raw)};
      if (old.is_nan() || old.has_sign() == served_sign) return old.raw;
    }
    return Loop::template run<Call>(address, value);
  }
};

}  // namespace atomsmith::detail
