// HIP's runtime, by the CUDA names that device.cu uses.
#pragma once

#include <hip/hip_runtime.h>

#define cudaDeviceGetDefaultMemPool hipDeviceGetDefaultMemPool
#define cudaError_t hipError_t
#define cudaFreeAsync hipFreeAsync
#define cudaGetDeviceCount hipGetDeviceCount
#define cudaGetErrorString hipGetErrorString
#define cudaKernel_t hipFunction_t
#define cudaLibraryGetGlobal hipModuleGetGlobal
#define cudaLibraryGetKernel hipModuleGetFunction
#define cudaLibraryLoadFromFile(library, path, ...) hipModuleLoad(library, path)
#define cudaLibraryUnload hipModuleUnload
#define cudaLibrary_t hipModule_t
#define cudaMallocAsync hipMallocAsync
#define cudaMemPoolAttrReleaseThreshold hipMemPoolAttrReleaseThreshold
#define cudaMemPoolSetAttribute hipMemPoolSetAttribute
#define cudaMemPool_t hipMemPool_t
#define cudaMemcpy hipMemcpy
#define cudaMemcpyAsync hipMemcpyAsync
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaStreamPerThread hipStreamPerThread
#define cudaStreamSynchronize hipStreamSynchronize
#define cudaSuccess hipSuccess

inline hipError_t cudaLaunchKernel(hipFunction_t kernel, dim3 blocks, unsigned threads, void** arguments,
                                   unsigned shared_bytes, hipStream_t stream) {
  return hipModuleLaunchKernel(kernel, blocks.x, blocks.y, blocks.z, threads, 1, 1, shared_bytes, stream,
                               arguments, nullptr);
}
