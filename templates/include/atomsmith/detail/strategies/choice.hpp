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

template <class Then, class Else>
struct if_result_used {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return conditional<Call::returns, Then, Else>::template run<Call>(address, value);
  }
};

}  // namespace atomsmith::detail
