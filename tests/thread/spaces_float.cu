// Each lowering of a float cell, in every address space and from every kind of warp.
#include "spaces.cuh"

namespace spaces {

template <int Width>
struct subnormal_sum : sum<float, Width> {
  static float operand(unsigned random) { return sum<float>::operand(random) * 0x1p-149F; }
};

// Seldom repeats, so that the extreme keeps moving.
template <class Extreme>
struct spread : Extreme {
  static typename Extreme::scalar operand(unsigned random) {
    return static_cast<float>(random % 2001) - 1000.5F;
  }
};

// No sum of these leaves the integers that f16 holds exactly.
template <int Width>
struct f16_sum : sum<as::float16, Width> {
  static as::float16 operand(unsigned random) { return random % 2 == 0 ? 3.0F : -1.0F; }
};

TEST_CASE("float adds work in every space") {
  check_cells<sum<float>, subnormal_sum<1>, difference<double>, f16_sum<1>>();
}

// Its swap hides a loop, so lanes wait long enough for groups of one warp to meet in the retry function.
TEST_CASE("groups of one warp that retry at the same time do not disturb each other") {
  for (int round = 0; round < 10; ++round) check_cells<f16_sum<1>>();
}

TEST_CASE("float min and max work in every space") {
  check_cells<spread<greatest<float>>, spread<least<double>>, spread<greatest_or_nan<float>>,
              spread<least<as::bfloat16>>>();
}

TEST_CASE("vector instructions and split cells work in every space") {
  check_cells<sum<float, 4>, subnormal_sum<2>, sum<float, 3>, sum<double, 2>, f16_sum<2>, f16_sum<8>,
              spread<greatest<as::float16, 2>>>();
}

}  // namespace spaces
