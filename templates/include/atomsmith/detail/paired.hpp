// An update to one item of an array whose bounds are known.
#pragma once

#include "dispatch.hpp"

namespace atomsmith::detail {

// Whether an instruction adds two of these at once, where one alone would take a loop.
template <class Format, class Op>
ATOMSMITH_HOST_DEVICE constexpr bool adds_in_pairs() {
  if constexpr (is_same<Op, op::add> && Format::count == 1 && Format::bytes == 2 &&
                Format::meaning == kind::floating) {
    using pair = vector_of<typename Format::element, 2>;
    return !is_one_of<typename lowering<pair, op::add>::type, split, whole_loop<pair>>;
  } else {
    return false;
  }
}

// The neighbour gets -0, which keeps its value, though not the payload of a NaN.
template <class Call>
ATOMSMITH_INLINE void update_within(void* items, [[maybe_unused]] size_type length, size_type index,
                                    typename Call::bits value) {
  using format = typename Call::format;
  void* const address = offset(items, static_cast<difference_type>(index * format::bytes));
  if constexpr (adds_in_pairs<format, typename Call::operation>()) {
    const bool second = bits_of(address) % 4 != 0;
    if ((second ? index - 1 : index + 1) < length) {
      using pair = vector_of<typename format::element, 2>;
      constexpr word<2> negative_zero = 0x8000;
      dispatch<call<pair, op::add, neighbour_scope<Call::in_scope>, Call::in_order, false>, false>(
          offset(address, second ? -2 : 0),
          {{second ? negative_zero : value, second ? value : negative_zero}});
      return;
    }
  }
  dispatch<Call, false>(address, value);
}

}  // namespace atomsmith::detail
