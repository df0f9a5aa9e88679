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

ATOMSMITH_INLINE void spin(int pauses) {
  for (; pauses > 0; --pauses) pause();
}

// Leaves the cache line to the winner, for long enough that it gets many updates in.
class pacer {
 public:
  ATOMSMITH_INLINE bool wait_after_failure() {
    spin(pauses_);
    pauses_ *= pauses_ < 1024 ? 2 : 1;
    return true;
  }

 private:
  int pauses_ = 64;
};

// A GPU may be the writer, and it cannot wake a thread: so poll, at least every quarter of a millisecond.
ATOMSMITH_INLINE void wait_a_while(int polls) {
  constexpr int spins = 8;
  if (polls < spins) {
    spin(2 << polls);
  } else {
    sleep_microseconds(1L << (polls - spins < 8 ? polls - spins : 8));
  }
}

ATOMSMITH_INLINE void stop(const char* message) {
  std::fprintf(stderr, "atomsmith: %s\n", message);
  std::abort();
}

}  // namespace atomsmith::detail
