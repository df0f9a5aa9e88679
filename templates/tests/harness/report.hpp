// Hands a row's failures to Catch2, which must hear of them on the thread that runs the case.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "script.hpp"

namespace atomsmith_test {

inline void report(const Failures& failures) {
  constexpr std::size_t most_shown = 4;
  for (std::size_t i = 0; i < failures.size() && i < most_shown; ++i) UNSCOPED_INFO(failures[i]);
  CHECK(failures.size() == 0);
}

}  // namespace atomsmith_test
