// What is compiling, and for which processor.
#pragma once

#include "version.hpp"

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define ATOMSMITH_DEVICE_PASS
#define ATOMSMITH_AMD
#elif defined(__CUDA_ARCH__)
#define ATOMSMITH_DEVICE_PASS
#define ATOMSMITH_SM (__CUDA_ARCH__ / 10)
#if defined(ATOMSMITH_TOOLKIT)  // the user asks for no instruction of a later release
#elif defined(__CUDACC_VER_MAJOR__)
#define ATOMSMITH_TOOLKIT (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#else
#define ATOMSMITH_TOOLKIT (CUDA_VERSION / 1000 * 100 + CUDA_VERSION / 10 % 100)
#endif
#endif

// Attributes, so that HIP's headers need not come first.
#if defined(__HIP__)
#define ATOMSMITH_GPU_COMPILER
#define ATOMSMITH_HOST_DEVICE __attribute__((host)) __attribute__((device))
#elif defined(__CUDACC__)
#define ATOMSMITH_GPU_COMPILER
#define ATOMSMITH_HOST_DEVICE __host__ __device__
#else
#define ATOMSMITH_HOST_DEVICE
#endif

#if defined(__SIZEOF_INT128__) || defined(__CUDACC_RTC_INT128__)
#define ATOMSMITH_INT128
#endif

#if defined(__GNUC__) && !defined(__CUDACC_RTC__)
#define ATOMSMITH_GNU_BUILTINS
#define ATOMSMITH_LIKELY(condition) __builtin_expect(condition, true)
#define ATOMSMITH_MAY_ALIAS __attribute__((may_alias))
#else
#define ATOMSMITH_LIKELY(condition) (condition)
#define ATOMSMITH_MAY_ALIAS
#endif

// Inlining is what removes the tests for an address space, and the switch on a constant order. In a debug
// build nothing folds, and it would only slow the compiler.
#if defined(ATOMSMITH_SM) && !defined(__CUDACC_DEBUG__)
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE __forceinline__
#elif defined(ATOMSMITH_GNU_BUILTINS) && defined(__OPTIMIZE__) && !defined(ATOMSMITH_SM)
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE inline __attribute__((always_inline))
#else
#define ATOMSMITH_INLINE ATOMSMITH_HOST_DEVICE inline
#endif

// Compiled separately, a function may take more registers than a kernel's launch bounds allow it.
#if defined(ATOMSMITH_SM) && defined(__CUDACC_RDC__)
#define ATOMSMITH_OUTLINE ATOMSMITH_INLINE
#elif defined(ATOMSMITH_DEVICE_PASS) && defined(__clang__)
#define ATOMSMITH_OUTLINE ATOMSMITH_HOST_DEVICE __attribute__((noinline))
#elif defined(ATOMSMITH_DEVICE_PASS)
#define ATOMSMITH_OUTLINE ATOMSMITH_HOST_DEVICE __noinline__
#else
#define ATOMSMITH_OUTLINE ATOMSMITH_HOST_DEVICE
#endif

#ifdef ATOMSMITH_DEVICE_PASS
#define ATOMSMITH_UNROLL _Pragma("unroll")
#define ATOMSMITH_NO_UNROLL _Pragma("unroll 1")
#else
#define ATOMSMITH_UNROLL
#define ATOMSMITH_NO_UNROLL
#endif

// Before a template that calls the user's code, which may be for the host alone.
#if defined(__NVCC__) && !defined(__CUDACC_RTC__)
#define ATOMSMITH_CALLS_USER_CODE _Pragma("nv_exec_check_disable")
#else
#define ATOMSMITH_CALLS_USER_CODE
#endif
