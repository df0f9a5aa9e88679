// block::accumulator, dense and hashed, in blocks of every shape.
#include <catch2/catch_test_macros.hpp>

#include "gpu.cuh"
#include "harness/block_subject.cuh"
#include "stops.hpp"

namespace levels {
namespace {

TEST_CASE("accumulators of integers") {
  check_accumulator<int, as::op::add>("i32 add", integer_add(4));
  check_accumulator<long long, as::op::sub>("i64 sub", integer_sub(8));
  check_accumulator<as::uint128, as::op::add>("u128 add", integer_add(16));
  check_accumulator<signed char, as::op::min>("i8 min", signed_extreme(1, extreme::least));
  check_accumulator<unsigned short, as::op::mul>("u16 mul", integer_mul(2));
  check_accumulator<bool, as::op::add>("bool add", bool_add());
}

TEST_CASE("accumulators of floats") {
  check_accumulator<float, as::op::add, 2048>("f32 add", float_add(f32));
  check_accumulator<as::float16, as::op::add>("f16 add", float_add(f16));
  check_accumulator<float, as::op::max>("f32 max", float_extreme(f32, extreme::greatest));
  check_accumulator<float, as::op::fminimum>("f32 fminimum",
                                             float_extreme(f32, extreme::least, nans::spread));
  check_accumulator<double[3], as::op::add>("double[3] add", float_add(f64));
}

TEST_CASE("an accumulator of one slot") {
  check_accumulator<unsigned, as::op::bit_xor, 1>("u32 xor", integer_xor(4));
}

TEST_CASE("accumulators on exactly sized buffers", "[sanitizer]") {
  check_accumulator<float, as::op::add, 2048>("f32 add", float_add(f32), 1501);
  check_accumulator<long long, as::op::sub>("i64 sub", integer_sub(8), 1501);
}

TEST_CASE("an accumulator sums 16-bit floats in f32") {
  // In f16, adding ones stops at 2,048. Each of the five blocks gets 4,096.
  const subject tested = block_subject<as::float16, as::op::add, 256>("f16 add", float_add(f16));
  workload work = make_workload(tested, {keys::one, 200, 40'960});
  work.initial.set(199, 0);
  for (std::size_t i = 0; i < work.values.count(); ++i) work.values.set(i, f16.encode(i < 20'480 ? 1 : 0));
  setup how;
  how.variant = 1;  // One thread in each block.
  const components table = run(tested, work, how);
  CHECK(f16.decode(table[199]) == 20'480);
}

TEST_CASE("an accumulator stops at an index outside its table") {
  support::skip_without_gpu();
  support::check_stops("index", "outside the table", [] {
    const subject tested = block_subject<int, as::op::add, 256>("i32 add", integer_add(4));
    run(tested, make_workload(tested.math, 10, 1, {3, 10, 4}));
  });
}

}  // namespace
}  // namespace levels
