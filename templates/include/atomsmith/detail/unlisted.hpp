// Stands in for host/system.hpp on a kind of GPU that the spec does not list. Such a pass only has to parse.
#pragma once

#include "strategies/unsupported.hpp"

namespace atomsmith::detail {

template <scope S, order O>
ATOMSMITH_INLINE void hardware_fence() {
  unlisted_target::fail();
}
struct pacer {
  ATOMSMITH_INLINE static bool wait_after_failure() { return false; }
};
ATOMSMITH_INLINE void wait_a_while(int /*polls*/) {}
ATOMSMITH_INLINE void prefetch(const void* /*address*/) {}
ATOMSMITH_INLINE void stop(const char* /*message*/) { unlisted_target::fail(); }

}  // namespace atomsmith::detail
