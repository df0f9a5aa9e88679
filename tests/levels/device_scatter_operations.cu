// device::scatter with the rarer operations and index types.
#include <catch2/catch_test_macros.hpp>

#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

TEST_CASE("device sums of bool") {
  check_scatter(device_scatter<bool, as::op::add, short>("bool add", bool_add()));
}

TEST_CASE("device minima of f64 that NaN wins") {
  check_scatter(device_scatter<double, as::op::fminimum>("f64 fminimum",
                                                         float_extreme(f64, extreme::least, nans::spread)));
}

TEST_CASE("device scatters that cannot combine", "[sanitizer]") {
  check_small_scatters(device_scatter<unsigned, as::op::inc, signed char>("u32 inc", wrapping_inc(4)));
  check_small_scatters(device_scatter<float, as::op::div>("f32 div", float_div(f32)));
}

TEST_CASE("device products of complex numbers, which cannot be reproducible") {
  const subject tested = device_scatter<aligned_complex, as::op::mul>("complex mul", complex_f32_mul());
  check_scatter(tested);
  const workload work = make_workload(tested, {keys::few, 7, 33});
  staged buffers(tested, work);
  buffers.arguments.reproducible = true;
  CHECK(tested.call(buffers.arguments) == cudaErrorInvalidValue);
  CHECK(compare_bits(buffers.table(), work.initial) == all_well);
}

}  // namespace
}  // namespace levels
