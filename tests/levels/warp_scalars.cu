// warp::store_OP and warp::fetch_OP on single numbers.
#include <catch2/catch_test_macros.hpp>

#include "harness/warp_subject.cuh"

namespace levels {
namespace {

LEVELS_WARP_CALL(store_add, false, store_add);
LEVELS_WARP_CALL(store_sub, false, store_sub);
LEVELS_WARP_CALL(store_min, false, store_min);
LEVELS_WARP_CALL(store_max, false, store_max);
LEVELS_WARP_CALL(store_and, false, store_and);
LEVELS_WARP_CALL(store_xor, false, store_xor);
LEVELS_WARP_CALL(fetch_add, true, fetch_add);
LEVELS_WARP_CALL(fetch_sub, true, fetch_sub);
LEVELS_WARP_CALL(fetch_mul, true, fetch_mul);
LEVELS_WARP_CALL(fetch_div, true, fetch_div);
LEVELS_WARP_CALL(fetch_inc, true, fetch_inc);
LEVELS_WARP_CALL(fetch_max, true, fetch_max);

TEST_CASE("warp stores of integers") {
  check_warp(warp_subject<int, store_add>("i32 add", integer_add(4)));
  check_warp(warp_subject<int, store_min>("i32 min", signed_extreme(4, extreme::least)));
  check_warp(warp_subject<unsigned, store_max>("u32 max", unsigned_extreme(4, extreme::greatest)));
  check_warp(warp_subject<unsigned, store_and>("u32 and", integer_and(4)));
  check_warp(warp_subject<unsigned char, store_xor>("u8 xor", integer_xor(1)));
  check_warp(warp_subject<as::int128, store_add>("i128 add", integer_add(16)));
  check_warp(warp_subject<bool, store_add>("bool add", bool_add()));
}

TEST_CASE("warp stores of floats") {
  check_warp(warp_subject<float, store_add>("f32 add", float_add(f32)));
  check_warp(warp_subject<double, store_sub>("f64 sub", float_sub(f64)));
  check_warp(warp_subject<as::bfloat16, store_add>("bf16 add", float_add(bf16)));
  check_warp(warp_subject<float, store_min>("f32 min", float_extreme(f32, extreme::least)));
}

TEST_CASE("warp fetches give each lane an old value that some order explains") {
  check_warp(warp_subject<unsigned, fetch_add>("u32 add", integer_add(4)));
  check_warp(warp_subject<short, fetch_sub>("i16 sub", integer_sub(2)));
  check_warp(warp_subject<long long, fetch_mul>("i64 mul", integer_mul(8)));
  check_warp(warp_subject<as::float16, fetch_add>("f16 add", float_add(f16)));
  check_warp(warp_subject<double, fetch_max>("f64 max", float_extreme(f64, extreme::greatest)));
}

TEST_CASE("warp operations that cannot combine") {
  check_warp(warp_subject<unsigned, fetch_inc>("u32 inc", wrapping_inc(4)));
  check_warp(warp_subject<float, fetch_div>("f32 div", float_div(f32)));
}

TEST_CASE("warp updates of shared memory", "[sanitizer]") {
  check_warp(warp_subject<int, fetch_add, space::shared>("i32 add", integer_add(4)), 301);
  check_warp(warp_subject<float, store_add, space::shared>("f32 add", float_add(f32)), 301);
}

}  // namespace
}  // namespace levels
