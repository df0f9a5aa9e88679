// Groups the lanes that share a key, and merges the values within each group.
#pragma once

#include "../peers.hpp"
#include "sum.hpp"

namespace atomsmith::detail::lanes {

// The lanes that share this lane's key.
struct group {
  mask peers;

  ATOMSMITH_INLINE int last() const { return highest(peers); }
  ATOMSMITH_INLINE int previous() const { return highest(peers & below(self())); }
};

// Each lane gets the merge of its group's values up to its own, so the last gets the total.
template <class Math>
ATOMSMITH_INLINE typename Math::bits scan(mask among, group mine, typename Math::bits value) {
  for (int from = mine.previous(); any(among, from >= 0);) {
    const auto earlier = shuffle(among, value, from & (width - 1));
    const int further = shuffle(among, from, from & (width - 1));
    if (from >= 0) {
      value = Math::apply(earlier, value);
      from = further;
    }
  }
  return value;
}

// The merge of all the lanes' values, on the last. They must be neighbours.
template <class Partial>
ATOMSMITH_INLINE typename Partial::bits total(mask among, typename Partial::bits value) {
  using format [[maybe_unused]] = typename Partial::format;
  using merge [[maybe_unused]] = typename Partial::template merging<scope::block>::operation;
#if defined(ATOMSMITH_SM) && ATOMSMITH_SM >= 80
  if constexpr (format::count == 1 && format::bytes == 4 && is_integral<format> &&
                is_one_of<merge, op::add, op::min, op::max, op::bit_and, op::bit_or, op::bit_xor>) {
    const auto typed = static_cast<typename format::cpp>(value);
    return is_same<merge, op::add>       ? __reduce_add_sync(among, value)
           : is_same<merge, op::min>     ? static_cast<unsigned>(__reduce_min_sync(among, typed))
           : is_same<merge, op::max>     ? static_cast<unsigned>(__reduce_max_sync(among, typed))
           : is_same<merge, op::bit_and> ? __reduce_and_sync(among, value)
           : is_same<merge, op::bit_or>  ? __reduce_or_sync(among, value)
                                         : __reduce_xor_sync(among, value);
  } else
#endif
  {
    return scan_runs<Partial>(among, among & among << 1, value);
  }
}

// What comparing each key with its neighbour's shows. It may miss a repeat, which costs only time.
struct neighbours {
  mask repeated = 0;
  bool only_in_runs = true;

  ATOMSMITH_INLINE neighbours(mask among, address_bits key) {
    const auto low = static_cast<unsigned>(key);
    const auto high = static_cast<unsigned>(key >> 32);
    const unsigned before = read_below(among, low, 1);
    const mask followers = among & among << 1;
    const mask not_rising = ballot(among, low <= before) & followers;
    const bool unbroken = (among & ~followers & (among - 1)) == 0;
    if (not_rising == 0 && unbroken) return;
    const bool same_high = read_below(among, high, 1) == high;
    repeated = ballot(among, low == before && same_high) & followers;
    // Keys that rise or fall can only repeat in runs, and long runs leave little else to find.
    const bool in_order = not_rising == repeated || not_rising == followers;
    only_in_runs = (in_order && unbroken) || count(repeated) > width * 3 / 4;
  }

  ATOMSMITH_INLINE group find_group(mask among, address_bits key) const {
    if (!only_in_runs) return {peers(among, key)};
    const mask up_to_self = below(self()) | only(self());
    const mask later_starts = ~repeated & ~up_to_self;
    return {((later_starts & (mask{0} - later_starts)) - 1) & ~below(highest(~repeated & up_to_self))};
  }

  // Where a whole warp is runs of one power-of-two length, that length. Otherwise 1.
  ATOMSMITH_INLINE int common_run_length() const {
    const mask starts = ~repeated & all;
    if (starts == 1) return width;
    const int length = lowest(starts & ~mask{1});
    return (length & (length - 1)) == 0 && ((starts << length | 1) & all) == starts ? length : 1;
  }
};

// Merges the values of each key. Says whether this lane is left holding a value.
template <class Partial>
ATOMSMITH_INLINE bool merge_groups(mask among, address_bits key, neighbours near,
                                   typename Partial::bits& value) {
  if (!near.only_in_runs) {
    const group mine{peers(among, key)};
    value = scan<Partial>(among, mine, value);
    return mine.peers >> self() == 1;
  }
  if (near.repeated == 0) return true;
  const bool one_run = is_integral<typename Partial::format> && near.repeated == (among & (among - 1));
  value = one_run ? total<Partial>(among, value) : scan_runs<Partial>(among, near.repeated, value);
  return ends_run(near.repeated);
}

}  // namespace atomsmith::detail::lanes
