// What a scatter needs from the CUDA or HIP runtime: the GPU's sizes, launches and scratch memory.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define ATOMSMITH_RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define ATOMSMITH_RUNTIME(name) cuda##name
#endif

#include <algorithm>
#include <map>
#include <mutex>

#include "job.hpp"

#define ATOMSMITH_TRY(...)                                                        \
  do {                                                                            \
    if (const status failure = (__VA_ARGS__); failure != success) return failure; \
  } while (false)

namespace atomsmith::detail::scatter {

using status = ATOMSMITH_RUNTIME(Error_t);
using stream_type = ATOMSMITH_RUNTIME(Stream_t);
inline constexpr status success = ATOMSMITH_RUNTIME(Success);
inline constexpr status invalid_value = ATOMSMITH_RUNTIME(ErrorInvalidValue);

#ifdef __HIP__
inline constexpr status misaligned = hipErrorInvalidValue;
inline constexpr auto multiprocessor_count = hipDeviceAttributeMultiprocessorCount;
inline constexpr auto shared_memory_limit = hipDeviceAttributeMaxSharedMemoryPerBlock;
inline constexpr auto major_version = hipDeviceAttributeComputeCapabilityMajor;
inline constexpr bool is_cuda = false;
#else
inline constexpr status misaligned = cudaErrorMisalignedAddress;
inline constexpr auto multiprocessor_count = cudaDevAttrMultiProcessorCount;
inline constexpr auto shared_memory_limit = cudaDevAttrMaxSharedMemoryPerBlockOptin;
inline constexpr auto major_version = cudaDevAttrComputeCapabilityMajor;
inline constexpr bool is_cuda = true;
#endif

struct gpu {
  int ordinal;
  unsigned multiprocessors;
  size_type shared_bytes;  // that one block may ask for
  bool has_vector_atomics;

  // Two blocks share a multiprocessor where it has room for that, so that one works while the other waits.
  unsigned resident_blocks() const { return 2 * multiprocessors; }
  size_type table_bytes() const {
    return std::max<size_type>(shared_bytes / 2 - static_shared_bytes, 56 << 10);
  }
  size_type lone_table_bytes() const { return shared_bytes - static_shared_bytes; }

  static constexpr size_type static_shared_bytes = 4096;
};

inline status find_gpu(gpu& found) {
  int multiprocessors = 0;
  int shared_bytes = 0;
  int major = 0;
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(GetDevice)(&found.ordinal));
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(DeviceGetAttribute)(&multiprocessors, multiprocessor_count, found.ordinal));
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(DeviceGetAttribute)(&shared_bytes, shared_memory_limit, found.ordinal));
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(DeviceGetAttribute)(&major, major_version, found.ordinal));
  found = {found.ordinal, static_cast<unsigned>(multiprocessors), static_cast<size_type>(shared_bytes),
           is_cuda && major >= 9};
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
  if (is_cuda && shape.shared_bytes > 40 << 10) {
    ATOMSMITH_TRY(
        ATOMSMITH_RUNTIME(FuncSetAttribute)(entry, ATOMSMITH_RUNTIME(FuncAttributeMaxDynamicSharedMemorySize),
                                            static_cast<int>(shape.most_shared_bytes)));
  }
  void* addresses[] = {&arguments...};
  return ATOMSMITH_RUNTIME(LaunchKernel)(entry, shape.blocks, shape.threads, addresses, shape.shared_bytes,
                                         stream);
}

inline status fill_with_zeros(void* memory, size_type bytes, stream_type stream) {
  return ATOMSMITH_RUNTIME(MemsetAsync)(memory, 0, bytes, stream);
}

// CUDA's default pool gives its memory back at every synchronisation, which costs more than a scatter.
inline status find_pool(ATOMSMITH_RUNTIME(MemPool_t) & pool) {
  static std::mutex lock;
  static std::map<int, ATOMSMITH_RUNTIME(MemPool_t)> pools;
  int ordinal = 0;
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(GetDevice)(&ordinal));
  const std::lock_guard<std::mutex> held(lock);
  if (pools.count(ordinal) == 0) {
    ATOMSMITH_RUNTIME(MemPoolProps) properties{};
    properties.allocType = ATOMSMITH_RUNTIME(MemAllocationTypePinned);
    properties.location.type = ATOMSMITH_RUNTIME(MemLocationTypeDevice);
    properties.location.id = ordinal;
    unsigned long long kept_bytes = 256 << 20;
    // Making a pool would otherwise end a graph capture.
    ATOMSMITH_RUNTIME(StreamCaptureMode) mode = ATOMSMITH_RUNTIME(StreamCaptureModeRelaxed);
    ATOMSMITH_TRY(ATOMSMITH_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode));
    status made = ATOMSMITH_RUNTIME(MemPoolCreate)(&pool, &properties);
    if (made == success)
      made = ATOMSMITH_RUNTIME(MemPoolSetAttribute)(pool, ATOMSMITH_RUNTIME(MemPoolAttrReleaseThreshold),
                                                    &kept_bytes);
    ATOMSMITH_TRY(ATOMSMITH_RUNTIME(ThreadExchangeStreamCaptureMode)(&mode));
    ATOMSMITH_TRY(made);
    pools[ordinal] = pool;
  }
  pool = pools[ordinal];
  return success;
}

inline constexpr size_type scratch_alignment = 256;

inline size_type round_up(size_type bytes) { return parts_of(bytes, scratch_alignment) * scratch_alignment; }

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
  ATOMSMITH_RUNTIME(MemPool_t) pool = nullptr;
  void* memory = nullptr;
  ATOMSMITH_TRY(find_pool(pool));
  ATOMSMITH_TRY(ATOMSMITH_RUNTIME(MallocFromPoolAsync)(&memory, bytes, pool, stream));
  const status used = use(static_cast<char*>(memory));
  const status freed = ATOMSMITH_RUNTIME(FreeAsync)(memory, stream);
  return used != success ? used : freed;
}

}  // namespace atomsmith::detail::scatter
