// C arrays, std::array and std::complex, which are aligned only as their scalars are.
#include <array>
#include <complex>

#include "shapes.hpp"

namespace arrays {

TEST_CASE("C arrays of any length work at every alignment") {
  skip_without_machine();
  check_moves_and_adds<float, float[1], float[2], float[3], float[4]>();
  check_moves_and_adds<double, double[2], double[3]>();
  check_moves_and_adds<unsigned char, unsigned char[3]>();
  check_moves_and_adds<as::float16, as::float16[3]>();
  check_add<float, float[5], float[6], float[7]>();
  check_add<int, int[3], int[17]>();
  check_add<short, short[2], short[5]>();
  check_add<signed char, signed char[2], signed char[4]>();
  check_add<as::float16, as::float16[8]>();
  check_add<as::bfloat16, as::bfloat16[2], as::bfloat16[5]>();
}

TEST_CASE("arrays may be nested") {
  skip_without_machine();
  check_moves_and_adds<double, double[2][2]>();
  check_add<float, float[3][3], float[1][3], float[3][1], as::vector<float, 2>[3]>();
  check_add<int, int[2][3][2], as::array<int, 2>[2]>();
}

TEST_CASE("std::array and std::complex work as vectors") {
  skip_without_machine();
  check_moves_and_adds<float, std::complex<float>>();
  check_moves_and_adds<double, std::complex<double>, std::array<double, 3>>();
  check_add<float, std::array<float, 4>, std::complex<float>[2]>();
  check_add<long, std::array<std::array<long, 2>, 3>>();
}

struct alignas(8) rows {
  int pair[2];
  double grid[2][2];
  bool flags[3];
};

TEST_CASE("an array operand may be a braced list or an earlier result") {
  skip_without_machine();
  run_alone(rows{{1, 9}, {{1, 2}, {3, 4}}, {true, false, false}}, [] MACHINE(rows& r) {
    const as::array<int, 2> old = as::fetch_max(&r.pair, {5, 5});
    EXPECT(old[0] == 1 && old[1] == 9 && r.pair[0] == 5 && r.pair[1] == 9);
    int expected[2] = {5, 0};
    EXPECT(!as::compare_exchange(&r.pair, expected, old) && expected[1] == 9);
    EXPECT(as::compare_exchange(&r.pair, expected, old) && r.pair[0] == 1);

    const double factors[2][2] = {{2, 3}, {4, 5}};
    EXPECT(as::fetch_mul(&r.grid, factors)[1][0] == 3 && r.grid[0][1] == 6 && r.grid[1][1] == 20);

    as::store_add(&r.flags, {true, true, false});
    EXPECT(bits(r.flags[0]) == 1 && r.flags[1] && !r.flags[2]);
  });
}

TEST_CASE("std::complex multiplies and divides as a complex number") {
  skip_without_machine();
  using complex = std::complex<float>;
  const object<complex> product(complex(1, 2));
  complex* const at = product.get();
  const complex factor(3, 4), divisor(0, 5);
  launch(1, 1, [=] MACHINE(int) { as::store_mul(at, factor); });
  CHECK(product.read() == complex(-5, 10));
  launch(1, 1, [=] MACHINE(int) { as::store_div(at, divisor); });
  CHECK(product.read() == complex(2, 1));
}

}  // namespace arrays
