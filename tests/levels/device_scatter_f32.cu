// device::scatter on every pattern, table size and row width.
#include <catch2/catch_test_macros.hpp>

#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

subject sum() { return device_scatter<float, as::op::add>("f32 add", float_add(f32)); }

TEST_CASE("device sums of f32") { check_scatter(sum()); }
TEST_CASE("device sums on every pattern") { check_every_pattern(sum()); }

TEST_CASE("device sums into tables of many sizes") {
  for (const std::size_t slots : {16, 1 << 14, 28'001, 1 << 15, 1 << 20, (1 << 22) + 1}) {
    check(sum(), {{keys::uniform, slots, enough_to_partition}});
  }
}

// Long enough to be partitioned in several batches, or else for each block to try its cache again.
TEST_CASE("device sums of long inputs") {
  check(sum(), {{keys::phases, (1 << 21) + 1, 20'000'003}, {keys::phases, 6'000'001, 20'000'003}});
}

TEST_CASE("device sums of rows") { check_every_width(sum()); }
TEST_CASE("device sums of short rows") { check_short_rows(sum()); }
TEST_CASE("device sums on exactly sized buffers", "[sanitizer]") { check_exact_buffers(sum()); }

TEST_CASE("device maxima of f32") {
  check_scatter(
      device_scatter<float, as::op::max, std::int64_t>("f32 max", float_extreme(f32, extreme::greatest)));
}

}  // namespace
}  // namespace levels
