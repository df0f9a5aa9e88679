// Picks between two strategies.
#pragma once

#include "../call.hpp"

namespace atomsmith::detail {

template <class Then, class Else>
struct if_global {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return is_global(address) ? Then::template run<Call>(address, value)
                              : Else::template run<Call>(address, value);
  }
};

template <class Then, class Else>
struct if_shared {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return is_shared(address) ? Then::template run<Call>(address, value)
                              : Else::template run<Call>(address, value);
  }
};

// For the shared memory of another block in the cluster. That is rare, so its code is out of line.
template <class Then, class Else>
struct if_remote : Else {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    // Given these two as one condition, nvcc 13.0 loses the shared form of the instruction.
    if (is_global(address)) return Else::template run<Call>(address, value);
    if (is_shared(address)) return Else::template run<Call>(address, value);
    return run_remotely<Call>(address, value);
  }

 private:
  template <class Call>
  ATOMSMITH_OUTLINE static typename Call::bits run_remotely(void* address, typename Call::bits value) {
    return Then::template run<Call>(address, value);
  }
};

template <class Then, class Else>
struct if_result_used {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return conditional<Call::returns, Then, Else>::template run<Call>(address, value);
  }
};

}  // namespace atomsmith::detail
