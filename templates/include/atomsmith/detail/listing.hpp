// The terms in which listed.hpp repeats the spec's `generate` entries.
#pragma once

#include "../order.hpp"
#include "traits.hpp"

namespace atomsmith::detail {

// A set of scope and order pairs has one bit for each.
template <scope S, order O>
inline constexpr unsigned point = 1U << (5 * static_cast<unsigned>(S) + static_cast<unsigned>(O));

template <scope... S>
inline constexpr unsigned scopes = (point<S, order::relaxed> | ...);

template <order... O>
inline constexpr unsigned orders = (point<scope::thread, O> | ...);

template <scope S>
inline constexpr unsigned any_order = 0x1fU * scopes<S>;

}  // namespace atomsmith::detail
