// QUDA's overloads of CUDA's atomic functions, which are global as CUDA's are. Empty without CUDA or HIP.
#pragma once

#include "../atomic.hpp"

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#ifdef ATOMSMITH_GPU_COMPILER

__device__ __forceinline__ double2 atomicAdd(double2* addr, double2 val) {
  return atomsmith::fetch_add(addr, val);
}
__device__ __forceinline__ int2 atomicAdd(int2* addr, int2 val) { return atomsmith::fetch_add(addr, val); }
__device__ __forceinline__ short2 atomicAdd(short2* addr, short2 val) {
  return atomsmith::fetch_add(addr, val);
}
__device__ __forceinline__ char2 atomicAdd(char2* addr, char2 val) { return atomsmith::fetch_add(addr, val); }

// A template, so that it yields to CUDA's own overload wherever there is one: from sm_90. That one flushes
// subnormals and traps on shared memory. atomsmith::fetch_add does neither.
template <class = void>
__device__ __forceinline__ float2 atomicAdd(float2* addr, float2 val) {
  return atomsmith::fetch_add(addr, val);
}

#ifndef __HIP__  // which has its own
// Ignores NaN. Most offers lose, and as in a compare-and-swap loop those cost only a load.
__device__ __forceinline__ float atomicMax(float* addr, float val) {
  const float seen = atomsmith::load(addr);
  const bool loses = val < seen || __float_as_uint(val) == __float_as_uint(seen);
  return loses ? seen : atomsmith::fetch_max(addr, val);
}
#endif

#endif
