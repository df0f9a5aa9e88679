// Every reduction of every dtype is this one call of the library.
#pragma once

#include <atomics/scatter.hpp>
#include <cstdint>
#include <type_traits>

#include "launch.hpp"

namespace atomsmith_torch {

template <class T, class Reduction>
constexpr auto operation_for() {
  namespace op = atomics::op;
  if constexpr (std::is_same_v<Reduction, sum>) {
    return op::add{};
  } else if constexpr (std::is_same_v<Reduction, prod>) {
    return op::mul{};
  } else if constexpr (std::is_same_v<Reduction, amin>) {
    return std::conditional_t<std::is_integral_v<T>, op::min, op::fminimum>{};
  } else {
    return std::conditional_t<std::is_integral_v<T>, op::max, op::fmaximum>{};
  }
}

template <class T, class Reduction>
cudaError_t launch(const Scatter& scatter) {
  constexpr auto operation = operation_for<T, Reduction>();
  auto* const out = static_cast<T*>(scatter.out);
  const auto* const values = static_cast<const T*>(scatter.values);

  atomics::scatter_options options;
  options.width = scatter.width;
  options.reproducible = scatter.reproducible;
  options.stream = scatter.stream;
  options.scratch_bytes =
      atomics::device::scatter_scratch_bytes(operation, out, scatter.slots, scatter.updates, options);
  options.scratch = scatter.allocate_scratch(options.scratch_bytes);

  const auto run = [&](const auto* index) {
    return atomics::device::scatter(operation, out, scatter.slots, index, values, scatter.updates, options);
  };
  return scatter.index_is_64_bit ? run(static_cast<const std::int64_t*>(scatter.index))
                                 : run(static_cast<const std::int32_t*>(scatter.index));
}

}  // namespace atomsmith_torch

#define INSTANTIATE(T, reduction) \
  template cudaError_t atomsmith_torch::launch<T, atomsmith_torch::reduction>(const Scatter&)

#define INSTANTIATE_ALL_BUT_SUM(T) \
  INSTANTIATE(T, prod);            \
  INSTANTIATE(T, amin);            \
  INSTANTIATE(T, amax)
