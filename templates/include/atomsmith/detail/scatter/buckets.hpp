// A counting sort within a block.
#pragma once

#include "reader.hpp"

namespace atomsmith::detail::scatter {

// Turns the size of each bucket into its start, with the total in counts[buckets]. All the block's threads
// call it, after a barrier, and it ends with one.
__device__ __forceinline__ void sizes_to_starts(unsigned* counts, unsigned buckets) {
  using sums = arithmetic<formats::u32, op::add>;
  __shared__ unsigned warp_totals[block_threads / lanes::width];
  const unsigned each = parts_of(buckets, block_threads);
  const unsigned begin = min(threadIdx.x * each, buckets);
  const unsigned end = min(begin + each, buckets);
  const unsigned warp = threadIdx.x / lanes::width;
  const bool takes_part = warp * lanes::width * each < buckets;

  unsigned start = 0;
  if (takes_part) {
    unsigned own = 0;
    for (unsigned bucket = begin; bucket < end; ++bucket) own += counts[bucket];
    const unsigned through = lanes::scan_runs<sums>(lanes::all, lanes::all - 1, own);
    if (lanes::self() == lanes::width - 1) warp_totals[warp] = through;
    start = through - own;
  }
  __syncthreads();
  if (begin < end) {
    for (unsigned earlier = 0; earlier < warp; ++earlier) start += warp_totals[earlier];
    for (unsigned bucket = begin; bucket < end; ++bucket) {
      const unsigned size = counts[bucket];
      counts[bucket] = start;
      start += size;
    }
    if (end == buckets) counts[buckets] = start;
  }
  __syncthreads();
}

}  // namespace atomsmith::detail::scatter
