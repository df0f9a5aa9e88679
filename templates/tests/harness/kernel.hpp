// The one kernel of a device module. Cells get generic addresses, so the same code serves both memories.
#pragma once

#include "batch.hpp"

// The grid is (tiles, runs, blocks).
extern "C" __global__ void run_batch(const atomsmith_test::Batch batch, const bool in_shared) {
  extern __shared__ __attribute__((aligned(32))) atomsmith_test::Byte shared[];
  atomsmith_test::Byte* const global = batch.tile_memory(blockIdx.y, blockIdx.x);
  const unsigned copied_bytes = in_shared ? batch.tile_bytes : 0;

  for (unsigned i = threadIdx.x; i < copied_bytes; i += blockDim.x) shared[i] = global[i];
  __syncthreads();
  const unsigned threads = gridDim.z * blockDim.x;
  for (unsigned i = (blockIdx.z * blockDim.x) + threadIdx.x; i < batch.calls_per_tile; i += threads) {
    batch.call(blockIdx.y, blockIdx.x, i, in_shared ? shared : global);
  }
  __syncthreads();
  for (unsigned i = threadIdx.x; i < copied_bytes; i += blockDim.x) global[i] = shared[i];
}
