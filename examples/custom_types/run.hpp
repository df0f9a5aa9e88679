// What the examples share: repeatable input, and a parallel loop whose answer is checked.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <custom/atomic.hpp>
#include <thread>
#include <vector>

constexpr unsigned item_count = 1U << 18;

CUSTOM_HOST_DEVICE inline unsigned noise(unsigned seed) {
  seed = (seed ^ (seed >> 16)) * 0x45d9f3bU;
  seed = (seed ^ (seed >> 16)) * 0x45d9f3bU;
  return seed ^ (seed >> 16);
}

template <class State>
bool report(const char* processor, const State& found, const State& expected) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the floats must agree to the bit
  const bool same = std::memcmp(&found, &expected, sizeof(State)) == 0;
  std::printf("%s: %s the serial answer\n", processor, same ? "same as" : "DIFFERS from");
  return same;
}

template <class Update, class State>
bool agrees_on_cpu(State state, const State& expected) {
  constexpr unsigned thread_count = 4;
  std::vector<std::thread> threads(thread_count);
  for (unsigned first = 0; first < thread_count; ++first) {
    threads[first] = std::thread([&state, first] {
      for (unsigned item = first; item < item_count; item += thread_count) Update{}(state, item);
    });
  }
  for (std::thread& thread : threads) thread.join();
  return report("CPU threads", state, expected);
}

#ifdef __CUDACC__
template <class Update, class State>
__global__ void update_all(State* state) {
  Update{}(*state, (blockIdx.x * blockDim.x) + threadIdx.x);
}

template <class Update, class State>
bool agrees_on_gpu(State state, const State& expected) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::puts("GPU: none found");
    return true;
  }
  State* on_device = nullptr;
  cudaMalloc(&on_device, sizeof(State));
  cudaMemcpy(on_device, &state, sizeof(State), cudaMemcpyHostToDevice);
  update_all<Update><<<item_count / 256, 256>>>(on_device);
  cudaMemcpy(&state, on_device, sizeof(State), cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  const cudaError_t error = cudaGetLastError();
  if (error != cudaSuccess) std::printf("GPU: %s\n", cudaGetErrorString(error));
  return error == cudaSuccess && report("GPU", state, expected);
}
#endif

// Calls Update{}(state, item) for every item at once, on each processor. Returns an exit status.
template <class Update, class State>
int run(const State& initial, const State& expected) {
  bool agrees = agrees_on_cpu<Update>(initial, expected);
#ifdef __CUDACC__
  agrees = agrees_on_gpu<Update>(initial, expected) && agrees;
#endif
  return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
