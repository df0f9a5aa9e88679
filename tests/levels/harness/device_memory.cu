#include "gpu.cuh"
#include "subject.hpp"

namespace levels {
namespace {

std::shared_ptr<unsigned char> allocate_on_device(std::size_t bytes) {
  support::skip_without_gpu();
  unsigned char* data = nullptr;
  if (bytes != 0) CUDA_REQUIRE(cudaMalloc(&data, bytes));
  return {data, cudaFree};
}

void copy_on_device(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  support::finish();
  CUDA_REQUIRE(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
  support::finish();
}

}  // namespace

const memory device_memory{allocate_on_device, copy_on_device};

}  // namespace levels
