// One update for each address in a warp.
#pragma once

#include "fold.hpp"

namespace atomsmith::detail::lanes {

// Narrow integers stay as they are: they wrap to the same result, and shuffle in fewer words.
template <class Format, class Op, class T>
using warp_partial =
    partial<Format, Op, T, conditional<Format::meaning == kind::floating, sum_format<Format, Op>, Format>>;

template <class Call>
inline constexpr bool trades_components =
    Call::may_skip && is_divisible<typename Call::format, typename Call::operation> &&
    Call::format::element::bytes % 4 == 0 && Call::format::count <= 32;

template <class Call, class Partial, bool WholeWarp>
ATOMSMITH_INLINE void store_combined(mask among, void* address, typename Call::bits value) {
  constexpr bool trades = WholeWarp && trades_components<Call>;
  if constexpr (trades) {
    if (!any(all, shuffle(all, bits_of(address), 0) != bits_of(address)))
      return update_folded<Call>(width, address, value);
  }
  const neighbours near(among, bits_of(address));
  if constexpr (trades) {
    const int run_length = near.only_in_runs && near.repeated != 0 ? near.common_run_length() : 1;
    if (run_length >= shortest_folded_run) return update_folded<Call>(run_length, address, value);
  }
  auto sum = Partial::of(value);
  const bool holds = merge_groups<Partial>(among, bits_of(address), near, sum);
  value = Partial::as_operand(sum);
  if constexpr (trades &&
                is_same<typename lowering<typename Call::format, typename Call::operation>::type, split>) {
    update_transposed<Call>(ballot(all, holds), address, value);
  } else if (holds) {
    run_aligned_or_split<Call>(address, value);
  }
}

// The last lane of a group acts for it. Each lane's old value is what the lanes before it would have left.
template <class Call, class Partial>
ATOMSMITH_INLINE typename Call::bits fetch_combined(mask among, void* address, typename Call::bits value) {
  const neighbours near(among, bits_of(address));
  const group mine = near.find_group(among, bits_of(address));
  const auto sum = near.only_in_runs ? scan_runs<Partial>(among, near.repeated, Partial::of(value))
                                     : scan<Partial>(among, mine, Partial::of(value));
  typename Call::bits old{};
  if (mine.last() == self()) old = run_aligned_or_split<Call>(address, Partial::as_operand(sum));
  if (near.only_in_runs && near.repeated == 0) return old;
  old = shuffle(among, old, mine.last());
  const bool first = mine.previous() < 0;
  const auto before = shuffle(among, sum, first ? self() : mine.previous());
  return first ? old : Partial::after(old, before);
}

template <class Call, class Partial, bool Returns, bool WholeWarp>
ATOMSMITH_INLINE typename Call::bits combine_among(mask among, void* address, typename Call::bits value) {
  barrier(among);
  typename Call::bits old{};
  if constexpr (Returns) {
    old = fetch_combined<Call, Partial>(among, address, value);
  } else {
    store_combined<Call, Partial, WholeWarp>(among, address, value);
  }
  // Whatever the order: a lane's next access must not overtake the update that another makes for it.
  barrier(among);
  return old;
}

// In shared memory, only long runs repay the shuffles. Addresses there differ in their low bits.
ATOMSMITH_INLINE bool lacks_long_runs(void* address) {
  return active() == all && count(repeats(all, static_cast<unsigned>(bits_of(address)))) < width / 2;
}

template <class Op, scope S, order O, bool Returns, class T>
ATOMSMITH_INLINE typename format_of<T>::bits combine(mask given, void* address,
                                                     typename format_of<T>::bits value) {
  using format = format_of<T>;
  using own_call = call_on<T, Op, S, O, Returns>;
  constexpr order delegated =
      Returns || delegated_order<O> != order::acq_rel ? delegated_order<O> : order::release;
  using shared_call = call_on<T, Op, S, delegated, Returns>;
  using sums = warp_partial<format, Op, seen_as<T, Op>>;

  // Shared memory settles 32-bit integer conflicts faster than lanes can find them.
  constexpr bool fast_in_shared = is_integral<format> && format::element::bytes == 4 &&
                                  Op::family == op_family::stock && !is_same<Op, op::mul>;
  if (is_local(address) || (given != all && !contains(given, self())) ||
      (is_shared(address) && (fast_in_shared || lacks_long_runs(address)))) {
    return dispatch<own_call, false>(address, value);
  }

  begin_operation<own_call::in_scope, O>();
  // A constant mask spares the checks that ptxas puts before the shuffles of each basic block.
  if (active() == all) return combine_among<shared_call, sums, Returns, true>(all, address, value);
  return combine_among<shared_call, sums, Returns, false>(assemble(), address, value);
}

ATOMSMITH_CALLS_USER_CODE
template <class Op, scope S, order O, bool Returns, class T>
ATOMSMITH_INLINE value_of<T> update([[maybe_unused]] mask given, T* object, const operand_of<T, Op>& value) {
  if constexpr (width > 1 && can_combine<Op> && is_callable<T, Op, S, O, Returns>()) {
    return cast_bits<value_of<T>>(
        combine<Op, S, O, Returns, T>(given, address_of(object), operand_bits<T, Op>(value)));
  } else {
    return detail::update<Op, S, O, Returns>(object, value);
  }
}

}  // namespace atomsmith::detail::lanes
