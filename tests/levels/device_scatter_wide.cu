// device::scatter of values that are wider than a word.
#include <catch2/catch_test_macros.hpp>
#include <complex>

#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

TEST_CASE("device sums of i128") {
  check_scatter(device_scatter<as::int128, as::op::add, std::uint64_t>("i128 add", integer_add(16)));
}

TEST_CASE("device differences of complex numbers") {
  check_scatter(device_scatter<std::complex<double>, as::op::sub>("complex f64 sub", float_sub(f64)));
}

TEST_CASE("device sums of C arrays") {
  check_scatter(device_scatter<float[3], as::op::add>("float[3] add", float_add(f32)));
}

// A 16-byte compare-and-swap needs code for sm_90.
#ifdef __CUDA_ARCH_LIST__
constexpr int architectures[] = {__CUDA_ARCH_LIST__};
#else
constexpr int architectures[] = {0};
#endif

template <class T>
void check_wide_maxima() {
  if constexpr (architectures[0] >= 900) {
    check_scatter(device_scatter<T, as::op::max>("i128 max", signed_extreme(16, extreme::greatest)));
  } else {
    SKIP("no 16-byte compare-and-swap");
  }
}

TEST_CASE("device maxima of i128") { check_wide_maxima<as::int128>(); }

}  // namespace
}  // namespace levels
