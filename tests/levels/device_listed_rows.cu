// device::scatter of so many wide rows that it first lists them by their index.
#include <catch2/catch_test_macros.hpp>

#include "gpu.cuh"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

// Just over 64 MiB of f32, into 16 MiB.
shape listed(keys pattern) { return {pattern, (1 << 16) + 3, (1 << 18) + 77, 64}; }

subject sum() { return device_scatter<float, as::op::add, std::int64_t>("f32 add", float_add(f32)); }

TEST_CASE("listed rows, and rows that repeat too much to need a list") {
  support::skip_without_gpu();
  check(sum(), {listed(keys::zipf), listed(keys::hot)});
}

TEST_CASE("listed rows of bf16 that are summed in f32") {
  support::skip_without_gpu();
  check(device_scatter<as::bfloat16, as::op::add>("bf16 add", float_add(bf16)),
        {{keys::uniform, 8200, 66'001, 1024}});
}

TEST_CASE("listed rows with bad indices, and dirty scratch memory of the exact size", "[sanitizer]") {
  support::skip_without_gpu();
  const subject tested = sum();
  const shape input = listed(keys::uniform);
  std::vector<std::int64_t> index = make_indices(input);
  for (std::size_t i = 0; i < index.size(); i += 7)
    index[i] = i % 2 == 0 ? -1 : static_cast<std::int64_t>(input.slots);
  const workload work = make_workload(tested.math, input.slots, input.width, index);
  setup how;
  how.skip_bad_indices = true;
  CHECK(check_exact_scratch(tested, work, how) >= 8 * input.updates);
}

}  // namespace
}  // namespace levels
