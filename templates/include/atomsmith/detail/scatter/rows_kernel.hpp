// For wide rows. A block sorts a tile's indices, which is cheap beside its values. Each thread then walks
// down a stretch of the sorted rows, summing a few columns in registers, and writes only when the index
// changes.
#pragma once

#include "row_list.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned most_tile_rows = 2048;

struct sorted_rows {
  unsigned indices[most_tile_rows];
  unsigned rows[most_tile_rows];  // from the tile's first, or with a list from the job's
  unsigned starts[2 * most_tile_rows + 1];

  struct summary {
    unsigned good_rows;
    bool repeats;
  };

  // Sorts by a hash, which is enough to bring equal indices together.
  template <class Item>
  __device__ __forceinline__ summary fill(const updates<Item>& from, const listed_row* list, size_type first,
                                          unsigned tile_rows) {
    constexpr unsigned each = most_tile_rows / block_threads;
    const unsigned log_buckets = floor_log2(4 * tile_rows - 1);
    const unsigned buckets = 1U << log_buckets;
    const placement bucket_of(log_buckets);
    for (unsigned bucket = threadIdx.x; bucket < buckets; bucket += block_threads) starts[bucket] = 0;
    const size_type end = from.rows - first < tile_rows ? from.rows : first + tile_rows;
    const auto given = read_indices<each>(from, first + threadIdx.x, list != nullptr ? 0 : end);
    array<listed_row, each> entries{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < each; ++i) {
      const unsigned row = i * block_threads + threadIdx.x;
      entries[i] = {given[i], row};
      if (list != nullptr && first + row < end) entries[i] = list[first + row];
    }
    __syncthreads();
    array<unsigned, each> ranks{};
    unsigned later_ranks = 0;
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < each; ++i) {
      if (entries[i].index != no_key) ranks[i] = shared_add(starts + bucket_of(entries[i].index), 1);
      later_ranks |= ranks[i];
    }
    const bool repeats = __syncthreads_or(later_ranks != 0) != 0;
    sizes_to_starts(starts, buckets);
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < each; ++i) {
      if (entries[i].index == no_key) continue;
      const unsigned place = starts[bucket_of(entries[i].index)] + ranks[i];
      indices[place] = entries[i].index;
      rows[place] = entries[i].row;
    }
    __syncthreads();
    return {starts[buckets], repeats};
  }
};

// Merges the Width columns from `column` of the sorted rows from `begin` to `end`.
template <size_type Width, class Job>
__device__ __forceinline__ void merge_stretch(const Job& work, const sink_for<Job>& to,
                                              const sorted_rows& sorted, size_type first_row, unsigned begin,
                                              unsigned end, size_type column) {
  using chunk = vector<typename Job::in_format::bits, Width>;
  constexpr unsigned ahead = sizeof(chunk) < 16 ? 8 : 4;
  const size_type width = work.from.width;
  const auto* const values = work.from.values;
  array<typename Job::bits, Width> sum{};
  bool starts_run = true;
  for (unsigned place = begin; place < end; place += ahead) {
    array<chunk, ahead> loaded{};
    if (values == nullptr) {
      for (chunk& constants : loaded) {
        for (size_type c = 0; c < Width; ++c) constants[c] = work.from.constant;
      }
    } else {
      ATOMSMITH_UNROLL
      for (unsigned i = 0; i < ahead; ++i) {
        const size_type row = sorted.rows[min(place + i, end - 1)];
        loaded[i] =
            read_once(static_cast<const chunk*>(untyped(values + first_row * width + column + row * width)));
      }
    }
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ahead; ++i) {
      if (place + i >= end) break;
      const unsigned index = sorted.indices[place + i];
      const size_type key = index * width + column;
      ATOMSMITH_UNROLL
      for (size_type c = 0; c < Width; ++c) {
        const auto value = work.prepare(loaded[i][c], key + c);
        sum[c] = starts_run ? value : Job::sums::apply(sum[c], value);
      }
      starts_run = place + i + 1 == end || sorted.indices[place + i + 1] != index;
      if (starts_run) to.put(key, sum);
    }
  }
}

// Blocks with the same x and different y share a tile, which keeps the GPU busy on few, very wide rows.
// Without MayWiden, the code for a wider table is left out, with the registers that it would spill.
template <size_type Width, bool MayWiden, class Job>
__global__ __launch_bounds__(block_threads, 2) void rows_kernel(Job work, sink_for<Job> to, row_list listed,
                                                                unsigned tile_rows) {
  __shared__ sorted_rows sorted;
  if (!MayWiden) to.wide = nullptr;
  const listed_row* const list = listed.is_filled() ? listed.entries : nullptr;
  const size_type first_row = size_type{blockIdx.x} * tile_rows;
  const auto [count, repeats] = sorted.fill(work.from, list, first_row, tile_rows);
  // With nothing to merge, short stretches keep the block's accesses close together.
  const unsigned longest_stretch = repeats ? 64 : 8;
  const auto chunks = static_cast<unsigned>(work.from.width / Width);
  const unsigned threads = block_threads * gridDim.y;
  // Of a length that leaves no thread idle in the last round.
  const unsigned at_once = max(threads / chunks, 1U);
  const unsigned stretches = max(parts_of(count, at_once * longest_stretch), 1U) * at_once;
  const unsigned stretch = max(parts_of(count, stretches), 1U);
  const unsigned tasks = parts_of(count, stretch) * chunks;
  for (unsigned task = blockIdx.y * block_threads + threadIdx.x; task < tasks; task += threads) {
    const unsigned begin = task / chunks * stretch;
    merge_stretch<Width>(work, to, sorted, list != nullptr ? 0 : first_row, begin,
                         min(begin + stretch, count), task % chunks * Width);
  }
}

}  // namespace atomsmith::detail::scatter
