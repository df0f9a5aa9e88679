// device::scatter of values that are narrower than a word.
#include <catch2/catch_test_macros.hpp>

#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

subject bf16_sum() { return device_scatter<as::bfloat16, as::op::add>("bf16 add", float_add(bf16)); }
subject i16_sum() { return device_scatter<short, as::op::add, unsigned>("i16 add", integer_add(2)); }
subject i8_least() {
  return device_scatter<signed char, as::op::min>("i8 min", signed_extreme(1, extreme::least));
}

TEST_CASE("device sums of bf16") {
  check_scatter(bf16_sum());
  check_every_width(bf16_sum());
  check_short_rows(bf16_sum());
}

TEST_CASE("device sums of i16") { check_scatter(i16_sum()); }
TEST_CASE("device minima of i8") { check_scatter(i8_least()); }

TEST_CASE("device scatters of narrow values on exactly sized buffers", "[sanitizer]") {
  check_exact_buffers(bf16_sum());
  check_exact_buffers(i16_sum());
  check_exact_buffers(i8_least());
}

}  // namespace
}  // namespace levels
