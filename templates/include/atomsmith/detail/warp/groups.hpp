// Groups the lanes that share a key, and merges the values within each group.
#pragma once

#include "../peers.hpp"
#include "sum.hpp"

namespace atomsmith::detail::lanes {

inline constexpr mask all = ~mask{0} >> (8 * sizeof(mask) - width);

struct group {
  mask peers;
  bool in_runs;  // every group is a run of neighbouring lanes

  ATOMSMITH_INLINE int last() const { return highest(peers); }
  ATOMSMITH_INLINE int previous() const { return highest(peers & below(self())); }
};

// What comparing each key with its neighbour's shows, at the cost of one shuffle.
struct neighbours {
  mask repeated;
  bool ascending;

  ATOMSMITH_INLINE neighbours(mask among, address_bits key) {
    const address_bits before = shuffle(among, key, (self() - 1) & (width - 1));
    const bool follows = contains(among << 1, self());
    repeated = ballot(among, follows && before == key);
    ascending = !any(among, follows ? before > key : self() != lowest(among));
  }

  ATOMSMITH_INLINE bool all_differ() const { return ascending && repeated == 0; }

  // Keys that ascend can only repeat in runs. So can most of a warp that has long runs.
  ATOMSMITH_INLINE group find_group(mask among, address_bits key) const {
    const bool in_runs = ascending || count(repeated) > width * 3 / 4;
    return {in_runs ? run_of(repeated) : peers(among, key), in_runs};
  }

  // Where a whole warp is runs of one power-of-two length, that length. Otherwise 1.
  ATOMSMITH_INLINE int common_run_length() const {
    const mask starts = ~repeated & all;
    if (starts == 1) return width;
    const int length = lowest(starts & ~mask{1});
    return (length & (length - 1)) == 0 && ((starts << length | 1) & all) == starts ? length : 1;
  }
};

// Each lane gets the merge of its group's values up to its own, so the last gets the total.
template <class Math>
ATOMSMITH_INLINE typename Math::bits scan(mask among, group mine, typename Math::bits value) {
  int from = mine.previous();
  for (int distance = 2; any(among, from >= 0); distance *= 2) {
    const int source = from >= 0 ? from : self();
    const auto earlier = shuffle(among, value, source);
    if (from >= 0) value = Math::apply(earlier, value);
    if (mine.in_runs) {
      from = self() - distance >= lowest(mine.peers) ? self() - distance : -1;
    } else {
      from = shuffle(among, from, source);
    }
  }
  return value;
}

// The total of each group, on its last lane.
template <class Partial>
ATOMSMITH_INLINE typename Partial::bits total(mask among, group mine, typename Partial::bits value) {
#if defined(ATOMSMITH_SM) && ATOMSMITH_SM >= 80
  using format = typename Partial::format;
  using merge = typename Partial::template merging<scope::block>::operation;
  if constexpr (format::count == 1 && format::bytes == 4 && is_integral<format> &&
                is_one_of<merge, op::add, op::min, op::max, op::bit_and, op::bit_or, op::bit_xor>) {
    if (mine.peers == among) {
      const auto typed = static_cast<typename format::cpp>(value);
      return is_same<merge, op::add>       ? __reduce_add_sync(among, value)
             : is_same<merge, op::min>     ? static_cast<unsigned>(__reduce_min_sync(among, typed))
             : is_same<merge, op::max>     ? static_cast<unsigned>(__reduce_max_sync(among, typed))
             : is_same<merge, op::bit_and> ? __reduce_and_sync(among, value)
             : is_same<merge, op::bit_or>  ? __reduce_or_sync(among, value)
                                           : __reduce_xor_sync(among, value);
    }
  }
#endif
  return scan<Partial>(among, mine, value);
}

// Merges runs of one key. Says whether this lane is left holding a value.
template <class Partial, class Key>
ATOMSMITH_INLINE bool merge_runs(mask among, Key key, typename Partial::bits& value) {
  const mask repeated = repeats(among, key);
  if (repeated == 0) return true;
  const group mine{run_of(repeated), true};
  value = total<Partial>(among, mine, value);
  return mine.last() == self();
}

// Merges all the values of one key. Says whether this lane is left holding a value.
template <class Partial>
ATOMSMITH_INLINE bool merge_groups(mask among, address_bits key, neighbours near,
                                   typename Partial::bits& value) {
  if (near.all_differ()) return true;
  const group mine = near.find_group(among, key);
  value = total<Partial>(among, mine, value);
  return mine.last() == self();
}

}  // namespace atomsmith::detail::lanes
