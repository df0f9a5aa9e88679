// Lists a job's rows by ranges of their index, which is cheap beside moving wide rows. A tile of the list
// then holds most updates of its slots, so that each row of the table is written about once.
#pragma once

#include "buckets.hpp"
#include "survey.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned most_ranges = 4096;

struct alignas(8) listed_row {
  unsigned index;  // no_key where it is bad
  unsigned row;
};

struct row_list {
  listed_row* entries;
  unsigned* sizes;    // of each range, from zero. One more says whether the rows are listed at all
  unsigned* offsets;  // for each block, where its rows start within each range
  unsigned ranges;    // the last takes the bad indices too
  unsigned log_range_slots;

  __device__ __forceinline__ bool is_filled() const { return ranges > 0 && sizes[ranges] != 0; }
};

// Whether a stretch of the job, taken as it comes, has so few indices that a list would add little.
__device__ __forceinline__ bool mostly_repeats(const index_list& from, unsigned rows, unsigned* counts) {
  constexpr unsigned each = 4;
  constexpr unsigned sample = each * block_threads;
  constexpr placement place_of(floor_log2(most_ranges));
  const auto indices = read_indices<each>(from, rows / 2 + threadIdx.x, rows);
  for (unsigned i = threadIdx.x; i < most_ranges; i += block_threads) counts[i] = 0;
  __syncthreads();
  unsigned firsts = 0;
  for (const unsigned index : indices) firsts += shared_add(counts + place_of(index), 1) == 0 ? 1 : 0;
  return merge_over_block<op::add>(firsts) < sample / 4;
}

// Runs twice with one shape: to count, and then to place.
template <bool Places>
__global__ __launch_bounds__(block_threads, 2) void list_kernel(index_list from, unsigned rows,
                                                                row_list list) {
  constexpr unsigned ahead = 8;
  __shared__ unsigned cursors[most_ranges + 1];
  if (Places ? !list.is_filled() : mostly_repeats(from, rows, cursors)) return;
  if (!Places && blockIdx.x == 0 && threadIdx.x == 0) list.sizes[list.ranges] = 1;
  unsigned* const offsets = list.offsets + blockIdx.x * list.ranges;
  for (unsigned range = threadIdx.x; range < list.ranges; range += block_threads)
    cursors[range] = Places ? list.sizes[range] : 0;
  if constexpr (Places) {
    __syncthreads();
    sizes_to_starts(cursors, list.ranges);
    for (unsigned range = threadIdx.x; range < list.ranges; range += block_threads)
      cursors[range] += offsets[range];
  }
  __syncthreads();

  const unsigned each = parts_of(rows, gridDim.x);
  const unsigned end = min((blockIdx.x + 1) * each, rows);
  for (unsigned first = blockIdx.x * each + threadIdx.x; first < end; first += ahead * block_threads) {
    const auto indices = read_indices<ahead>(from, first, end);
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ahead; ++i) {
      const unsigned row = first + i * block_threads;
      if (row >= end) break;
      const unsigned place =
          shared_add(cursors + min(indices[i] >> list.log_range_slots, list.ranges - 1), 1);
      if (Places) list.entries[place] = {indices[i], row};
    }
  }

  if constexpr (!Places) {
    using add = call<formats::u32, op::add, hardware_scope<scope::device>, order::relaxed, true>;
    __syncthreads();
    for (unsigned range = threadIdx.x; range < list.ranges; range += block_threads) {
      const unsigned size = cursors[range];
      offsets[range] = size == 0 ? 0 : run_aligned_or_split<add>(list.sizes + range, size);
    }
  }
}

}  // namespace atomsmith::detail::scatter
