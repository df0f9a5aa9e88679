// A made-up table of two columns.
#pragma once

#include <type_traits>

#include "support.cuh"

namespace workloads::group_by {

template <class T>
struct table {
  std::size_t key_count;
  device_array<unsigned> keys;
  device_array<T> values;
};

// Of either sign. A double has few enough digits for every order of a sum to give the same bits.
template <class T>
__host__ __device__ T value_in_row(std::size_t row) {
  const auto bits = static_cast<std::int64_t>(random_bits(row, 0));
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(bits >> 40) / 128;
  } else {
    return sizeof(T) == 8 ? bits >> 24 : static_cast<T>(bits) * 65521;
  }
}

// Keys are uniform and in no order. Given 16 rows for each, every key occurs.
template <class T>
table<T> make_table(std::size_t row_count, std::size_t key_count) {
  const table<T> made{key_count, device_array<unsigned>(row_count), device_array<T>(row_count)};
  for_each(row_count, [=, keys = made.keys.data(), values = made.values.data()] __device__(std::size_t row) {
    keys[row] = (row % 16 == 0 ? row / 16 : random_bits(row, 1)) % key_count;
    values[row] = value_in_row<T>(row);
  });
  return made;
}

}  // namespace workloads::group_by
