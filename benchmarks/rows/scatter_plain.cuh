// The peer of the block and scatter rows: one thread and one atomic for each value.
#pragma once

#include <atomsmith/atomic.hpp>

#include "scatter_trial.cuh"

namespace bench {

template <class Op>
using OurOp = std::conditional_t<std::is_same_v<Op, Max>, atomsmith::op::max, atomsmith::op::add>;

template <class T>
__device__ void plain_update(Add /*op*/, T* out, std::size_t i, T value) {
  atomicAdd(out + i, value);
}

// As PyTorch does: CUDA's scalar add is a CAS loop, and the paired one an instruction.
__device__ inline void plain_update(Add /*op*/, __nv_bfloat16* out, std::size_t i, __nv_bfloat16 value) {
  const __nv_bfloat16 zero = __ushort_as_bfloat16(0x8000);
  atomicAdd(reinterpret_cast<__nv_bfloat162*>(out) + i / 2,
            i % 2 == 0 ? __halves2bfloat162(value, zero) : __halves2bfloat162(zero, value));
}

__device__ inline void plain_update(Add /*op*/, short* out, std::size_t i, short value) {
  auto* slot = reinterpret_cast<unsigned short*>(out + i);
  unsigned short seen = *static_cast<volatile unsigned short*>(slot);
  unsigned short expected = 0;
  do {
    expected = seen;
    seen = atomicCAS(slot, expected, static_cast<unsigned short>(expected + value));
  } while (seen != expected);
}

__device__ inline void plain_update(Max /*op*/, int* out, std::size_t i, int value) {
  atomicMax(out + i, value);
}

// The fastest way that CUDA offers, though it is wrong for NaN.
__device__ inline void plain_update(Max /*op*/, float* out, std::size_t i, float value) {
  if (value >= 0) {
    atomicMax(reinterpret_cast<int*>(out + i), __float_as_int(value));
  } else {
    atomicMin(reinterpret_cast<unsigned*>(out + i), __float_as_uint(value));
  }
}

// The width is a constant, which spares the peer a division.
template <class Op, std::uint32_t width, class T, class Index>
__global__ void __launch_bounds__(block_threads) plain_kernel(Scatter<T, Index> job) {
  const std::size_t element = thread_number();
  if (element >= job.updates * width) return;
  const auto row = static_cast<std::size_t>(job.index[element / width]);
  plain_update(Op{}, job.out, row * width + element % width, job.values[element]);
}

template <std::uint32_t width = 1, class T, class Op, class Index>
Contender plain_peer(const ScatterTrial<T, Op, Index>& trial, Keys keys) {
  const auto launch = [](const Scatter<T, Index>& job) {
    plain_kernel<Op, width><<<blocks_for(job.updates * width), block_threads>>>(job);
  };
  if (!std::is_same_v<T, short>) return trial.contender("plain atomics", Role::peer, launch);
  // A CAS loop would take minutes over hot keys. Fewer updates mean fewer retries, which flatters it.
  const Pattern pattern = keys.indexer.pattern;
  const bool hot = pattern == Pattern::hot256 || pattern == Pattern::zipf;
  const int limit_bits = pattern == Pattern::one ? 13 : hot ? 17 : 32;
  return trial.contender("CAS loop (fewer hot updates)", Role::peer, launch, std::size_t{1} << limit_bits);
}

}  // namespace bench
