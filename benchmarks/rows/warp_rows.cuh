// The callers of the warp rows: ours, and the usual way to combine lanes.
#pragma once

#include <atomsmith/warp.hpp>

#include "../harness/call_rows.cuh"

namespace bench {

// Plain adds of nine components to one address would take a quarter of a second at the full size.
inline constexpr Sizes warp_sizes{20, 24, 24};

struct OursInWarp {
  static std::string name() { return "atomsmith::warp"; }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    if constexpr (Case::count > 1) {
      as::warp::store_add(&place.slot()->items, value.items);
    } else if constexpr (std::is_same_v<typename Case::Op, Max>) {
      as::warp::store_max(place.slot(), value);
    } else if constexpr (form == Form::fetch) {
      return as::warp::fetch_add(place.slot(), value);
    } else {
      as::warp::store_add(place.slot(), value);
    }
    return value;
  }
};

// Lanes with one address sum their operands in a tree, and the lowest adds the total.
// This is Westphal's "Voting and shuffling to optimize atomic operations", which code_saturne uses.
template <bool WholeWarp>
struct Match {
  static std::string name() { return "match, then add"; }
  template <class Whole, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    static_assert(form == Form::store);
    auto parts = from_bits<typename Whole::Parts>(value);
    const unsigned active = WholeWarp ? ~0U : __activemask();
    const unsigned lane = threadIdx.x % 32;
    const unsigned peers = __match_any_sync(active, reinterpret_cast<unsigned long long>(place.slot()));
    const unsigned lower = peers & ((1U << lane) - 1);
    unsigned higher = peers & (~1U << lane);
    for (int rank = __popc(lower); __any_sync(active, higher != 0); rank >>= 1) {
#pragma unroll
      for (auto& part : parts.items) {
        const auto other = __shfl_sync(active, part, __ffs(higher) - 1);
        if (higher != 0) part += other;
      }
      higher &= __ballot_sync(active, rank % 2 == 0);
    }
    if (lower == 0) PerComponent<Intrinsic>::update<Whole, form>(place, from_bits<T>(parts));
    return value;
  }
};

using MatchOnAddress = Match<false>;
using MatchInWholeWarp = Match<true>;

}  // namespace bench
