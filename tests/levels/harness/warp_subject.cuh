// Subjects whose kernel makes one warp-level call for each update.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "library.hpp"
#include "subject.hpp"

namespace levels {

// Which lanes make a call together.
enum lanes_variant : int {
  whole_warps,        // but for the last
  partial_warps,      // blocks of 7 x 11 threads
  divergent_loop,     // each lane has from one to five updates
  random_subsets,     // lanes take turns, with the turn's ballot as the mask
  full_mask,          // the same turns, with a mask of all lanes
  interleaved_masks,  // at once, every third lane in one mask
  half_warp_masks,
  lanes_variants,
};

// `Call::call(mask..., slot, value)` makes the update, and may return the old value.
template <class Call, class T, class... Mask>
__device__ void update_one(const request& r, T* table, std::size_t i, Mask... mask) {
  if (i >= r.updates) return;
  T* const slot = table + static_cast<const int*>(r.index)[i];
  const T& value = static_cast<const T*>(r.values)[i];
  if constexpr (Call::returns) {
    const auto old = Call::call(mask..., slot, value);
    memcpy(static_cast<void*>(static_cast<T*>(r.olds) + i), &old, sizeof(T));
  } else {
    Call::call(mask..., slot, value);
  }
}

__device__ inline unsigned scrambled(std::size_t x) {
  return (x * x * 0x9e3779b97f4a7c15 + x * 0xbf58476d1ce4e5b9) >> 40;
}

template <class Call, class T>
__device__ void update_all(const request& r, T* table) {
  const unsigned in_block = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned threads = blockDim.x * blockDim.y;
  const unsigned lane = in_block % 32;
  // Whole blocks go round, so that every lane is there for the ballot.
  for (std::size_t base = std::size_t{blockIdx.x} * threads; base < r.updates; base += gridDim.x * threads) {
    const std::size_t thread = base + in_block;
    if (r.variant <= divergent_loop) {
      const auto first = [&](std::size_t t) {
        return r.variant == divergent_loop ? 3 * t - scrambled(t) % 3 : t;
      };
      for (std::size_t i = first(thread); i < first(thread + 1); ++i) update_one<Call>(r, table, i);
      continue;
    }
    const unsigned turns = r.variant <= full_mask ? 1 + scrambled(thread / 32) % 9 : 1;
    for (unsigned turn = 0; turn < turns; ++turn) {
      const bool mine = scrambled(thread) % turns == turn;
      const unsigned ballot = __ballot_sync(~0U, mine);
      const unsigned mask = r.variant == random_subsets      ? ballot
                            : r.variant == interleaved_masks ? 0x49249249U << lane % 3
                            : r.variant == half_warp_masks   ? 0xffffU << (lane & 16)
                                                             : ~0U;
      if (mine) update_one<Call>(r, table, thread, mask);
    }
  }
}

template <class Call, class T>
__global__ void update_global_table(request r) {
  update_all<Call>(r, static_cast<T*>(r.out));
}

inline constexpr std::size_t most_shared_slots = 512;

// For one block.
template <class Call, class T>
__global__ void update_shared_table(request r) {
  alignas(16) __shared__ unsigned char table[most_shared_slots * sizeof(T)];
  const bool first = threadIdx.x == 0 && threadIdx.y == 0;
  if (first) memcpy(table, r.out, r.slots * sizeof(T));
  __syncthreads();
  update_all<Call>(r, reinterpret_cast<T*>(table));
  __syncthreads();
  if (first) memcpy(r.out, table, r.slots * sizeof(T));
}

enum class space { global, shared };

template <class T, class Call, space Space = space::global>
subject warp_subject(const std::string& name, const model& math) {
  subject result = make_subject<T, int>(name, math, device_memory, [](const request& r) -> int {
    const dim3 threads = r.variant == partial_warps ? dim3(7, 11) : dim3(128);
    if constexpr (Space == space::global) {
      update_global_table<Call, T><<<24, threads>>>(r);
    } else {
      update_shared_table<Call, T><<<1, threads>>>(r);
    }
    return cudaGetLastError();
  });
  result.returns_old_values = Call::returns;
  return result;
}

// Defines a Call for a function of as::warp, such as LEVELS_WARP_CALL(name, true, fetch_add<>).
#define LEVELS_WARP_CALL(name, returns_old_value, ...)       \
  struct name {                                              \
    static constexpr bool returns = returns_old_value;       \
    template <class... Arguments>                            \
    __device__ static auto call(const Arguments&... given) { \
      return as::warp::__VA_ARGS__(given...);                \
    }                                                        \
  }

// Every shape of group, from every choice of lanes. Tables fit shared memory.
inline void check_warp(const subject& tested, std::size_t updates = 2021) {
  setup how;
  how.guard_bytes = tested.bytes % 4 == 0 ? 0 : 256;  // A narrow value may be reached through its word.
  for (const keys pattern : {keys::one, keys::few, keys::zipf, keys::runs, keys::ragged_runs,
                             keys::rising_runs, keys::falling_runs, keys::uniform, keys::linear}) {
    const workload work = make_workload(tested, {pattern, most_shared_slots - 1, updates});
    for (how.variant = 0; how.variant < lanes_variants; ++how.variant) {
      INFO("keys #" << static_cast<int>(pattern));
      how.misalignment = how.variant % 2;
      check(tested, work, how);
    }
  }
}

}  // namespace levels
