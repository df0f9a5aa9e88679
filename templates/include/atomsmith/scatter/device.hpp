// A scatter on the GPU.
#pragma once

#include "../detail/scatter/fixed_point.hpp"

#ifdef ATOMSMITH_GPU_COMPILER
#include "../detail/scatter/device_run.hpp"

namespace atomsmith::device {

// Queues the work on options.stream and returns. `values` points to n rows, or is a constant<T>. Nothing else
// may touch `out` until the work is done. An index outside the table prints a message, and the stream fails.
template <class Op, class T, class Index, class Values>
detail::scatter::status scatter(Op /*operation*/, T* out, std::size_t slots, const Index* index,
                                const Values& values, std::size_t n, const scatter_options& options = {}) {
  return detail::scatter::run_on_device(detail::scatter::make_job<Op>(out, slots, index, values, n, options),
                                        options);
}

// How much options.scratch must hold for such a call on the current GPU. `out` gives the type, and is not
// read.
template <class Op, class T>
std::size_t scatter_scratch_bytes(Op /*operation*/, const T* /*out*/, std::size_t slots, std::size_t n,
                                  const scatter_options& options = {}) {
  constexpr T* nowhere = nullptr;
  constexpr const int* no_indices = nullptr;
  return detail::scatter::scratch_bytes_on_device(
      detail::scatter::make_job<Op>(nowhere, slots, no_indices, nowhere, n, options), options);
}

}  // namespace atomsmith::device
#endif
