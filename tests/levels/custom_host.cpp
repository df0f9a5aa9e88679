// host::scatter on the types and operations of a user's spec.
#include <catch2/catch_test_macros.hpp>

#include "custom_models.hpp"
#include "harness/reproducible_checks.hpp"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

TEST_CASE("host scatters with a user's operations") {
  check_scatter(host_scatter<as::fragment, as::op::nearest>("nearest", fragment_extreme(extreme::least)));
  check_scatter(
      host_scatter<as::fragment, as::op::farthest>("farthest", fragment_extreme(extreme::greatest)));
  check_scatter(host_scatter<std::uint16_t, as::op::add_sat>("add_sat", saturating_add()));
  check_scatter(host_scatter<std::uint64_t, as::op::add_square>("add_square", add_square()));
}

TEST_CASE("host sums of bf16 need no f32 in the spec") {
  const subject tested = host_scatter<as::bfloat16, as::op::add>("bf16 add", float_add(bf16));
  check(tested, every_path(tested));
  check_special_sums(tested, bf16);
}

}  // namespace
}  // namespace levels
