// A whole warp updates arrays, with neighbouring lanes on neighbouring components, so that one memory
// transaction serves several.
#pragma once

#include "groups.hpp"

namespace atomsmith::detail::lanes {

template <class Call>
ATOMSMITH_INLINE void update_component(void* object, size_type component,
                                       const typename Call::format::element::bits& value) {
  using element = typename Call::format::element;
  constexpr size_type alignment = Call::alignment < element::alignment ? Call::alignment : element::alignment;
  run_aligned_or_split<typename Call::template on<element, alignment>>(
      offset(object, static_cast<difference_type>(component * element::bytes)), value);
}

ATOMSMITH_HOST_DEVICE constexpr unsigned inverse_modulo_width(unsigned odd) {
  unsigned inverse = 1;
  while (inverse * odd % width != 1 % width) inverse += 2;
  return inverse;
}

// Only the `holders` have a value. Laid end to end, component c of lane s is item s * N + c,
// which lane (item % width) takes. An odd N makes each shuffle a permutation, so an even one is padded.
template <class Call>
ATOMSMITH_INLINE void update_transposed(mask holders, void* object, const typename Call::bits& value) {
  using component = typename Call::format::element::bits;
  constexpr unsigned count = Call::format::count;
  constexpr unsigned padded = count | 1;
  constexpr unsigned inverse = inverse_modulo_width(padded);
  const auto lane = static_cast<unsigned>(self());

  array<component, padded> held{};
  ATOMSMITH_UNROLL
  for (unsigned c = 0; c < count; ++c)
    held[c] = shuffle(all, value[c], static_cast<int>((lane - c) * inverse % width));

  // Rotates by lane % padded, one bit at a time: a run-time index would put the array in local memory.
  ATOMSMITH_UNROLL
  for (unsigned step = 1; step < padded; step *= 2) {
    const array<component, padded> before = held;
    const bool moves = (lane % padded & step) != 0;
    ATOMSMITH_UNROLL
    for (unsigned c = 0; c < padded; ++c) held[c] = moves ? before[(c + step) % padded] : before[c];
  }

  ATOMSMITH_UNROLL
  for (unsigned turn = 0; turn < padded; ++turn) {
    const unsigned item = turn * width + lane;
    const auto source = static_cast<int>(item / padded);
    // Reached from this lane's own pointer, so that the compiler still knows the address space.
    const address_bits distance = shuffle(all, bits_of(object), source) - bits_of(object);
    if (contains(holders, source) && item % padded < count) {
      update_component<Call>(offset(object, static_cast<difference_type>(distance)), item % padded,
                             held[turn * width % padded]);
    }
  }
}

template <class Bits>
ATOMSMITH_INLINE void swap_if(bool condition, Bits& a, Bits& b) {
  auto first = cast_bits<array<unsigned, sizeof(Bits) / 4>>(a);
  auto second = cast_bits<array<unsigned, sizeof(Bits) / 4>>(b);
  ATOMSMITH_UNROLL
  for (size_type i = 0; i < first.size(); ++i) {
    const unsigned before = first[i];
    first[i] = choose(condition, second[i], before);
    second[i] = choose(condition, before, second[i]);
  }
  a = cast_bits<Bits>(first);
  b = cast_bits<Bits>(second);
}

inline constexpr int shortest_folded_run = 8;

// For runs of one power-of-two length. At each step two lanes trade halves of what they hold, so the total
// takes about N shuffles where a scan takes N at every step. Here values[i] is component lane % Distance + i
// * Distance.
template <class Call, int Distance = 1, class Values>
ATOMSMITH_INLINE void update_folded(int run_length, void* object, const Values& values) {
  using math = arithmetic<typename Call::format::element, typename Call::operation::merge>;
  constexpr size_type held = Values::size();
  if constexpr (Distance >= shortest_folded_run) {
    if (Distance == width || Distance == run_length) {
      ATOMSMITH_UNROLL
      for (size_type i = 0; i < held; ++i) {
        const size_type component = static_cast<size_type>(self() & (Distance - 1)) + i * Distance;
        if (component < Call::format::count) update_component<Call>(object, component, values[i]);
      }
      return;
    }
  }
  if constexpr (Distance < width) {
    const bool upper = (self() & Distance) != 0;
    array<typename math::bits, (held + 1) / 2> halves{};
    ATOMSMITH_UNROLL
    for (size_type i = 0; i < halves.size(); ++i) {
      auto kept = values[2 * i];
      auto given = values[2 * i + 1 < held ? 2 * i + 1 : 2 * i];
      swap_if(upper, kept, given);
      halves[i] = math::apply(kept, shuffle(all, given, self() ^ Distance));
    }
    update_folded<Call, Distance * 2>(run_length, object, halves);
  }
}

}  // namespace atomsmith::detail::lanes
