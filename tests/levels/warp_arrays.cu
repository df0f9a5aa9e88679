// warp::store_OP and warp::fetch_OP on arrays, whose components travel between lanes.
#include <catch2/catch_test_macros.hpp>

#include "harness/warp_subject.cuh"

namespace levels {
namespace {

LEVELS_WARP_CALL(store_add, false, store_add);
LEVELS_WARP_CALL(store_sub, false, store_sub);
LEVELS_WARP_CALL(store_mul, false, store_mul);
LEVELS_WARP_CALL(store_max, false, store_max);
LEVELS_WARP_CALL(fetch_add, true, fetch_add);
LEVELS_WARP_CALL(release_add, false, store_add<as::scope::system, as::order::release>);

TEST_CASE("warp stores of arrays of odd width", "[sanitizer]") {
  check_warp(warp_subject<double[3], store_add>("double[3]", float_add(f64)));
  check_warp(warp_subject<double[3][3], store_add>("double[3][3]", float_add(f64)));
}

TEST_CASE("warp stores of arrays of even width") {
  check_warp(warp_subject<long long[6], store_sub>("long long[6]", integer_sub(8)));
  check_warp(warp_subject<int2, store_max>("int2", signed_extreme(4, extreme::greatest)));
  check_warp(warp_subject<float4, store_add>("float4", float_add(f32)));
  check_warp(warp_subject<as::vector<as::float16, 2>, store_add>("f16x2", float_add(f16)));
}

TEST_CASE("warp stores of arrays as wide as a warp, and wider") {
  check_warp(warp_subject<int[32], store_add>("int[32]", integer_add(4)), 501);
  check_warp(warp_subject<int[33], store_add>("int[33]", integer_add(4)), 501);
}

TEST_CASE("warp fetches, ordered stores and narrow arrays") {
  check_warp(warp_subject<int[3], fetch_add>("int[3] fetch", integer_add(4)));
  check_warp(warp_subject<double2, release_add>("double2 release", float_add(f64)));
  check_warp(warp_subject<char3, store_add>("char3", integer_add(1)));
}

TEST_CASE("warp products of complex numbers") {
  check_warp(warp_subject<aligned_complex, store_mul>("complex mul", complex_f32_mul()));
}

TEST_CASE("warp stores of arrays in shared memory") {
  check_warp(warp_subject<float3, store_add, space::shared>("float3", float_add(f32)));
}

}  // namespace
}  // namespace levels
