// Fences, waiting and stopping on CPUs.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "../traits.hpp"

#ifdef ATOMSMITH_GNU_BUILTINS
#include "gnu.hpp"
#else
#include "msvc.hpp"
#endif

namespace atomsmith::detail {

// Leaves the cache line to the winner for a time that doubles with each failure.
ATOMSMITH_INLINE void back_off(int failures, unsigned /*attempt_ticks*/) {
  constexpr int most_doublings = 8;
  for (int left = 2 << (failures < most_doublings ? failures : most_doublings); left > 0; --left) pause();
}

// A GPU may be the writer, and it cannot wake a thread: so poll, at least every quarter of a millisecond.
ATOMSMITH_INLINE void wait_a_while(int polls) {
  constexpr int spins = 8;
  if (polls < spins) {
    back_off(polls, 0);
  } else {
    sleep_microseconds(1L << (polls - spins < 8 ? polls - spins : 8));
  }
}

ATOMSMITH_INLINE void stop(const char* message) {
  std::fprintf(stderr, "atomsmith: %s\n", message);
  std::abort();
}

}  // namespace atomsmith::detail
