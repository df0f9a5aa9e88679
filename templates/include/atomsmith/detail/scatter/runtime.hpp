// What a scatter needs from the CUDA runtime: the GPU's sizes, launches and scratch memory.
#pragma once

#include <cuda_runtime.h>

#include <map>
#include <mutex>

#include "../../scatter/options.hpp"
#include "../traits.hpp"

#define ATOMSMITH_TRY(...)                                                        \
  do {                                                                            \
    if (const status failure = (__VA_ARGS__); failure != success) return failure; \
  } while (false)

namespace atomsmith::detail::scatter {

using status = cudaError_t;
using stream_type = cudaStream_t;
inline constexpr status success = cudaSuccess;
inline constexpr status invalid_value = cudaErrorInvalidValue;
inline constexpr status misaligned = cudaErrorMisalignedAddress;

struct gpu {
  int ordinal;
  unsigned multiprocessors;
  size_type shared_bytes;  // that one block may ask for
  bool has_vector_atomics;
};

inline status find_gpu(gpu& found) {
  int multiprocessors = 0;
  int shared_bytes = 0;
  int major = 0;
  ATOMSMITH_TRY(cudaGetDevice(&found.ordinal));
  ATOMSMITH_TRY(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, found.ordinal));
  ATOMSMITH_TRY(
      cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, found.ordinal));
  ATOMSMITH_TRY(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, found.ordinal));
  found = {found.ordinal, static_cast<unsigned>(multiprocessors), static_cast<size_type>(shared_bytes),
           major >= 9};
  return success;
}

struct launch_shape {
  dim3 blocks;
  unsigned threads;
  size_type shared_bytes = 0;
  size_type most_shared_bytes =
      0;  // that any launch of the kernel uses, so that threads do not undo each other
};

// Unlike <<<>>>, this returns its own error and not one that an earlier call left behind.
template <class... Parameters>
status launch(void (*kernel)(Parameters...), const launch_shape& shape, stream_type stream,
              typename type_is<Parameters>::type... arguments) {
  const void* const entry = reinterpret_cast<const void*>(kernel);
  if (shape.shared_bytes > 40 << 10) {
    ATOMSMITH_TRY(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                       static_cast<int>(shape.most_shared_bytes)));
  }
  void* addresses[] = {&arguments...};
  return cudaLaunchKernel(entry, shape.blocks, shape.threads, addresses, shape.shared_bytes, stream);
}

inline status fill_with_zeros(void* memory, size_type bytes, stream_type stream) {
  return cudaMemsetAsync(memory, 0, bytes, stream);
}

// CUDA's default pool gives its memory back at every synchronisation, which costs more than a scatter.
inline status find_pool(cudaMemPool_t& pool) {
  static std::mutex lock;
  static std::map<int, cudaMemPool_t> pools;
  int ordinal = 0;
  ATOMSMITH_TRY(cudaGetDevice(&ordinal));
  const std::lock_guard<std::mutex> held(lock);
  if (pools.count(ordinal) == 0) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = ordinal;
    unsigned long long kept_bytes = 256 << 20;
    // Making a pool would otherwise end a graph capture.
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    ATOMSMITH_TRY(cudaThreadExchangeStreamCaptureMode(&mode));
    status made = cudaMemPoolCreate(&pool, &properties);
    if (made == success) made = cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
    ATOMSMITH_TRY(cudaThreadExchangeStreamCaptureMode(&mode));
    ATOMSMITH_TRY(made);
    pools[ordinal] = pool;
  }
  pool = pools[ordinal];
  return success;
}

inline constexpr size_type scratch_alignment = 256;

inline size_type round_up(size_type bytes) {
  return (bytes + scratch_alignment - 1) / scratch_alignment * scratch_alignment;
}

// Calls use(memory) with aligned scratch memory: the caller's, or some that is freed in stream order.
template <class Use>
status with_scratch(size_type bytes, const scatter_options& options, const Use& use) {
  if (bytes == 0) return use(nullptr);
  if (options.scratch != nullptr) {
    if (options.scratch_bytes < bytes + scratch_alignment) return invalid_value;
    return use(static_cast<char*>(options.scratch) +
               (round_up(bits_of(options.scratch)) - bits_of(options.scratch)));
  }
  const auto stream = static_cast<stream_type>(options.stream);
  cudaMemPool_t pool = nullptr;
  void* memory = nullptr;
  ATOMSMITH_TRY(find_pool(pool));
  ATOMSMITH_TRY(cudaMallocFromPoolAsync(&memory, bytes, pool, stream));
  const status used = use(static_cast<char*>(memory));
  const status freed = cudaFreeAsync(memory, stream);
  return used != success ? used : freed;
}

}  // namespace atomsmith::detail::scatter
