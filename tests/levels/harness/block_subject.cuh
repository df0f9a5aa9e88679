// Subjects whose kernel sends every update through a block accumulator.
#pragma once

#include "library.hpp"
#include "subject.hpp"

namespace levels {

// Threads skip about, so the updates come from divergent lanes, and the accumulator is used three times over.
template <class T, class Op, unsigned Slots>
__global__ void __launch_bounds__(1024) accumulate(request r) {
  using accumulator = as::block::accumulator<T, Op, Slots>;
  __shared__ typename accumulator::storage storage;
  accumulator sums(storage, static_cast<T*>(r.out), r.slots);
  const std::size_t threads = blockDim.x * blockDim.y * blockDim.z;
  const std::size_t thread =
      blockIdx.x * threads + (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  // The second use has no updates.
  for (int use = 0; use < 3; ++use) {
    for (std::size_t i = thread; i < r.updates; i += gridDim.x * threads) {
      const int turn = i < r.updates / 2 || i * i % 7 < 2 ? 0 : 2;
      if (turn == use) sums.update(static_cast<const int*>(r.index)[i], static_cast<const T*>(r.values)[i]);
    }
    sums.flush();
  }
}

inline constexpr dim3 block_shapes[] = {{256}, {1}, {33}, {5, 3, 7}, {32, 32}};

template <class T, class Op, unsigned Slots>
subject block_subject(const std::string& name, const model& math) {
  return make_subject<T, int>(name, math, device_memory, [](const request& r) -> int {
    accumulate<T, Op, Slots><<<5, block_shapes[r.variant]>>>(r);
    return cudaGetLastError();
  });
}

// Tables from one slot, through the greatest that is dense, to far more than the accumulator holds.
template <class T, class Op, unsigned Slots = 256>
void check_accumulator(const std::string& name, const model& math, std::size_t updates = 12'007) {
  const subject tested = block_subject<T, Op, Slots>(name, math);
  setup how;
  how.guard_bytes = sizeof(T) % 4 == 0 ? 0 : 256;  // A narrow value may be reached through its word.
  for (const dim3& threads : block_shapes) {
    how.variant = &threads - block_shapes;
    how.misalignment = how.variant % 2;
    check(tested,
          std::vector<shape>{{keys::one, 1, updates},
                             {keys::uniform, Slots / 7 + 1, updates},
                             {keys::ragged_runs, Slots, updates},
                             {keys::uniform, Slots + 1, updates},
                             {keys::ends, 5001, updates},
                             {threads.y == 1 ? keys::zipf : keys::low_bits, 20'011, updates}},
          how);
  }
}

}  // namespace levels
