// The operations of custom.yaml, in plain arithmetic.
#pragma once

#include <algorithm>
#include <cstdint>

#include "harness/model.hpp"

namespace levels {

// A fragment is one component, with the depth in its low half. Depths are few, so that they tie.
inline model fragment_extreme(extreme which) {
  const auto fragment = [](const draw& d) { return d.random & 0xffffffff'8000000f; };
  return {8, fragment, fragment, [=](word old, word value) {
            const auto rank = [](std::uint64_t bits) { return bits << 32 | bits >> 32; };
            return (rank(old) < rank(value)) == (which == extreme::greatest) ? value : old;
          }};
}

// About half the slots saturate.
inline model saturating_add() {
  const auto term = [](const draw& d) {
    return d.among(60) ? d.random % (2 * 65'535 / std::min<std::uint64_t>(d.crowd + 1, 60)) : 0;
  };
  return {2, term, term, [](word old, word value) { return std::min<word>(old + value, 65'535); }};
}

inline model add_square() {
  model math = integer_add(8);
  math.apply = [](word old, word value) { return old + value * value; };
  return math;
}

}  // namespace levels
