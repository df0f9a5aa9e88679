// Which threads an operation is atomic for, and what it orders.
#pragma once

#include "config.hpp"

namespace atomsmith {

enum class scope : unsigned char { thread, block, cluster, device, system };
enum class order : unsigned char { relaxed, acquire, release, acq_rel, seq_cst };

namespace detail {

// A write that covers a neighbour must be atomic for the neighbour's block too.
template <scope S>
inline constexpr scope neighbour_scope = S < scope::device ? scope::device : S;

template <order O>
inline constexpr bool is_load_order = O != order::release && O != order::acq_rel;

template <order O>
inline constexpr bool is_store_order = O != order::acquire && O != order::acq_rel;

}  // namespace detail
}  // namespace atomsmith
