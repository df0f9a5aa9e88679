// What is compiling, and for which processor.
#pragma once

#include "version.hpp"

#ifdef __CUDA_ARCH__
#define ATOMSMITH_DEVICE_PASS
#define ATOMSMITH_SM (__CUDA_ARCH__ / 10)
#ifdef __CUDACC_VER_MAJOR__
#define ATOMSMITH_TOOLKIT (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#else
#define ATOMSMITH_TOOLKIT (CUDA_VERSION / 1000 * 100 + CUDA_VERSION / 10 % 100)
#endif
#endif

#ifdef __CUDACC__
#define ATOMSMITH_GPU_COMPILER
#define ATOMSMITH_HOST_DEVICE __host__ __device__
#else
#define ATOMSMITH_HOST_DEVICE
#endif

// Inlining is what removes the tests for an address space, and the switch on a constant order.
#if defined(__CUDA_ARCH__)
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE __forceinline__
#elif defined(__OPTIMIZE__)
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE inline __attribute__((always_inline))
#else
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE inline
#endif

#if defined(__CUDA_ARCH__)
#define ATOMSMITH_OUTLINE ATOMSMITH_HOST_DEVICE __noinline__
#define ATOMSMITH_UNROLL _Pragma("unroll")
#define ATOMSMITH_NO_UNROLL _Pragma("unroll 1")
#else
#define ATOMSMITH_OUTLINE ATOMSMITH_HOST_DEVICE
#define ATOMSMITH_UNROLL
#define ATOMSMITH_NO_UNROLL
#endif

// Before a template that calls the user's code, which may be for the host alone.
#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define ATOMSMITH_CALLS_USER_CODE _Pragma("nv_exec_check_disable")
#else
#define ATOMSMITH_CALLS_USER_CODE
#endif
