// Reproducible sums on the host.
#include <catch2/catch_test_macros.hpp>
#include <stdexcept>

#include "harness/host_sums.hpp"
#include "harness/reproducible_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

TEST_CASE("reproducible host sums of f32") { check_reproducible_sums({host_sum(f32)}, f32); }
TEST_CASE("reproducible host sums of f64") { check_reproducible_sums({host_sum(f64)}, f64); }
TEST_CASE("reproducible host sums of f16") { check_reproducible_sums({host_sum(f16)}, f16); }
TEST_CASE("reproducible host sums of bf16") { check_reproducible_sums({host_sum(bf16)}, bf16); }

TEST_CASE("reproducible host sums of vectors") {
  const subject tested = host_scatter<as::vector<float, 2>, as::op::add>("f32x2 add", float_add(f32));
  check_special_sums(tested, f32);
  check_reproducible({tested}, f32, reproducible_shapes());
}

TEST_CASE("the host accepts `reproducible` wherever it can be had") {
  setup how;
  how.reproducible = true;
  check(host_scatter<double, as::op::sub>("f64 sub", float_sub(f64)), reproducible_shapes(), how);
  check(host_scatter<int, as::op::mul>("i32 mul", integer_mul(4)), reproducible_shapes(), how);
  check(host_scatter<float, as::op::min>("f32 min", float_extreme(f32, extreme::least)),
        reproducible_shapes(), how);
}

TEST_CASE("the host refuses a reproducible product of floats") {
  const subject tested = host_scatter<float, as::op::mul>("f32 mul", float_mul(f32));
  const workload work = make_workload(tested, {keys::few, 7, 33});
  staged buffers(tested, work);
  buffers.arguments.reproducible = true;
  CHECK_THROWS_AS(tested.call(buffers.arguments), std::invalid_argument);
  CHECK(compare_bits(buffers.table(), work.initial) == all_well);
}

}  // namespace
}  // namespace levels
