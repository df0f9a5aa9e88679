// What the harness must say about the faulty cells of controls.cpp, and about false laws.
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

inline unsigned difference(unsigned old, unsigned value) { return old - value; }

// Each of these claims about subtraction is false.
inline void check_false_claims() {
  const auto apply = on_bytes<unsigned, difference>;
  const std::vector<std::pair<std::string, UserOperation>> claims = {
      {"associative", {apply, {Law::associative}, std::nullopt, {}}},
      {"commutative", {apply, {Law::commutative}, std::nullopt, {}}},
      {"idempotent", {apply, {Law::idempotent}, std::nullopt, {}}},
      {"identity", {apply, {}, Value{0}, {}}},
      {"example", {apply, {}, std::nullopt, {{Value{5}, Value{3}, Value{8}}}}},
  };
  const Type type = controls();
  for (const auto& [verdict, operation] : claims) {
    const Failures failures =
        check_claims(Subject(type, {"difference", Operation::user_defined, &operation}));
    REQUIRE(failures.size() == 1);
    CHECK_THAT(failures[0], Catch::Matchers::ContainsSubstring(verdict));
  }
}

}  // namespace atomsmith_test
