// The library itself, with the host's warp of one lane replaced by wave.hpp's of WAVE_WIDTH lanes. The two
// headers that it replaces are included first under other names, and `#pragma once` keeps them so.
#pragma once

#include "wave.hpp"

#define lanes one_lane
#include <atomsmith/detail/host/lanes.hpp>
#undef lanes
#define cas_word immediate_cas_word
#include <atomsmith/detail/host/instructions.hpp>
#undef cas_word

namespace atomsmith::detail {

template <size_type Bytes>
struct cas_word : immediate_cas_word<Bytes> {
  template <scope S, order O>
  static word<Bytes> run(void* address, word<Bytes> expected, word<Bytes> desired) {
    wave::before_swap();
    return immediate_cas_word<Bytes>::template run<S, O>(address, expected, desired);
  }
};

namespace lanes {

using mask = word<WAVE_MASK_BYTES>;
inline constexpr int width = WAVE_WIDTH;

inline int self() { return wave::self(); }

// Inlined, so that each call has a place of its own.
__attribute__((always_inline)) inline mask active() { return static_cast<mask>(wave::active()); }

inline mask ballot(mask among, bool vote) {
  const auto& votes = wave::meet(wave::step::ballot, among, vote ? 1 : 0);
  mask set = 0;
  for (int lane = 0; lane < width; ++lane) set |= mask{votes[lane] & 1} << lane;
  return set & among;
}

inline bool any(mask among, bool vote) { return ballot(among, vote) != 0; }

inline unsigned read(mask among, unsigned value, int lane) {
  return wave::meet(wave::step::shuffle, among, value)[lane & (width - 1)];
}

inline unsigned read_below(mask among, unsigned value, int distance) {
  return read(among, value, self() < distance ? self() : self() - distance);
}

inline mask with_same_sign(mask among, int value) {
  const mask negative = ballot(among, value < 0);
  return value < 0 ? negative : ~negative;
}

using one_lane::choose;
inline void barrier(mask among) { wave::meet(wave::step::barrier, among, 0); }
inline int count(mask set) { return __builtin_popcountll(set); }
inline int lowest(mask set) { return __builtin_ffsll(static_cast<long long>(set)) - 1; }
inline int highest(mask set) { return set == 0 ? -1 : 63 - __builtin_clzll(set); }

}  // namespace lanes
}  // namespace atomsmith::detail

#include <atomsmith/compat/code_saturne.hpp>
#include <atomsmith/warp.hpp>
