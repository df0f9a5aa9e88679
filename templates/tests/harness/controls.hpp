// What the harness must say about the faulty cells of controls.cpp.
#pragma once

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "script.hpp"

namespace atomsmith_test {

inline constexpr std::array control_verdicts = {"returned", "stored", "guard byte", "no sequence",
                                                "contended"};

inline Type controls() {
  return {"atomsmith_controls",
          Shape::plain,
          {scalar::u32},
          Subnormals::keep,
          std::vector<Row>(1 + control_verdicts.size(), {"add", Operation::add})};
}

inline void check_controls(const std::vector<Failures>& failures) {
  CHECK(failures[0] == Failures{});
  for (std::size_t i = 0; i < control_verdicts.size(); ++i) {
    INFO(control_verdicts[i]);
    REQUIRE_FALSE(failures[i + 1].empty());
    CHECK_THAT(failures[i + 1][0], Catch::Matchers::ContainsSubstring(control_verdicts[i]));
  }
}

}  // namespace atomsmith_test
