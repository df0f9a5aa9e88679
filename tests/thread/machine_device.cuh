// The GPU's half of machine.hpp.
#pragma once

#include "gpu.cuh"

#define MACHINE __device__
#define MACHINE_SHARED __shared__

// Unlike __CUDA_ARCH__, this is the same in the host's pass, which must see the same kernels.
#define MACHINE_FIRST(first, ...) first
#define MACHINE_OLDEST(...) MACHINE_FIRST(__VA_ARGS__, 0)
#if defined(__CUDA_ARCH_LIST__) && MACHINE_OLDEST(__CUDA_ARCH_LIST__) >= 900
#define MACHINE_HAS_CLUSTERS 1
#else
#define MACHINE_HAS_CLUSTERS 0
#endif
#define MACHINE_HAS_16_BYTE_CAS MACHINE_HAS_CLUSTERS

inline constexpr bool on_device = true;

inline void skip_without_machine() { support::skip_without_gpu(); }

using support::buffer;

static __device__ int failed_line;

[[maybe_unused]] static __device__ __noinline__ void note_failure(int line) {
  atomicCAS(&failed_line, 0, line);
}

template <class Body>
static __global__ void __launch_bounds__(512) run_kernel(Body body) {
  body(static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
}

// Gives the first line that failed, or zero.
template <class Body>
static int run_threads(int blocks, int threads, const Body& body, int cluster_size) {
  int line = 0;
  CUDA_REQUIRE(cudaMemcpyToSymbol(failed_line, &line, sizeof(line)));
  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {static_cast<unsigned>(cluster_size), 1, 1};
  cudaLaunchConfig_t config{};
  config.gridDim = blocks;
  config.blockDim = threads;
  config.attrs = &cluster;
  config.numAttrs = MACHINE_HAS_CLUSTERS && cluster_size > 1 ? 1 : 0;
  CUDA_REQUIRE(cudaLaunchKernelEx(&config, run_kernel<Body>, body));
  support::finish();
  CUDA_REQUIRE(cudaMemcpyFromSymbol(&line, failed_line, sizeof(line)));
  return line;
}
