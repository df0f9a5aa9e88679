// A 128-bit add as two 64-bit adds. The sum is right once all are in, but a reader may see half of one.
#pragma once

#include "native.hpp"

namespace atomsmith::detail {

template <class Add>
struct carry_add {
  static constexpr bool whole = false;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    static_assert(!Call::returns);
    const auto halves = cast_bits<array<word<8>, 2>>(value);
    word<8> low = 0;
    if (!Call::may_skip || halves[0] != 0)
      low = issue<Add, Call::in_scope, Call::in_order, true>(address, halves[0]);
    const word<8> high = halves[1] + (low + halves[0] < low ? 1 : 0);
    if (!Call::may_skip || high != 0)
      issue<Add, Call::in_scope, Call::in_order, false>(offset(address, 8), high);
    return {};
  }
};

}  // namespace atomsmith::detail
