// A whole program on every level and compat header. It is built as C++, CUDA and HIP, and exits with 0 if
// its host half gets the right results.
#include <atomsmith/compat/battery.hpp>
#include <atomsmith/compat/code_saturne.hpp>
#include <atomsmith/compat/cugar.hpp>
#include <atomsmith/compat/quda.hpp>
#include <atomsmith/compat/rust_cuda.hpp>
#include <atomsmith/scatter.hpp>

#include "tour.hpp"

namespace as = atomsmith;

#ifdef ATOMSMITH_GPU_COMPILER
auto scatter_on_device(float* sums, short* maxima, const int* index, const float* values) {
  static_cast<void>(as::device::scatter(as::op::max{}, maxima, 2, index, as::constant<short>{1}, 4));
  return as::device::scatter(as::op::add{}, sums, 2, index, values, 4);
}
#endif

namespace {

bool tour_is_right() {
  tour::objects all{};
  tour::objects values{};
  values.word = 3;
  values.half = 3;
  values.triple[2] = 0.5;
  tour::update_all(all, values);
  tour::sums::storage storage{};
  float out[2] = {};
  tour::accumulate(storage, out, 2);
  return all.word == 12 && all.half == 12 && all.triple[2] == 0.5 && all.wide == 5 && out[1] == 1;
}

bool sixteen_bytes_swap_as_a_whole() {
  struct alignas(16) pair {
    long long first, second;
  };
  as::atomic<pair> both{{1, -2}};
  pair expected{1, 2};
  const bool refused = !both.compare_exchange_strong(expected, {3, 4});
  return refused && expected.second == -2 && both.compare_exchange_strong(expected, {5, -6}) &&
         both.load().first == 5 && both.load().second == -6;
}

// In this order plain float adds would lose the small values.
bool reproducible_sum_is_exact() {
  const int index[] = {0, 0, 0, 0, 1, 1};
  const float values[] = {0x1p60F, 3, -0x1p60F, 0.25F, -1.5F, 0x1p-20F};
  float sums[] = {1, 0};
  as::scatter_options options;
  options.reproducible = true;
  as::host::scatter(as::op::add{}, sums, 2, index, values, 6, options);
  return sums[0] == 4.25F && sums[1] == -1.5F + 0x1p-20F;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): that fails the test too
  return (tour_is_right() ? 0 : 1) + (sixteen_bytes_swap_as_a_whole() ? 0 : 2) +
         (reproducible_sum_is_exact() ? 0 : 4);
}
