// warp::store_OP of two updates at once.
#include <catch2/catch_test_macros.hpp>

#include "harness/warp_subject.cuh"

namespace levels {
namespace {

LEVELS_WARP_CALL(store_add, false, store_add);
LEVELS_WARP_CALL(store_max, false, store_max);

// Even variants pair neighbouring updates. Odd ones pair the two halves, so that lanes agree in both slots.
template <class Call, class T>
__global__ void update_in_pairs(request r) {
  static_assert(!Call::returns);
  const auto* const index = static_cast<const int*>(r.index);
  const auto* const values = static_cast<const T*>(r.values);
  T* const table = static_cast<T*>(r.out);
  const std::size_t pairs = r.updates / 2;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < pairs; i += gridDim.x * blockDim.x) {
    const std::size_t first = r.variant % 2 == 0 ? 2 * i : i;
    const std::size_t second = r.variant % 2 == 0 ? first + 1 : first + pairs;
    Call::call(table + index[first], values[first], table + index[second], values[second]);
  }
}

template <class T, class Call>
void check_pairs(const std::string& name, const model& math) {
  const auto launch = [](const request& r) -> int {
    const unsigned threads = r.variant < 4 ? 128 : 77;
    update_in_pairs<Call, T><<<5, threads>>>(r);
    return cudaGetLastError();
  };
  check_warp(make_subject<T, int>(name, math, device_memory, launch), 2 * 1024);
}

TEST_CASE("warp stores of two updates", "[sanitizer]") {
  check_pairs<int, store_add>("i32 add", integer_add(4));
  check_pairs<short, store_max>("i16 max", signed_extreme(2, extreme::greatest));
  check_pairs<double, store_add>("f64 add", float_add(f64));
  check_pairs<as::vector<as::bfloat16, 2>, store_add>("bf16x2 add", float_add(bf16));
  check_pairs<as::vector<float, 4>, store_add>("f32x4 add", float_add(f32));
}

}  // namespace
}  // namespace levels
