// What the operator asks of the kernels. It names no tensor, so nvcc never reads ATen's headers.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <functional>

namespace atomsmith_torch {

struct sum;
struct prod;
struct amin;
struct amax;

struct Scatter {
  void* out;
  std::size_t slots;
  const void* index;
  bool index_is_64_bit;
  const void* values;
  std::size_t updates;
  std::size_t width;
  bool reproducible;
  cudaStream_t stream;
  std::function<void*(std::size_t bytes)> allocate_scratch;
};

// Instantiated in kernels/, in files that take about equally long to compile.
template <class T, class Reduction>
cudaError_t launch(const Scatter& scatter);

}  // namespace atomsmith_torch
