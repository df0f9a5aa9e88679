// The steps of combining, for code that needs them apart. Every lane of `mask` must make the same call.
#pragma once

#include "../detail/warp/combine.hpp"

namespace atomsmith::warp {

using lane_mask = detail::lanes::mask;

ATOMSMITH_INLINE lane_mask active() { return detail::lanes::assemble(); }

// The value that another lane holds.
template <class T>
ATOMSMITH_INLINE T shuffle(lane_mask mask, const T& value, int lane) {
  return detail::lanes::shuffle(mask, value, lane);
}

// The lanes of `mask` that pass the same address.
ATOMSMITH_INLINE lane_mask peers(lane_mask mask, const volatile void* address) {
  return detail::lanes::peers(mask, detail::bits_of(address));
}

// Merges the values of each group of peers. True on the one lane whose value is now the total.
template <class Op, class T>
ATOMSMITH_INLINE bool reduce(Op /*operation*/, lane_mask mask, lane_mask peers, T& value) {
  static_assert(detail::can_combine<Op>, "atomsmith: reduce needs an associative and commutative operation");
  using format = detail::format_of<T>;
  using sums = detail::lanes::warp_partial<format, Op, detail::seen_as<T, Op>>;
  const detail::lanes::group mine{peers};
  const auto own = sums::of(detail::cast_bits<typename format::bits>(value));
  const auto total = sums::as_operand(detail::lanes::scan<sums>(mask, mine, own));
  if (mine.last() != detail::lanes::self()) return false;
  detail::copy_bytes<sizeof(T)>(&value, &total);
  return true;
}

}  // namespace atomsmith::warp
