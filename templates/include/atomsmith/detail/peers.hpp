// Finds the lanes of a warp that hold the same address, and moves values between lanes.
#pragma once

#include "../array.hpp"
#include "platform.hpp"

namespace atomsmith::detail::lanes {

inline constexpr mask all = ~mask{0} >> (8 * sizeof(mask) - width);

ATOMSMITH_INLINE mask only(int lane) { return mask{1} << lane; }
ATOMSMITH_INLINE mask below(int lane) { return only(lane) - 1; }
ATOMSMITH_INLINE bool contains(mask set, int lane) { return (set & only(lane)) != 0; }

// Whether the whole warp is here, and every lane's address is global.
ATOMSMITH_INLINE bool all_in_global(void* address) {
  return is_global(address) && active() == all && !any(all, !is_global(address));
}

// Passes a value through `move`, 32 bits at a time.
template <class T, class Move>
ATOMSMITH_INLINE T by_words(const T& value, const Move& move) {
  if constexpr (sizeof(T) < 4 && is_word_size<sizeof(T)>) {
    return cast_bits<T>(static_cast<word<sizeof(T)>>(move(cast_bits<word<sizeof(T)>>(value))));
  } else {
    array<unsigned, (sizeof(T) + 3) / 4> words{};
    copy_bytes<sizeof(T)>(&words, &value);
    ATOMSMITH_UNROLL
    for (unsigned& part : words) part = move(part);
    uninitialised<T> result;
    copy_bytes<sizeof(T)>(&result, &words);
    return result.value;
  }
}

// Word by word, which keeps a choice between structs out of local memory.
template <class T>
ATOMSMITH_INLINE void swap_if(bool condition, T& a, T& b) {
  array<unsigned, (sizeof(T) + 3) / 4> first{};
  auto second = first;
  copy_bytes<sizeof(T)>(&first, &a);
  copy_bytes<sizeof(T)>(&second, &b);
  ATOMSMITH_UNROLL
  for (size_type i = 0; i < first.size(); ++i) {
    const unsigned before = first[i];
    first[i] = choose(condition, second[i], before);
    second[i] = choose(condition, before, second[i]);
  }
  copy_bytes<sizeof(T)>(&a, &first);
  copy_bytes<sizeof(T)>(&b, &second);
}

// The value that another lane holds.
template <class T>
ATOMSMITH_INLINE T shuffle(mask among, const T& value, int lane) {
  return by_words(value, [=](unsigned part) { return read(among, part, lane); });
}

template <class T>
ATOMSMITH_INLINE T shuffle_from_below(mask among, const T& value, int distance) {
  return by_words(value, [=](unsigned part) { return read_below(among, part, distance); });
}

// The active lanes, as a mask to pass to the calls below. Two groups of one warp can meet in the same
// function. ptxas 13.0 takes what `active` gave to be the same in all lanes that run together, and checks one
// group's mask for both, so that a group goes on without some of its lanes. After a shuffle it checks each
// lane's own.
ATOMSMITH_INLINE mask assemble() {
  const mask present = active();
  return shuffle(present, present, self());
}

// The lanes whose key equals that of the lane below. In rows, that is `stride` lanes below.
template <class Key>
ATOMSMITH_INLINE mask repeats(mask among, Key key, int stride = 1) {
  return ballot(among, shuffle_from_below(among, key, stride) == key) & among << stride;
}

ATOMSMITH_INLINE bool ends_run(mask repeated, int stride = 1) {
  return !contains(repeated >> stride, self());
}

// Each lane gets the merge of its run's values up to its own, so the last gets the total.
template <class Math>
ATOMSMITH_INLINE typename Math::bits scan_runs(mask among, mask repeated, typename Math::bits value,
                                               int stride = 1) {
  mask reaching = repeated;  // the lanes whose run goes at least `distance` back
  ATOMSMITH_UNROLL
  for (int step = 1; step < width; step *= 2) {
    if (reaching == 0) break;
    const int distance = step * stride;
    const auto earlier = shuffle_from_below(among, value, distance);
    if (contains(reaching, self())) value = Math::apply(earlier, value);
    reaching &= reaching << distance;
  }
  return value;
}

// Merges runs of one key. Says whether this lane is left holding a value.
template <class Math, class Key>
ATOMSMITH_INLINE bool merge_runs(mask among, Key key, typename Math::bits& value, int stride = 1) {
  const mask repeated = repeats(among, key, stride);
  value = scan_runs<Math>(among, repeated, value, stride);
  return ends_run(repeated, stride);
}

// All the lanes that hold this lane's key. A vote on each bit of a hash takes a fraction of the time of
// NVIDIA's match instruction, and AMD has none. Comparing with one candidate then makes it exact.
ATOMSMITH_INLINE mask peers(mask among, address_bits key) {
  constexpr int hash_bits = 7;
  const unsigned hash = static_cast<unsigned>(key) * golden_multiplier;
  mask candidates = among;
  ATOMSMITH_UNROLL
  for (int bit = 0; bit < hash_bits; ++bit)
    candidates &= with_same_sign(among, static_cast<int>(hash << bit));
  while (true) {
    const bool same = shuffle(among, key, highest(candidates)) == key;
    const mask agreeing = ballot(among, same);
    candidates &= same ? agreeing : ~agreeing;
    if (!any(among, !same && candidates != only(self()))) return candidates;
  }
}

}  // namespace atomsmith::detail::lanes
