// The lanes of an AMD wave, which run in lock step.
#pragma once

#include "../traits.hpp"

#if !defined(__GFX9__) && !__has_builtin(__builtin_amdgcn_ballot_w32)
#error "atomsmith: on this GPU a shuffle reaches only 32 lanes, so build without -mwavefrontsize64"
#endif

namespace atomsmith::detail::lanes {

// 64 bits at either width, as HIP's own masks are, so that the host pass and every GPU agree on the type.
using mask = unsigned long long;

#ifdef __GFX9__
inline constexpr int width = 64;
ATOMSMITH_INLINE mask ballot(mask among, bool vote) { return __builtin_amdgcn_ballot_w64(vote) & among; }
ATOMSMITH_INLINE int self() {
  return static_cast<int>(__builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0)));
}
#else
inline constexpr int width = 32;
ATOMSMITH_INLINE mask ballot(mask among, bool vote) { return __builtin_amdgcn_ballot_w32(vote) & among; }
ATOMSMITH_INLINE int self() { return static_cast<int>(__builtin_amdgcn_mbcnt_lo(~0U, 0)); }
#endif

ATOMSMITH_INLINE mask active() { return ballot(~mask{0}, true); }
ATOMSMITH_INLINE bool any(mask among, bool vote) { return ballot(among, vote) != 0; }

ATOMSMITH_INLINE unsigned read(mask /*among*/, unsigned value, int lane) {
  const int source = 4 * (lane & (width - 1));
  return static_cast<unsigned>(__builtin_amdgcn_ds_bpermute(source, static_cast<int>(value)));
}

ATOMSMITH_INLINE unsigned read_below(mask among, unsigned value, int distance) {
  return read(among, value, self() < distance ? self() : self() - distance);
}

ATOMSMITH_INLINE mask with_same_sign(mask among, int value) {
  const mask negative = ballot(among, value < 0);
  return value < 0 ? negative : ~negative;
}

ATOMSMITH_INLINE unsigned choose(bool first, unsigned one, unsigned other) { return first ? one : other; }

// The one call here that orders memory.
ATOMSMITH_INLINE void barrier(mask /*among*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

ATOMSMITH_INLINE int count(mask set) { return __builtin_popcountll(set); }
ATOMSMITH_INLINE int lowest(mask set) { return set == 0 ? -1 : __builtin_ctzll(set); }
ATOMSMITH_INLINE int highest(mask set) { return set == 0 ? -1 : 63 - __builtin_clzll(set); }

}  // namespace atomsmith::detail::lanes
