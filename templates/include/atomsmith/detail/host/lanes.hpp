// A CPU thread is a warp of one lane.
#pragma once

#include "../traits.hpp"

namespace atomsmith::detail::lanes {

#ifdef __HIP__
using mask = unsigned long long;  // as in the device pass, so that a kernel may take one
#else
using mask = unsigned;
#endif
inline constexpr int width = 1;

ATOMSMITH_INLINE int self() { return 0; }
ATOMSMITH_INLINE mask active() { return 1; }
ATOMSMITH_INLINE mask ballot(mask /*among*/, bool vote) { return vote ? 1 : 0; }
ATOMSMITH_INLINE bool any(mask /*among*/, bool vote) { return vote; }
ATOMSMITH_INLINE unsigned read(mask /*among*/, unsigned value, int /*lane*/) { return value; }
ATOMSMITH_INLINE unsigned read_below(mask /*among*/, unsigned value, int /*distance*/) { return value; }
ATOMSMITH_INLINE mask with_same_sign(mask /*among*/, int /*value*/) { return 1; }
ATOMSMITH_INLINE unsigned choose(bool first, unsigned one, unsigned other) { return first ? one : other; }
ATOMSMITH_INLINE void barrier(mask /*among*/) {}
ATOMSMITH_INLINE int count(mask set) { return static_cast<int>(set & 1); }
ATOMSMITH_INLINE int lowest(mask set) { return count(set) - 1; }
ATOMSMITH_INLINE int highest(mask set) { return count(set) - 1; }

}  // namespace atomsmith::detail::lanes
