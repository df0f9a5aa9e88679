// What every hand-written device test needs: a GPU or a skip, checked calls, and memory.
#pragma once

#include <cuda_runtime.h>

#include <catch2/catch_test_macros.hpp>
#include <cstddef>
#include <memory>
#include <vector>

#define CUDA_REQUIRE(...) ::support::require_success((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace support {

inline void require_success(cudaError_t status, const char* call, const char* file, int line) {
  if (status != cudaSuccess) FAIL(file << ':' << line << ": " << call << ": " << cudaGetErrorString(status));
}

inline void skip_without_gpu() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) SKIP("no GPU");
}

// Waits for the kernels launched so far, and fails the test if one of them did.
inline void finish() {
  CUDA_REQUIRE(cudaGetLastError());
  CUDA_REQUIRE(cudaDeviceSynchronize());
}

enum class memory { device, managed, mapped };

// Exactly `count` elements, so that compute-sanitizer sees any access past them.
template <class T>
class buffer {
 public:
  // All bits zero.
  explicit buffer(std::size_t count, memory kind = memory::device)
      : count_(count),
        items_(allocate(count * sizeof(T), kind), kind == memory::mapped ? cudaFreeHost : cudaFree) {
    CUDA_REQUIRE(cudaMemset(items_.get(), 0, count * sizeof(T)));
    finish();
  }

  explicit buffer(const std::vector<T>& values, memory kind = memory::device) : buffer(values.size(), kind) {
    CUDA_REQUIRE(cudaMemcpy(items_.get(), values.data(), count_ * sizeof(T), cudaMemcpyDefault));
    finish();
  }

  T* data() const { return static_cast<T*>(items_.get()); }
  std::size_t size() const { return count_; }

  // The contents, once every kernel has finished.
  std::vector<T> read() const {
    finish();
    std::vector<T> values(count_);
    CUDA_REQUIRE(cudaMemcpy(values.data(), items_.get(), count_ * sizeof(T), cudaMemcpyDefault));
    return values;
  }

 private:
  static void* allocate(std::size_t bytes, memory kind) {
    void* address = nullptr;
    CUDA_REQUIRE(kind == memory::device    ? cudaMalloc(&address, bytes)
                 : kind == memory::managed ? cudaMallocManaged(&address, bytes)
                                           : cudaHostAlloc(&address, bytes, cudaHostAllocMapped));
    return address;
  }

  std::size_t count_;
  std::unique_ptr<void, cudaError_t (*)(void*)> items_;
};

}  // namespace support
