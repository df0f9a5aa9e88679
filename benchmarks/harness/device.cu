#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>

#include "device.cuh"
#include "row.hpp"

namespace bench {
namespace {

constexpr long long warm_up_cycles = 200'000'000;
constexpr long long enqueue_cycles = 50'000;

__global__ void wait_kernel(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}

cudaEvent_t new_event() {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreate(&event));
  return event;
}

cudaDeviceProp open_first_device() {
  // Otherwise a kernel is loaded during its first run, which for a slow contender is the only one.
  setenv("CUDA_MODULE_LOADING", "EAGER", 0);
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) throw Unavailable("there is no usable GPU");
  cudaDeviceProp properties{};
  check_cuda(cudaGetDeviceProperties(&properties, 0));
  if (properties.major < 9) throw Unavailable("the GPU rows need sm_90 or later");
  facts()["gpu"] = properties.name;
  facts()["cuda"] = std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
  wait_kernel<<<properties.multiProcessorCount, block_threads>>>(warm_up_cycles);
  check_cuda(cudaGetLastError());
  check_cuda(cudaDeviceSynchronize());
  return properties;
}

}  // namespace

void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

const cudaDeviceProp& open_device() {
  static const cudaDeviceProp properties = open_first_device();
  return properties;
}

double device_seconds(const std::function<void()>& enqueue) {
  static cudaEvent_t start = new_event();
  static cudaEvent_t stop = new_event();
  // The GPU waits until the work is in the queue, which keeps the host's delays out of the time.
  wait_kernel<<<1, 1>>>(enqueue_cycles);
  check_cuda(cudaEventRecord(start));
  enqueue();
  check_cuda(cudaEventRecord(stop));
  check_cuda(cudaGetLastError());
  check_cuda(cudaEventSynchronize(stop));
  float milliseconds = 0;
  check_cuda(cudaEventElapsedTime(&milliseconds, start, stop));
  return milliseconds / 1e3;
}

void* reused_bytes(Buffer buffer, std::size_t bytes) {
  struct Allocation {
    DeviceArray<char> data;
    std::size_t bytes = 0;
  };
  static std::map<Buffer, Allocation> allocations;
  Allocation& allocation = allocations[buffer];
  if (allocation.bytes < bytes) allocation = {allocate<char>(bytes), bytes};
  return allocation.data.get();
}

}  // namespace bench
