// The usual 128-bit sum where nobody reads the old value: two adds and a carry, which beat a CAS loop.
#pragma once

#include "../harness/callers.cuh"

namespace bench {

template <cuda::thread_scope scope = cuda::thread_scope_device>
__device__ void add_with_carry(Int128* sum, Int128 value) {
  using Half = cuda::atomic_ref<std::uint64_t, scope>;
  auto* halves = reinterpret_cast<std::uint64_t*>(sum);
  const auto low = static_cast<std::uint64_t>(value);
  const bool carries = Half(halves[0]).fetch_add(low, cuda::memory_order_relaxed) > ~low;
  const std::uint64_t high = static_cast<std::uint64_t>(value >> 64) + carries;
  if (high != 0) Half(halves[1]).fetch_add(high, cuda::memory_order_relaxed);
}

}  // namespace bench
