// The lanes of an NVIDIA warp. Every lane of `among` must make the same call. A constant mask is fastest:
// ptxas checks any other before the calls of each basic block.
#pragma once

#include "../traits.hpp"

namespace atomsmith::detail::lanes {

using mask = unsigned;
inline constexpr int width = 32;

ATOMSMITH_INLINE int self() {
  int lane = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

ATOMSMITH_INLINE mask active() { return __activemask(); }
ATOMSMITH_INLINE mask ballot(mask among, bool vote) { return __ballot_sync(among, vote); }
ATOMSMITH_INLINE bool any(mask among, bool vote) { return __any_sync(among, vote) != 0; }
ATOMSMITH_INLINE unsigned read(mask among, unsigned value, int lane) {
  return __shfl_sync(among, value, lane);
}

ATOMSMITH_INLINE unsigned read_below(mask among, unsigned value, int distance) {
  return __shfl_up_sync(among, value, static_cast<unsigned>(distance));
}

// In assembly, since the optimiser would work out the sign twice.
ATOMSMITH_INLINE mask with_same_sign(mask among, int value) {
  mask same = 0;
  asm volatile(
      "{ .reg .pred negative; setp.lt.s32 negative, %1, 0; vote.sync.ballot.b32 %0, negative, %2;"
      " @!negative not.b32 %0, %0; }"
      : "=r"(same)
      : "r"(value), "r"(among));
  return same;
}

// In assembly, since the optimiser makes `?:` a branch, with the shuffles that follow in both of its arms.
ATOMSMITH_INLINE unsigned choose(bool first, unsigned one, unsigned other) {
  unsigned chosen = 0;
  asm("{ .reg .pred first; setp.ne.u32 first, %3, 0; selp.b32 %0, %1, %2, first; }"
      : "=r"(chosen)
      : "r"(one), "r"(other), "r"(unsigned{first}));
  return chosen;
}

// The one call here that orders memory.
ATOMSMITH_INLINE void barrier(mask among) { __syncwarp(among); }

ATOMSMITH_INLINE int count(mask set) { return __popc(set); }
ATOMSMITH_INLINE int lowest(mask set) { return __ffs(static_cast<int>(set)) - 1; }
ATOMSMITH_INLINE int highest(mask set) { return width - 1 - __clz(static_cast<int>(set)); }

}  // namespace atomsmith::detail::lanes
