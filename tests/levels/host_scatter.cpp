// host::scatter, on any number of threads.
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <complex>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <vector>

#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

subject sum() { return host_scatter<float, as::op::add, std::int64_t>("f32 add", float_add(f32)); }

TEST_CASE("host sums of f32") {
  check_scatter(sum());
  check_every_width(sum());
}

TEST_CASE("host sums on every pattern and count of threads") {
  setup how;
  for (int pattern = 0; pattern <= static_cast<int>(keys::ends); ++pattern) {
    how.threads = std::array{1, 2, 3, 7, 16, 67}[pattern % 6];
    const auto chosen = static_cast<keys>(pattern);
    check(sum(), {{chosen, 5, 50}, {chosen, 1001, 300'007}, {chosen, 400'009, 300'007}}, how);
    how.threads = 4;
    check(sum(), {{chosen, 1 << 20, 200'003}}, how);
  }
}

TEST_CASE("host scatters of integers") {
  check_scatter(host_scatter<short, as::op::sub, unsigned>("i16 sub", integer_sub(2)));
  check_scatter(host_scatter<signed char, as::op::min, short>("i8 min", signed_extreme(1, extreme::least)));
  check_scatter(host_scatter<as::uint128, as::op::add>("u128 add", integer_add(16)));
  check_scatter(host_scatter<bool, as::op::add>("bool add", bool_add()));
  check_scatter(
      host_scatter<std::uint64_t, as::op::add, unsigned char, repeated>("u64 count", constant_add(8)));
}

TEST_CASE("host scatters of floats") {
  check_scatter(host_scatter<as::bfloat16, as::op::add>("bf16 add", float_add(bf16)));
  check_scatter(host_scatter<float, as::op::max>("f32 max", float_extreme(f32, extreme::greatest)));
  check_scatter(host_scatter<double, as::op::fminimum>("f64 fminimum",
                                                       float_extreme(f64, extreme::least, nans::spread)));
}

TEST_CASE("host scatters of arrays and complex numbers") {
  check_scatter(host_scatter<int[3], as::op::add>("int[3] add", integer_add(4)));
  check_small_scatters(host_scatter<std::complex<double>, as::op::sub>("complex f64 sub", float_sub(f64)));
}

TEST_CASE("host scatters that cannot combine") {
  check_scatter(host_scatter<unsigned, as::op::inc>("u32 inc", wrapping_inc(4)));
  check_small_scatters(host_scatter<float, as::op::div>("f32 div", float_div(f32)));
}

TEST_CASE("a bad index on the host throws before anything is written") {
  const subject tested = sum();
  for (const shape& input :
       {shape{keys::few, 7, 33}, {keys::uniform, 301, 300'007}, {keys::uniform, 400'009, 300'007}}) {
    for (const std::int64_t bad :
         {std::int64_t{-12345}, std::int64_t(input.slots), (std::int64_t{1} << 32) + 5}) {
      std::vector<std::int64_t> index = make_indices(input);
      index.back() = bad;
      const workload work = make_workload(tested.math, input.slots, 1, index);
      staged buffers(tested, work);
      buffers.arguments.threads = 3;
      for (const bool reproducible : {false, true}) {
        CAPTURE(describe(input), bad, reproducible);
        buffers.arguments.reproducible = reproducible;
        CHECK_THROWS_AS(tested.call(buffers.arguments), std::out_of_range);
        CHECK_THROWS_WITH(tested.call(buffers.arguments),
                          Catch::Matchers::ContainsSubstring(std::to_string(bad)));
        CHECK(compare_bits(buffers.table(), work.initial) == all_well);
      }
    }
  }
}

TEST_CASE("a negative 8-bit index is bad even where its bits name a slot") {
  std::vector<int> out(256);
  const signed char index[] = {1, -1};
  CHECK_THROWS_AS(as::host::scatter(as::op::add{}, out.data(), out.size(), index, as::constant<int>{1}, 2),
                  std::out_of_range);
  CHECK(out == std::vector<int>(256));
}

// Hidden, as it takes many seconds unoptimised. The zeros are pages that are never written, and take no
// memory.
TEST_CASE("more than 2^32 updates on the host", "[.long]") {
  constexpr std::size_t count = (std::size_t{1} << 32) + 3;
  const std::unique_ptr<unsigned char, void (*)(void*)> index(
      static_cast<unsigned char*>(std::calloc(count, 1)), std::free);
  REQUIRE(index != nullptr);
  index.get()[count - 1] = 1;
  std::vector<std::uint64_t> bins(2);
  as::host::scatter(as::op::add{}, bins.data(), bins.size(), index.get(), as::constant<std::uint64_t>{1},
                    count);
  CHECK(bins == std::vector<std::uint64_t>{count - 1, 1});
}

}  // namespace
}  // namespace levels
