// Sums arrays over long runs of lanes, and leaves neighbouring lanes with neighbouring components.
#pragma once

#include "../transpose.hpp"
#include "groups.hpp"

namespace atomsmith::detail::lanes {

inline constexpr int shortest_folded_run = 8;

// For runs of one power-of-two length. At each step two lanes trade halves of what they hold, so the total
// takes about N shuffles where a scan takes N at every step. Here values[i] is component lane % Distance + i
// * Distance.
template <class Call, int Distance = 1, class Values>
ATOMSMITH_INLINE void update_folded(int run_length, void* object, const Values& values) {
  using math = arithmetic<typename Call::format::element, typename Call::operation::merge>;
  constexpr size_type held = Values::size();
  if constexpr (Distance >= shortest_folded_run) {
    if (Distance == width || Distance == run_length) {
      ATOMSMITH_UNROLL
      for (size_type i = 0; i < held; ++i) {
        const size_type component = static_cast<size_type>(self() & (Distance - 1)) + i * Distance;
        if (component < Call::format::count) update_component<Call>(object, component, values[i]);
      }
      return;
    }
  }
  if constexpr (Distance < width) {
    const bool upper = (self() & Distance) != 0;
    array<typename math::bits, (held + 1) / 2> halves{};
    ATOMSMITH_UNROLL
    for (size_type i = 0; i < halves.size(); ++i) {
      auto kept = values[2 * i];
      auto given = values[2 * i + 1 < held ? 2 * i + 1 : 2 * i];
      swap_if(upper, kept, given);
      halves[i] = math::apply(kept, shuffle(all, given, self() ^ Distance));
    }
    update_folded<Call, Distance * 2>(run_length, object, halves);
  }
}

}  // namespace atomsmith::detail::lanes
