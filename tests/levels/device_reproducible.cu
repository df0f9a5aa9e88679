// Reproducible sums on the device, which must also agree with the host's.
#include <catch2/catch_test_macros.hpp>

#include "harness/host_sums.hpp"
#include "harness/reproducible_checks.hpp"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

template <class T>
std::vector<subject> on_both(const std::string& name, float_format format) {
  return {device_scatter<T, as::op::add>(name, float_add(format)), host_sum(format)};
}

TEST_CASE("reproducible device sums of f32") { check_reproducible_sums(on_both<float>("f32", f32), f32); }
TEST_CASE("reproducible device sums of f64") { check_reproducible_sums(on_both<double>("f64", f64), f64); }
TEST_CASE("reproducible device sums of f16") {
  check_reproducible_sums(on_both<as::float16>("f16", f16), f16);
}

TEST_CASE("reproducible device sums on every path") {
  const std::vector<subject> alike = on_both<float>("f32", f32);
  check_reproducible(alike, f32, every_path(alike.front()));
}

TEST_CASE("reproducible device sums of vectors") {
  const subject tested = device_scatter<float4, as::op::add>("float4 add", float_add(f32));
  check_special_sums(tested, f32);
  check_reproducible({tested}, f32, reproducible_shapes());
}

TEST_CASE("a reproducible sum takes 20 bytes of scratch for each value of the table") {
  const subject tested = on_both<float>("f32", f32).front();
  staged buffers(tested, make_workload(tested, {keys::uniform, 10'000, 50'000, 3}));
  buffers.arguments.reproducible = true;
  CHECK(tested.scratch_bytes(buffers.arguments) >= 20 * 30'000);
  CHECK(tested.scratch_bytes(buffers.arguments) <= 20 * 30'000 + 1024);
}

TEST_CASE("reproducible device sums on exactly sized buffers", "[sanitizer]") {
  check_exact_buffers(on_both<float>("f32", f32).front(), true);
}

}  // namespace
}  // namespace levels
