// For updates that seldom change anything, but must write all the same. An or of zero is a write that
// cannot fail, where a compare-and-swap can lose to a stream of other updates.
#pragma once

#include "native.hpp"
#include "slot.hpp"

namespace atomsmith::detail {

template <class Or, class Loop>
struct probed {
  static constexpr bool whole = true;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    if constexpr (Call::may_skip) {
      return Loop::template run<Call>(address, value);
    } else {
      using place = slot<unsigned, typename Call::bits>;
      constexpr scope S = place::template write_scope<Call::in_scope>;
      const unsigned seen = issue<Or, S, Call::in_order, true>(place::word_address(address), 0U);
      const auto old = place::extract(seen, place::position(address));
      if (same_bits(Call::math::apply(old, value), old)) return old;
      return Loop::template run_from<Call>(address, value, seen);
    }
  }
};

}  // namespace atomsmith::detail
