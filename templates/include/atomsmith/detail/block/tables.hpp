// Partial results by key, in shared memory. `clear` and `take` need a barrier on each side of the updates.
#pragma once

#include "shared_sum.hpp"
#include "threads.hpp"

namespace atomsmith::detail {

inline constexpr unsigned no_key = ~0U;

template <class Bits>
struct keyed {
  unsigned key;
  Bits value;
};

ATOMSMITH_HOST_DEVICE constexpr unsigned floor_log2(size_type value) {
  unsigned log = 0;
  while (value >> log > 1) ++log;
  return log;
}

// Nearby keys get nearby places, so a table drains in address order, while keys that share their low bits
// spread.
ATOMSMITH_INLINE unsigned place_of(unsigned key, unsigned log_places) {
  const unsigned high = key >> log_places;
  return (key + high + (high >> log_places)) & ((1U << log_places) - 1);
}

// A place for every key. With room to spare, lanes get copies of their own, in banks of their own.
template <class Partial>
struct dense_table {
  using bits = typename Partial::bits;
  bits* sums;
  unsigned size;
  unsigned log_copies;

  ATOMSMITH_HOST_DEVICE static constexpr unsigned log_copies_for(size_type keys, size_type places) {
    const unsigned fitting = floor_log2(places / (keys > 0 ? keys : 1));
    return fitting < 5 ? fitting : 5;
  }

  ATOMSMITH_INLINE void clear() const {
    for (unsigned i = threads::self(); i < size << log_copies; i += threads::count())
      sums[i] = Partial::identity();
  }

  ATOMSMITH_INLINE void merge(unsigned key, const bits& value) const {
    shared_sum<Partial>::merge_into(copy(key, static_cast<unsigned>(lanes::self())), value);
  }

  // Empties one place. The key is no_key if it held nothing.
  ATOMSMITH_INLINE keyed<bits> take(unsigned place) const {
    bits sum = Partial::identity();
    for (unsigned i = 0; i < 1U << log_copies; ++i) {
      bits* const part = copy(place, place + i);
      sum = i == 0 ? *part : Partial::apply(sum, *part);
      *part = Partial::identity();
    }
    return {Partial::is_identity(sum) ? no_key : place, sum};
  }

 private:
  ATOMSMITH_INLINE bits* copy(unsigned key, unsigned which) const {
    return sums + ((key << log_copies) | (which & ((1U << log_copies) - 1)));
  }
};

enum class offer : unsigned char { refused, inserted, found };

// The first keys to come get the places, and frequent keys tend to come first.
template <class Partial>
struct hashed_table {
  using bits = typename Partial::bits;
  bits* sums;
  unsigned* keys;
  unsigned log_size;

  ATOMSMITH_INLINE unsigned size() const { return 1U << log_size; }

  ATOMSMITH_INLINE void clear() const {
    for (unsigned i = threads::self(); i < size(); i += threads::count()) {
      sums[i] = Partial::identity();
      keys[i] = no_key;
    }
  }

  // A key has two possible places: with one, two hot keys that collide would swamp global memory.
  ATOMSMITH_INLINE offer merge(unsigned key, const bits& value) const {
    unsigned place = place_of(key, log_size);
    unsigned holder = claim(place, key);
    if (holder != key && holder != no_key) {
      place = key * 0x9e3779b1U >> 1 >> (31 - log_size);
      holder = claim(place, key);
      if (holder != key && holder != no_key) return offer::refused;
    }
    shared_sum<Partial>::merge_into(sums + place, value);
    return holder == key ? offer::found : offer::inserted;
  }

  ATOMSMITH_INLINE keyed<bits> take(unsigned place) const {
    const keyed<bits> held{keys[place], sums[place]};
    keys[place] = no_key;
    sums[place] = Partial::identity();
    return held;
  }

 private:
  // The key that held the place before.
  ATOMSMITH_INLINE unsigned claim(unsigned place, unsigned key) const {
    using loop = whole_loop<formats::u32>;
    constexpr scope block = hardware_scope<scope::block>;
    const auto holder = loop::template peek<block, unsigned>(keys + place);
    return holder != no_key
               ? holder
               : loop::template compare_and_swap<block, order::relaxed>(keys + place, no_key, key);
  }
};

}  // namespace atomsmith::detail
