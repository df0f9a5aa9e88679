// For min, max, and and or, which soon stop changing anything: a load costs less than an atomic.
#pragma once

#include "../call.hpp"
#include "../peers.hpp"

namespace atomsmith::detail {

template <class Loop, class Update>
struct unless_settled : Update {
  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    if constexpr (Call::may_skip) {
      // One of a flag's two values changes nothing, whatever is stored.
      if (Call::format::meaning == kind::boolean && same_bits(value, Call::math::identity())) return value;
      const auto seen = Loop::template peek<Call::in_scope, typename Call::bits>(address);
      if (same_bits(Call::math::apply(seen, value), seen)) return seen;
      // Where no lane's offer loses the table is fresh, and neighbours on one address would each write.
      const bool together = lanes::width > 1 && lanes::all_in_global(address);
      if (!together || lanes::merge_runs<typename Call::math>(lanes::all, bits_of(address), value)) {
        Update::template run<Call>(address, value);
      }
      // A lane's next access must not overtake the update that another makes for it.
      if (together) lanes::barrier(lanes::all);
      return seen;
    } else {
      return Update::template run<Call>(address, value);
    }
  }
};

}  // namespace atomsmith::detail
