// For wide rows. A block sorts a tile's indices, which is cheap beside its values. Each thread then walks
// down a stretch of the sorted rows, summing a few columns in registers, and writes only when the index
// changes.
#pragma once

#include "buckets.hpp"
#include "sink.hpp"

namespace atomsmith::detail::scatter {

inline constexpr unsigned most_tile_rows = 2048;

struct sorted_rows {
  unsigned indices[most_tile_rows];
  unsigned short rows[most_tile_rows];  // within the tile
  unsigned starts[2 * most_tile_rows + 1];

  struct summary {
    unsigned good_rows;
    bool repeats;
  };

  // Sorts by a hash, which is enough to bring equal indices together.
  template <class Item>
  __device__ __forceinline__ summary fill(const updates<Item>& from, size_type first,
                                          unsigned log_tile_rows) {
    constexpr unsigned each = most_tile_rows / block_threads;
    const unsigned buckets = 2U << log_tile_rows;
    const placement bucket_of(log_tile_rows + 1);
    for (unsigned bucket = threadIdx.x; bucket < buckets; bucket += block_threads) starts[bucket] = 0;
    array<keyed<unsigned>, each> ranked{};
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < each; ++i) {
      const unsigned row = i * block_threads + threadIdx.x;
      ranked[i].key = no_key;
      if (row >> log_tile_rows == 0 && first + row < from.rows) {
        const address_bits index = index_at(from, first + row);
        if (is_good(from, first + row, index)) ranked[i].key = static_cast<unsigned>(index);
      }
    }
    __syncthreads();
    ATOMSMITH_UNROLL
    for (auto& entry : ranked) {
      if (entry.key != no_key) entry.value = shared_add(starts + bucket_of(entry.key), 1);
    }
    unsigned later_ranks = 0;
    for (const auto& entry : ranked) later_ranks |= entry.value;
    const bool repeats = __syncthreads_or(later_ranks != 0) != 0;
    sizes_to_starts(starts, buckets);
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < each; ++i) {
      if (ranked[i].key == no_key) continue;
      const unsigned place = starts[bucket_of(ranked[i].key)] + ranked[i].value;
      indices[place] = ranked[i].key;
      rows[place] = static_cast<unsigned short>(i * block_threads + threadIdx.x);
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
    ATOMSMITH_UNROLL
    for (unsigned i = 0; i < ahead; ++i) {
      if (values == nullptr) {
        for (size_type c = 0; c < Width; ++c) loaded[i][c] = work.from.constant;
      } else if (place + i < end) {
        loaded[i] = *static_cast<const chunk*>(
            untyped(values + first_row * width + column + sorted.rows[place + i] * width));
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
template <size_type Width, class Job>
__global__ __launch_bounds__(block_threads, 2) void rows_kernel(Job work, sink_for<Job> to,
                                                                unsigned log_tile_rows) {
  __shared__ sorted_rows sorted;
  const size_type first_row = size_type{blockIdx.x} << log_tile_rows;
  const auto [count, repeats] = sorted.fill(work.from, first_row, log_tile_rows);
  // With nothing to merge, short stretches keep the block's accesses close together.
  const unsigned longest_stretch = repeats ? 64 : 8;
  const auto chunks = static_cast<unsigned>(work.from.width / Width);
  const unsigned threads = block_threads * gridDim.y;
  // As long as leaves no thread idle.
  const unsigned stretches_at_once = max(threads / chunks, 1U);
  const unsigned stretch = min(max((count + stretches_at_once - 1) / stretches_at_once, 1U), longest_stretch);
  const unsigned tasks = (count + stretch - 1) / stretch * chunks;
  for (unsigned task = blockIdx.y * block_threads + threadIdx.x; task < tasks; task += threads) {
    const unsigned begin = task / chunks * stretch;
    merge_stretch<Width>(work, to, sorted, first_row, begin, min(begin + stretch, count),
                         task % chunks * Width);
  }
}

}  // namespace atomsmith::detail::scatter
