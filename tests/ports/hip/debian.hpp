// Debian's HIP 5.2 headers call this from __syncthreads, and the device library of ROCm 6 no longer has it.
#pragma once

#include <hip/hip_runtime.h>

#if HIP_VERSION_MAJOR < 6
extern "C" __device__ __attribute__((weak)) void __atomic_work_item_fence(__cl_mem_fence_flags,
                                                                          __memory_order, __memory_scope) {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
}
#endif
