// What both scatters take.
#pragma once

#include <cstddef>

namespace atomsmith {

struct scatter_options {
  std::size_t width = 1;          // each slot, and each update, is a row of this many values
  bool reproducible = false;      // the same bits for every run and input order, on host and device
  void* stream = nullptr;         // device: a cudaStream_t
  bool skip_bad_indices = false;  // instead of stopping at an index outside the table
  void* scratch = nullptr;        // device: memory to work in, instead of the library's pool
  std::size_t scratch_bytes = 0;  // at least device::scatter_scratch_bytes
  unsigned threads = 0;           // host: 0 is all
};

// In place of `values`, gives every update the same value.
template <class T>
struct constant {
  T value;
};

}  // namespace atomsmith
