// What the four programs share: device memory, made-up numbers, and the check of a result.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

namespace workloads {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// Copies share the memory.
template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) : size_(size) {
    T* memory = nullptr;
    check(cudaMalloc(&memory, size * sizeof(T)));
    memory_.reset(memory, cudaFree);
    zero();
  }
  explicit device_array(const std::vector<T>& values) : device_array(values.size()) {
    check(cudaMemcpy(data(), values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  T* data() const { return memory_.get(); }
  std::size_t size() const { return size_; }
  void zero() const { check(cudaMemsetAsync(data(), 0, size_ * sizeof(T))); }
  std::vector<T> to_host() const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data(), size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  std::shared_ptr<T> memory_;
};

template <class Step>
__global__ void for_each_kernel(std::size_t count, Step step) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) step(i);
}

// Calls step(i) for each i below count, in a GPU thread of its own.
template <class Step>
void for_each(std::size_t count, const Step& step) {
  constexpr unsigned threads = 256;
  for_each_kernel<<<static_cast<unsigned>(count / threads + 1), threads>>>(count, step);
  check(cudaGetLastError());
}

// Number i of one of many streams, by SplitMix64.
__host__ __device__ inline std::uint64_t random_bits(std::uint64_t i, std::uint64_t stream) {
  std::uint64_t bits = (i + (stream << 40) + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

__host__ __device__ inline float random_between(float low, float high, std::uint64_t i,
                                                std::uint64_t stream) {
  return low + (high - low) * static_cast<float>(random_bits(i, stream) >> 41) * 0x1p-23F;
}

// |actual - reference| / |reference|, with `actual` read as that many Scalars.
template <class Scalar>
double relative_error(const void* actual, const device_array<double>& reference) {
  constexpr std::size_t threads = 1 << 16;
  const device_array<double2> parts(threads);
  for_each(threads, [scalars = static_cast<const Scalar*>(actual), expected = reference.data(),
                     size = reference.size(), out = parts.data()] __device__(std::size_t thread) {
    double2 squares{};
    for (std::size_t i = thread; i < size; i += threads) {
      const double difference = static_cast<double>(scalars[i]) - expected[i];
      squares.x += difference * difference;
      squares.y += expected[i] * expected[i];
    }
    out[thread] = squares;
  });
  double2 total{};
  for (const double2& part : parts.to_host()) total = {total.x + part.x, total.y + part.y};
  return std::sqrt(total.x / total.y);
}

inline bool report(const char* what, bool correct) {
  std::printf("%s: %s\n", what, correct ? "matches the reference" : "WRONG");
  return correct;
}

// The exit status of a program whose work says whether it was right. CTest takes 77 as a skip.
template <class Work>
int run_on_gpu(const Work& work) {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus == 0) {
    std::fputs("This program needs a GPU.\n", stderr);
    return 77;
  }
  try {
    return work() ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace workloads
