// What a block can tell about a tile of keys. All its threads make each call, and get the same answer.
#pragma once

#include "reader.hpp"

namespace atomsmith::detail::scatter {

template <class Op>
__device__ __forceinline__ unsigned merge_over_block(unsigned value) {
  using words = partial<formats::u32, Op>;
  constexpr unsigned warps = block_threads / lanes::width;
  __shared__ unsigned by_warp[warps];
  const auto lane = static_cast<unsigned>(lanes::self());
  value = lanes::total<words>(lanes::all, value);
  if (lane == lanes::width - 1) by_warp[threadIdx.x / lanes::width] = value;
  __syncthreads();
  value = lanes::total<words>(lanes::all, lane < warps ? by_warp[lane] : 0);
  __syncthreads();
  return lanes::read(lanes::all, value, lanes::width - 1);
}

// Whether the keys rise or fall through the tile, judging by a sample, so that they can only repeat in runs.
template <class Tile>
__device__ __forceinline__ bool keys_are_sorted(const Tile& items, int stride) {
  const unsigned flip = items[0].key < items[1].key ? 0 : ~0U;
  bool sorted = (lanes::read_below(lanes::all, items[0].key, stride) ^ flip) <= (items[0].key ^ flip);
  ATOMSMITH_UNROLL
  for (unsigned i = 1; i < items.size(); ++i) sorted &= (items[i - 1].key ^ flip) < (items[i].key ^ flip);
  return __syncthreads_and(sorted) != 0;
}

// About how many pairs of items have equal keys. It counts pairs among hashes, less those of chance.
// `counts` has two words for each item.
template <class Tile>
__device__ __forceinline__ int equal_pairs(const Tile& items, unsigned* counts) {
  constexpr unsigned tile_size = Tile::size() * block_threads;
  constexpr unsigned size = 2 * tile_size;
  for (unsigned i = threadIdx.x; i < size; i += block_threads) counts[i] = 0;
  __syncthreads();
  unsigned pairs = 0;
  ATOMSMITH_UNROLL
  for (const auto& item : items) {
    // Mixed twice, so that evenly spaced keys collide as often as any others.
    const unsigned mixed = item.key * golden_multiplier;
    if (item.key != no_key)
      pairs += shared_add(counts + __umulhi((mixed ^ mixed >> 15) * 0x85ebca6bU, size), 1);
  }
  return static_cast<int>(merge_over_block<op::add>(pairs) - tile_size * tile_size / 2 / size);
}

// Whether few neighbouring items would share a memory transaction.
template <class Tile>
__device__ __forceinline__ bool keys_scatter(const Tile& items) {
  constexpr unsigned sector_items = 32 / sizeof(items[0].value);
  const unsigned distance = items[0].key - lanes::read(lanes::all, items[0].key, lanes::self() ^ 1);
  return __syncthreads_count(distance + sector_items < 2 * sector_items) <
         static_cast<int>(block_threads / 4);
}

// A range may run off the table's end and go on at its start, as the keys of a periodic mesh or a ring do.
struct key_range {
  // In a larger table, the sums below would overflow.
  static constexpr unsigned largest_table = 1U << 31;

  unsigned first, size;

  template <class Tile>
  __device__ __forceinline__ static key_range of(const Tile& items, unsigned table_size) {
    unsigned end = 0;  // no_key + 1 is 0
    for (const auto& item : items) end = max(end, item.key + 1);
    end = merge_over_block<op::max>(end);
    if (end == 0) return {0, 1};
    // Seen from the far side of the table, keys that are close together do not wrap.
    const key_range all{key_range{end - 1, 0}.key_at(table_size / 2, table_size), table_size};
    unsigned lowest = no_key;
    unsigned highest = 0;
    for (const auto& item : items) {
      if (item.key == no_key) continue;
      lowest = min(lowest, all.place_of(item.key, table_size));
      highest = max(highest, all.place_of(item.key, table_size));
    }
    lowest = ~merge_over_block<op::max>(~lowest);
    return {all.key_at(lowest, table_size), merge_over_block<op::max>(highest) - lowest + 1};
  }

  __device__ __forceinline__ unsigned place_of(unsigned key, unsigned table_size) const {
    return min(key - first, key - first + table_size);
  }

  __device__ __forceinline__ unsigned key_at(unsigned place, unsigned table_size) const {
    return first + place - (place < table_size - first ? 0 : table_size);
  }

  // With room for the keys to move, which they mostly do upwards.
  __device__ __forceinline__ key_range widened(unsigned most, unsigned table_size) const {
    const unsigned wider = min(min(max(4 * size, min(most / 32, 256U)), most), table_size);
    return {key_at(table_size - (wider - size) / 8, table_size), wider};
  }

  template <class Tile>
  __device__ __forceinline__ bool holds(const Tile& items, unsigned table_size) const {
    bool inside = true;
    for (const auto& item : items) inside &= place_of(item.key, table_size) < size || item.key == no_key;
    return __syncthreads_and(inside) != 0;
  }
};

}  // namespace atomsmith::detail::scatter
