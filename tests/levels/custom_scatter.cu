// device::scatter on the types and operations of a user's spec.
#include <catch2/catch_test_macros.hpp>

#include "custom_models.hpp"
#include "harness/reproducible_checks.hpp"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

subject nearest() {
  return device_scatter<as::fragment, as::op::nearest>("nearest", fragment_extreme(extreme::least));
}

TEST_CASE("device scatters with a user's operations") {
  check_scatter(nearest());
  check_small_scatters(
      device_scatter<as::fragment, as::op::farthest>("farthest", fragment_extreme(extreme::greatest)));
  check_small_scatters(device_scatter<std::uint64_t, as::op::add_square>("add_square", add_square()));
}

TEST_CASE("device sums of bf16 need no f32 in the spec") {
  const subject tested = device_scatter<as::bfloat16, as::op::add>("bf16 add", float_add(bf16));
  check(tested, every_path(tested));
  check_special_sums(tested, bf16);
}

TEST_CASE("a user's operation on exactly sized buffers", "[sanitizer]") { check_exact_buffers(nearest()); }

}  // namespace
}  // namespace levels
