// The warp and block levels on the types and operations of a user's spec.
#include <catch2/catch_test_macros.hpp>

#include "custom_models.hpp"
#include "harness/block_subject.cuh"
#include "harness/warp_subject.cuh"

namespace levels {
namespace {

LEVELS_WARP_CALL(store_nearest, false, store_nearest);
LEVELS_WARP_CALL(fetch_farthest, true, fetch_farthest);
LEVELS_WARP_CALL(fetch_add_sat, true, fetch_add_sat);
LEVELS_WARP_CALL(fetch_add_square, true, fetch_add_square);

TEST_CASE("warp updates with a user's operations") {
  check_warp(warp_subject<as::fragment, store_nearest>("nearest", fragment_extreme(extreme::least)));
  check_warp(warp_subject<as::fragment, fetch_farthest>("farthest", fragment_extreme(extreme::greatest)));
  check_warp(warp_subject<std::uint16_t, fetch_add_sat>("add_sat", saturating_add()));
  check_warp(warp_subject<std::uint64_t, fetch_add_square>("add_square", add_square()));
}

TEST_CASE("accumulators with a user's operations") {
  check_accumulator<as::fragment, as::op::nearest>("nearest", fragment_extreme(extreme::least));
  check_accumulator<std::uint16_t, as::op::add_sat>("add_sat", saturating_add());
}

}  // namespace
}  // namespace levels
