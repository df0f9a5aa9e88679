// Finds the lanes of a warp that hold the same address, and moves values between lanes.
#pragma once

#include "../array.hpp"
#include "platform.hpp"

namespace atomsmith::detail::lanes {

ATOMSMITH_INLINE mask only(int lane) { return mask{1} << lane; }
ATOMSMITH_INLINE mask below(int lane) { return only(lane) - 1; }
ATOMSMITH_INLINE bool contains(mask set, int lane) { return (set >> lane & 1) != 0; }

// The value that another lane holds.
template <class T>
ATOMSMITH_INLINE T shuffle(mask among, const T& value, int lane) {
  array<unsigned, (sizeof(T) + 3) / 4> words{};
  copy_bytes(&words, &value, sizeof(T));
  ATOMSMITH_UNROLL
  for (unsigned& part : words) part = read(among, part, lane);
  uninitialised<T> result;
  copy_bytes(&result, &words, sizeof(T));
  return result.value;
}

// The lanes whose key equals that of the lane just below.
template <class Key>
ATOMSMITH_INLINE mask repeats(mask among, Key key) {
  const int previous = (self() - 1) & (width - 1);
  return ballot(among, shuffle(among, key, previous) == key) & among << 1;
}

// This lane's run of neighbouring lanes, given `repeats`.
ATOMSMITH_INLINE mask run_of(mask repeated) {
  const mask up_to_self = below(self()) | only(self());
  const mask later_starts = ~repeated & ~up_to_self;
  const mask before_next_start = (later_starts & (mask{0} - later_starts)) - 1;
  return before_next_start & ~below(highest(~repeated & up_to_self));
}

// All the lanes that hold this lane's key. A vote on each bit of a hash takes a fraction of the time of
// NVIDIA's match instruction, and AMD has none. Comparing with the first candidate then makes it exact.
ATOMSMITH_INLINE mask peers(mask among, address_bits key) {
  constexpr int hash_bits = 9;
  const unsigned hash = static_cast<unsigned>(key) * 0x9e3779b1U;
  mask candidates = among;
  ATOMSMITH_UNROLL
  for (int bit = 31; bit > 31 - hash_bits; --bit) {
    const bool set = (hash >> bit & 1) != 0;
    candidates &= ballot(among, set) ^ (set ? mask{0} : ~mask{0});
  }
  while (true) {
    const bool same = shuffle(among, key, lowest(candidates)) == key;
    const mask agreeing = ballot(among, same);
    candidates &= same ? agreeing : ~agreeing;
    if (agreeing == among) return candidates;
  }
}

}  // namespace atomsmith::detail::lanes
