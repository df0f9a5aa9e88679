// Float min and max by integer instructions. Floats of one sign sort as their bits do, or in reverse.
// Each instruction here either gives the right result or changes nothing, and then the loop takes over.
#pragma once

#include "native.hpp"

namespace atomsmith::detail {

enum class extreme : unsigned char { least, greatest };

// These two order every number rightly. They overwrite a stored NaN of one sign, and leave one of the other:
// positive for the greatest, and negative for the least.
template <class IfPositive, class IfNegative>
struct by_sign {
  template <class Call, bool Returns, class Number>
  ATOMSMITH_INLINE static Number run(void* address, Number offer) {
    return {offer.has_sign()
                ? issue<IfNegative, Call::in_scope, Call::in_order, Returns>(address, offer.raw)
                : issue<IfPositive, Call::in_scope, Call::in_order, Returns>(address, offer.raw)};
  }
};

// Ignores NaN.
template <extreme Wanted, class BySign, class Loop>
struct integer_order {
  static constexpr bool whole = true;
  static constexpr bool overwritten_sign = Wanted == extreme::greatest;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using numeric = number<typename Call::format::element>;
    const bool ignored = numeric{value}.is_nan();
    const numeric offer = ignored ? numeric::outermost_nan(overwritten_sign) : numeric{value};
    const numeric old = BySign::template run<Call, true>(address, offer);
    if (!old.is_nan() || old.has_sign() == overwritten_sign || ignored) return old.raw;
    return Loop::template run_from<Call>(address, value, old.raw);
  }

  // For an array that only this function updates, and that held `seen`. Once the NaN that the instructions
  // would leave is gone it cannot come back, so there is no need to wait for their result.
  using reads_first = void;
  using overwrites_identity = void;

  template <class Call>
  ATOMSMITH_INLINE static void run_owned(void* address, typename Call::bits value, typename Call::bits seen) {
    using numeric = number<typename Call::format::element>;
    if (numeric{value}.is_nan() || Call::math::apply(seen, value) == seen) return;
    if (numeric{seen}.is_nan() && numeric{seen}.has_sign() != overwritten_sign) {
      Loop::template run_from<Call>(address, value, seen);
    } else {
      BySign::template run<Call, false>(address, numeric{value});
    }
  }
};

// Keeps NaN. Only for operands of one sign is there an instruction that leaves every stored NaN alone.
template <extreme Wanted, class Instruction, class BySign, class Loop>
struct integer_order_keeping_nan {
  static constexpr bool whole = true;
  static constexpr bool served_sign = Wanted == extreme::least;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using numeric = number<typename Call::format::element>;
    const numeric offer = offer_of(numeric{value});
    const bool served = offer.has_sign() == served_sign;
    numeric old{};
    if constexpr (Call::may_skip) old.raw = Loop::template peek<Call::in_scope, typename Call::bits>(address);
    if (Call::may_skip && Call::math::apply(old.raw, value) == old.raw) return old.raw;
    if (!Call::may_skip || (served && old.has_sign() == served_sign)) {
      // This zero changes nothing, so it reads the value for the loop, and is the write if none is needed.
      const numeric zero = served_sign ? -numeric::zero() : numeric::zero();
      old.raw =
          issue<Instruction, Call::in_scope, Call::in_order, true>(address, served ? offer.raw : zero.raw);
      if ((served && old.has_sign() == served_sign) || Call::math::apply(old.raw, value) == old.raw)
        return old.raw;
    }
    return Loop::template run_from<Call>(address, value, old.raw);
  }

  // For an array that only this function updates, and that held `seen`. It writes only the NaN that BySign
  // leaves.
  using reads_first = void;
  using overwrites_identity = void;

  template <class Call>
  ATOMSMITH_INLINE static void run_owned(void* address, typename Call::bits value, typename Call::bits seen) {
    using numeric = number<typename Call::format::element>;
    if (Call::math::apply(seen, value) != seen)
      BySign::template run<Call, false>(address, offer_of(numeric{value}));
  }

 private:
  template <class Number>
  ATOMSMITH_INLINE static Number offer_of(Number value) {
    return value.is_nan() ? Number::outermost_nan(served_sign) : value;
  }
};

}  // namespace atomsmith::detail
