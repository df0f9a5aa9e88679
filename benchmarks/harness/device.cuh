// The GPU: opening it, its memory, and timing work on it.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace bench {

inline constexpr unsigned block_threads = 256;

inline unsigned blocks_for(std::size_t threads) {
  return static_cast<unsigned>((threads + block_threads - 1) / block_threads);
}

// Throws on an error.
void check_cuda(cudaError_t status);

// Call this first in `prepare`. It records the GPU's facts, or throws Unavailable.
const cudaDeviceProp& open_device();

// The time on the GPU of what `enqueue` puts on the default stream.
double device_seconds(const std::function<void()>& enqueue);

// Shared, so that a contender's functions can hold it.
template <class T>
using DeviceArray = std::shared_ptr<T>;

template <class T>
DeviceArray<T> allocate(std::size_t count) {
  T* data = nullptr;
  check_cuda(cudaMalloc(&data, count * sizeof(T)));
  return DeviceArray<T>(data, cudaFree);
}

template <class T>
DeviceArray<T> upload(const std::vector<T>& values) {
  DeviceArray<T> array = allocate<T>(values.size());
  check_cuda(cudaMemcpy(array.get(), values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return array;
}

// Memory that all trials reuse, since allocating takes longer than most of them.
// A pointer holds until the same buffer is asked for with a greater size.
enum class Buffer : std::uint8_t { output, expected, flag };
void* reused_bytes(Buffer buffer, std::size_t bytes);

template <class T>
T* reused(Buffer buffer, std::size_t count) {
  return static_cast<T*>(reused_bytes(buffer, count * sizeof(T)));
}

__device__ inline std::size_t thread_number() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

template <class T>
__global__ void fill_kernel(T* data, std::size_t count, T value) {
  if (thread_number() < count) data[thread_number()] = value;
}

template <class T>
void fill(T* data, std::size_t count, T value) {
  fill_kernel<<<blocks_for(count), block_threads>>>(data, count, value);
}

}  // namespace bench
