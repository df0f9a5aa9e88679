// Rows of two or four floats that go straight to the table. A thread takes a whole row, for one vector
// instruction.
#pragma once

#include "own_tiles.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
__device__ __forceinline__ bool has_short_rows(const Job& work) {
  const auto& from = work.from;
  const address_bits misaligned =
      (bits_of(from.values) | bits_of(work.table)) & (from.width * Job::in_format::bytes - 1);
  return (from.width == 2 || from.width == 4) && from.values != nullptr && misaligned == 0;
}

template <size_type Width, class Job>
__device__ __forceinline__ void send_short_rows(const Job& work, const sink_for<Job>& to, share items) {
  using row = vector<typename Job::in_format::bits, Width>;
  using sums = partial<repeated<typename Job::sums::format, Width>, op::add>;
  constexpr unsigned count = 8 / Width;
  const auto& from = work.from;
  const size_type end = items.end / Width;
  ATOMSMITH_NO_UNROLL
  for (size_type begin = items.begin / Width; begin < end; begin += count * block_threads) {
    const size_type first = begin + threadIdx.x;
    array<row, count> given{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      if (first + i * block_threads < end)
        given[i] = read_once(static_cast<const row*>(untyped(from.values)) + first + i * block_threads);
    }
    const auto indices = read_indices<count>(from, first, end);
    array<keyed<typename sums::bits>, count> rows{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      rows[i].key = indices[i];
      for (size_type c = 0; c < Width; ++c) rows[i].value[c] = Job::sums::of(given[i][c]);
    }
    merge_runs_in<sums>(rows, 1, fewest_direct_repeats);
    ATOMSMITH_UNROLL
    for (const auto& sum : rows) {
      if (sum.key != no_key) to.put(sum.key * Width, cast_bits<array<typename Job::bits, Width>>(sum.value));
    }
  }
}

}  // namespace atomsmith::detail::scatter
