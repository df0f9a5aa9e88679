// Two updates from each lane. Neighbouring lanes trade one, so that a lane's two go out in one instruction,
// where addresses that are close share a memory transaction.
#pragma once

#include "combine.hpp"

namespace atomsmith::detail::lanes {

template <class Partial>
struct two_partials : Partial {
  using format = vector_of<typename Partial::format, 2>;
  using bits = array<typename Partial::bits, 2>;

  ATOMSMITH_INLINE static bits apply(const bits& a, const bits& b) {
    return {{Partial::apply(a[0], b[0]), Partial::apply(a[1], b[1])}};
  }
};

// Whether all the warp's addresses are global, and differ only in their low halves.
ATOMSMITH_INLINE bool share_high_half(void* first, void* second) {
  const unsigned high = read(all, static_cast<unsigned>(bits_of(first) >> 32), 0);
  const bool fits = bits_of(first) >> 32 == high && bits_of(second) >> 32 == high;
  return !any(all, !fits || !is_global(first) || !is_global(second));
}

// Lanes that agree in both addresses are merged first.
template <class Call, class Partial, class Bits = typename Call::bits>
ATOMSMITH_INLINE void store_traded(void* first, const Bits& first_value, void* second,
                                   const Bits& second_value) {
  const auto first_low = static_cast<unsigned>(bits_of(first));
  const auto second_low = static_cast<unsigned>(bits_of(second));
  const address_bits key = address_bits{second_low} << 32 | first_low;
  typename two_partials<Partial>::bits sums{{Partial::of(first_value), Partial::of(second_value)}};
  barrier(all);
  const mask holders = ballot(all, merge_groups<two_partials<Partial>>(all, key, neighbours(all, key), sums));

  const auto lows = trade(first_low, second_low);
  const auto values = trade(Partial::as_operand(sums[0]), Partial::as_operand(sums[1]));
  ATOMSMITH_UNROLL
  for (unsigned turn = 0; turn < 2; ++turn) {
    // Reached from this lane's own pointer, so that the compiler still knows the address space.
    void* const address = offset(first, difference_type{lows[turn]} - difference_type{first_low});
    if (contains(holders >> turn, self() & ~1)) run_aligned_or_split<Call>(address, values[turn]);
  }
  barrier(all);
}

ATOMSMITH_CALLS_USER_CODE
template <class Op, scope S, class T>
ATOMSMITH_INLINE void update_pair(T* first, const operand_of<T, Op>& first_value, T* second,
                                  const operand_of<T, Op>& second_value) {
  constexpr size_type sector_bytes = 32;
  if constexpr (width > 1 && can_combine<Op> && 2 * sizeof(T) <= sector_bytes &&
                is_callable<T, Op, S, order::relaxed, false>()) {
    if (active() == all && share_high_half(address_of(first), address_of(second))) {
      return store_traded<call_on<T, Op, S, order::relaxed, false>,
                          warp_partial<format_of<T>, Op, seen_as<T, Op>>>(
          address_of(first), operand_bits<T, Op>(first_value), address_of(second),
          operand_bits<T, Op>(second_value));
    }
  }
  update<Op, S, order::relaxed, false>(all, first, first_value);
  update<Op, S, order::relaxed, false>(all, second, second_value);
}

}  // namespace atomsmith::detail::lanes
