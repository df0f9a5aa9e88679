// The expected table, made with no atomics: one thread applies each slot's updates in turn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "device.cuh"
#include "patterns.hpp"

namespace bench {

// The updates of slot s are updates[first[s]] up to updates[first[s + 1]].
struct UpdatesBySlot {
  std::uint32_t slots;
  DeviceArray<std::uint32_t> first;
  DeviceArray<std::uint32_t> updates;
};

// For any list of indices.
UpdatesBySlot group_by_slot(const std::vector<std::uint32_t>& indices, std::uint32_t slots);

// For update i going to indexer(i % period). The answer is kept for later trials.
const UpdatesBySlot& group_by_slot(Indexer indexer, std::uint32_t updates, std::uint32_t period);

template <class Case, class T>
__global__ void reference_kernel(T* expected, std::uint32_t slots, const std::uint32_t* first,
                                 const std::uint32_t* updates, T value) {
  const std::size_t slot = thread_number();
  if (slot >= slots) return;
  const std::uint32_t end = first[slot + 1];
#pragma unroll 16
  for (std::uint32_t k = first[slot]; k < end; ++k) value = Case::apply(value, Case::operand(updates[k]));
  expected[slot] = value;
}

// The table lies in Buffer::expected.
template <class Case, class T = typename Case::Value>
const T* expected_table(const UpdatesBySlot& groups) {
  T* expected = reused<T>(Buffer::expected, groups.slots);
  reference_kernel<Case><<<blocks_for(groups.slots), block_threads>>>(
      expected, groups.slots, groups.first.get(), groups.updates.get(), Case::initial());
  check_cuda(cudaGetLastError());
  return expected;
}

template <class Case, class T>
__global__ void compare_kernel(const T* actual, std::size_t count, const T* expected, std::uint32_t slots,
                               unsigned* differs) {
  const std::size_t i = thread_number();
  if (i < count && !Case::matches(actual[i], expected[i % slots])) *differs = 1;
}

// Whether each of the `tables` tables at `actual` matches the one at `expected`.
template <class Case, class T>
bool tables_match(const T* actual, const T* expected, std::uint32_t slots, std::uint32_t tables = 1) {
  auto* flag = reused<unsigned>(Buffer::flag, 1);
  fill(flag, 1, 0U);
  const std::size_t count = std::size_t{slots} * tables;
  compare_kernel<Case><<<blocks_for(count), block_threads>>>(actual, count, expected, slots, flag);
  check_cuda(cudaGetLastError());
  unsigned differs = 1;
  check_cuda(cudaMemcpy(&differs, flag, sizeof differs, cudaMemcpyDeviceToHost));
  return differs == 0;
}

}  // namespace bench
