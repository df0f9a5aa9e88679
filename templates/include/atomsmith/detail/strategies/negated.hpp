// Subtraction, as addition of the negation.
#pragma once

#include "../call.hpp"

namespace atomsmith::detail {

template <class Add>
struct negated {
  static constexpr bool whole = Add::whole;

  struct negation {
    template <class Number>
    ATOMSMITH_INLINE static Number call(Number value) {
      return -value;
    }
  };

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return Add::template run<typename Call::template doing<op::add>>(
        address, for_each_number<typename Call::format, negation>(value));
  }
};

}  // namespace atomsmith::detail
