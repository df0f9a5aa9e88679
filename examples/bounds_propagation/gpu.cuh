// The same propagation in one block, on shared memory, and in a grid, on global memory.
#pragma once

#include <cooperative_groups.h>

#include <memory>
#include <stdexcept>
#include <vector>

#include "propagate.hpp"

namespace schedule {

using Block = battery::atomic_memory_block;
using Grid = battery::atomic_memory_grid;

template <class Memory, class Group>
__device__ void copy_out(const Group& group, const window<Memory>* windows, int count, plain_window* result) {
  for (int task = static_cast<int>(group.thread_rank()); task < count;
       task += static_cast<int>(group.size())) {
    result[task] = {Memory::load(windows[task].earliest), Memory::load(windows[task].latest)};
  }
}

static __global__ void block_kernel(problem project, plain_window* result) {
  extern __shared__ window<Block> windows[];
  __shared__ Block::atomic_type<int> last_change;
  const auto block = cooperative_groups::this_thread_block();
  propagate(block, project, windows, last_change);
  copy_out(block, windows, project.task_count, result);
}

static __global__ void grid_kernel(problem project, window<Grid>* windows, plain_window* result) {
  static __device__ Grid::atomic_type<int> last_change;
  const auto grid = cooperative_groups::this_grid();
  propagate(grid, project, windows, last_change);
  copy_out(grid, windows, project.task_count, result);
}

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
std::shared_ptr<T> allocate(int count) {
  T* items = nullptr;
  check(cudaMalloc(&items, count * sizeof(T)));
  return {items, cudaFree};
}

inline bool gpu_is_present() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

enum class team { block, grid };

inline std::vector<plain_window> solve_on_gpu(problem project, team workers) {
  constexpr int threads = 256;
  const auto constraints = allocate<precedence>(project.constraint_count);
  check(cudaMemcpy(constraints.get(), project.constraints, project.constraint_count * sizeof(precedence),
                   cudaMemcpyHostToDevice));
  project.constraints = constraints.get();
  const auto result = allocate<plain_window>(project.task_count);
  const auto windows = allocate<window<Grid>>(project.task_count);

  if (workers == team::block) {
    block_kernel<<<1, threads, project.task_count * sizeof(window<Block>)>>>(project, result.get());
    check(cudaGetLastError());
  } else {
    // A grid can synchronise only if all its blocks run at once.
    int blocks = 0;
    check(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
    window<Grid>* windows_argument = windows.get();
    plain_window* result_argument = result.get();
    void* arguments[] = {&project, static_cast<void*>(&windows_argument),
                         static_cast<void*>(&result_argument)};
    check(cudaLaunchCooperativeKernel(grid_kernel, blocks, threads, arguments));
  }

  std::vector<plain_window> solved(project.task_count);
  check(
      cudaMemcpy(solved.data(), result.get(), solved.size() * sizeof(plain_window), cudaMemcpyDeviceToHost));
  return solved;
}

}  // namespace schedule
