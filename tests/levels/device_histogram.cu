// device::scatter of one constant value.
#include <catch2/catch_test_macros.hpp>
#include <vector>

#include "gpu.cuh"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"

namespace levels {
namespace {

subject histogram() {
  return device_scatter<std::uint64_t, as::op::add, unsigned char, repeated>("u64 count", constant_add(8));
}

TEST_CASE("device histograms") {
  check_scatter(histogram());
  check_scatter(device_scatter<int, as::op::add, int, repeated>("i32 count", constant_add(4)));
}

TEST_CASE("device histograms on exactly sized buffers", "[sanitizer]") { check_exact_buffers(histogram()); }

// Keys 0 to 249 in turn, and 255 from 2^32 on, which a position that wraps would never reach.
__global__ void make_keys(unsigned char* keys, std::size_t count) {
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    keys[i] = i >> 32 != 0 ? 255 : static_cast<unsigned>(i) % 250;
  }
}

bool has_free_memory(std::size_t bytes) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  CUDA_REQUIRE(cudaMemGetInfo(&free_bytes, &total_bytes));
  return free_bytes >= bytes;
}

TEST_CASE("more than 2^32 updates on the device") {
  support::skip_without_gpu();
  constexpr std::size_t wrap = std::size_t{1} << 32;
  constexpr std::size_t count = wrap + 100'003;
  if (!has_free_memory(2 * count)) SKIP("the GPU has too little free memory");

  const support::buffer<unsigned char> index(count);
  make_keys<<<2048, 256>>>(index.data(), count);
  const support::buffer<std::uint64_t> bins(256);
  const unsigned char* const keys = index.data();
  CUDA_REQUIRE(
      as::device::scatter(as::op::add{}, bins.data(), 256, keys, as::constant<std::uint64_t>{1000}, count));

  std::vector<std::uint64_t> expected(256);
  for (unsigned key = 0; key < 250; ++key) expected[key] = 1000 * (wrap / 250 + (key < wrap % 250 ? 1 : 0));
  expected[255] = 1000 * (count - wrap);
  CHECK(bins.read() == expected);
}

TEST_CASE("a few updates of a table with more than 2^32 slots") {
  support::skip_without_gpu();
  constexpr std::size_t wrap = std::size_t{1} << 32;
  if (!has_free_memory(2 * wrap)) SKIP("the GPU has too little free memory");

  const support::buffer<unsigned char> table(wrap + 4);
  const support::buffer<std::uint64_t> index(std::vector<std::uint64_t>{1, wrap + 1, wrap + 1, wrap + 3});
  CUDA_REQUIRE(as::device::scatter(as::op::add{}, table.data(), wrap + 4, index.data(),
                                   as::constant<unsigned char>{5}, 4));

  std::vector<unsigned char> ends(8);
  CUDA_REQUIRE(cudaMemcpy(ends.data(), table.data(), 4, cudaMemcpyDefault));
  CUDA_REQUIRE(cudaMemcpy(ends.data() + 4, table.data() + wrap, 4, cudaMemcpyDefault));
  CHECK(ends == std::vector<unsigned char>{0, 5, 0, 0, 0, 10, 0, 5});
}

}  // namespace
}  // namespace levels
