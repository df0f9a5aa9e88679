// Partial results by key, in shared memory. `clear` and `take` need a barrier on each side of the updates.
#pragma once

#include "shared_sum.hpp"
#include "threads.hpp"

namespace atomsmith::detail {

inline constexpr unsigned no_key = ~0U;
// The tag of an empty place, which no_key must not match. Keys are below both.
inline constexpr unsigned vacant = no_key - 1;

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
// spread. It is about key % (places - 1).
struct placement {
  unsigned last, reciprocal;

  ATOMSMITH_HOST_DEVICE constexpr explicit placement(unsigned log_places)
      : last((1U << log_places) - 1), reciprocal(log_places < 2 ? 0 : ~0U / last + 1) {}

  ATOMSMITH_INLINE unsigned operator()(unsigned key) const {
    return (key + static_cast<unsigned>(address_bits{key} * reciprocal >> 32)) & last;
  }
};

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

  // Empties one place, which stands for `key`. Gives no_key if it held nothing.
  ATOMSMITH_INLINE keyed<bits> take(unsigned place, unsigned key) const {
    bits sum = Partial::identity();
    for (unsigned i = 0; i < 1U << log_copies; ++i) {
      bits* const part = copy(place, place + i);
      // Merging two identities need not give its bits back: that of a float's max is a NaN.
      if (!Partial::is_identity(*part)) sum = i == 0 ? *part : Partial::apply(sum, *part);
      *part = Partial::identity();
    }
    return {Partial::is_identity(sum) ? no_key : key, sum};
  }

 private:
  ATOMSMITH_INLINE bits* copy(unsigned key, unsigned which) const {
    return sums + ((key << log_copies) | (which & ((1U << log_copies) - 1)));
  }
};

enum class offer : unsigned char { inserted, found, refused };

struct probe {
  unsigned place, holder;
};

// The first keys to come get the places, and frequent keys tend to come first.
template <class Partial>
struct hashed_table {
  using bits = typename Partial::bits;
  dense_table<Partial> sums;
  unsigned* keys;
  placement place_of;

  ATOMSMITH_INLINE void clear() const {
    sums.clear();
    for (unsigned i = threads::self(); i < sums.size; i += threads::count()) keys[i] = vacant;
  }

  // A key has two possible places: with one, two hot keys that collide would swamp global memory.
  // The steps are apart so that a caller can take several keys through each, and wait for their loads
  // together.
  ATOMSMITH_INLINE probe look_first(unsigned key) const { return look_at(place_of(key)); }

  ATOMSMITH_INLINE probe look_again(probe first, unsigned key) const {
    return first.holder == key || first.holder == vacant
               ? first
               : look_at(key * golden_multiplier >> 16 & place_of.last);
  }

  // Refuses no_key.
  ATOMSMITH_INLINE offer merge(probe found, unsigned key, const bits& value) const {
    offer outcome = offer::found;
    if (found.holder == vacant && key != no_key) {
      found.holder = tag_loop::compare_and_swap<in_block, order::relaxed>(keys + found.place, vacant, key);
      if (found.holder == vacant) {
        found.holder = key;
        outcome = offer::inserted;
      }
    }
    if (found.holder != key) return offer::refused;
    sums.merge(found.place, value);
    return outcome;
  }

  ATOMSMITH_INLINE offer merge(unsigned key, const bits& value) const {
    return merge(look_again(look_first(key), key), key, value);
  }

  ATOMSMITH_INLINE keyed<bits> take(unsigned place) const {
    const keyed<bits> held = sums.take(place, keys[place]);
    keys[place] = vacant;
    return held;
  }

 private:
  using tag_loop = whole_loop<formats::u32>;
  static constexpr scope in_block = hardware_scope<scope::block>;

  ATOMSMITH_INLINE probe look_at(unsigned place) const {
    return {place, tag_loop::peek<in_block, unsigned>(keys + place)};
  }
};

}  // namespace atomsmith::detail
