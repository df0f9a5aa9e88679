// A whole warp updates arrays, with neighbouring lanes on neighbouring components, so that one memory
// transaction serves several.
#pragma once

#include "call.hpp"
#include "peers.hpp"

namespace atomsmith::detail {

// Defined in dispatch.hpp, which also lowers whole objects.
template <class Call>
ATOMSMITH_INLINE typename Call::bits run_aligned_or_split(void* address, typename Call::bits value);

}  // namespace atomsmith::detail

namespace atomsmith::detail::lanes {

template <class Call>
ATOMSMITH_INLINE auto update_component(void* object, size_type component,
                                       const typename Call::format::element::bits& value) {
  using element = typename Call::format::element;
  constexpr size_type alignment = Call::alignment < element::alignment ? Call::alignment : element::alignment;
  return run_aligned_or_split<typename Call::template on<element, alignment>>(
      offset(object, static_cast<difference_type>(component * element::bytes)), value);
}

ATOMSMITH_HOST_DEVICE constexpr unsigned inverse_modulo_width(unsigned odd) {
  unsigned inverse = 1;
  while (inverse * odd % width != 1 % width) inverse += 2;
  return inverse;
}

// Two lanes that are `distance` apart each get one half of both their pairs: the lower lane the firsts.
template <class T>
ATOMSMITH_INLINE array<T, 2> trade(T first, T second, int distance = 1) {
  const bool upper = (self() & distance) != 0;
  swap_if(upper, first, second);
  second = shuffle(all, second, self() ^ distance);
  swap_if(upper, first, second);
  return {{first, second}};
}

// A layout deals the components out over a number of turns, and collects their old values again. In this one,
// for a power of two, each Count lanes serve one of themselves in each turn.
template <class Component, unsigned Count>
struct in_squares {
  using hand = array<Component, Count>;

  ATOMSMITH_INLINE static unsigned item(unsigned turn) {
    const auto lane = static_cast<unsigned>(self());
    return (lane - lane % Count + turn) * Count + lane % Count;
  }

  ATOMSMITH_INLINE static Component& card(hand& held, unsigned turn) { return held[turn]; }

  template <class Value>
  ATOMSMITH_INLINE static hand deal(const Value& value) {
    auto held = cast_bits<hand>(value);
    ATOMSMITH_UNROLL
    for (unsigned step = 1; step < Count; step *= 2) {
      ATOMSMITH_UNROLL
      for (unsigned c = 0; c < Count; ++c) {
        if ((c & step) != 0) continue;
        const auto traded = trade(held[c], held[c + step], static_cast<int>(step));
        held[c] = traded[0];
        held[c + step] = traded[1];
      }
    }
    return held;
  }

  ATOMSMITH_INLINE static hand collect(const hand& held) { return deal(held); }
};

// Laid end to end, component c of lane s is item s * N + c, which lane (item % width) takes. An odd N makes
// each shuffle a permutation, so an even one is padded.
template <class Component, unsigned Count>
struct end_to_end {
  static constexpr unsigned padded = Count | 1;
  using hand = array<Component, padded>;

  ATOMSMITH_INLINE static unsigned item(unsigned turn) {
    return turn * width + static_cast<unsigned>(self());
  }
  ATOMSMITH_INLINE static Component& card(hand& held, unsigned turn) { return held[turn * width % padded]; }

  template <class Value>
  ATOMSMITH_INLINE static hand deal(const Value& value) {
    constexpr unsigned inverse = inverse_modulo_width(padded);
    hand held{};
    ATOMSMITH_UNROLL
    for (unsigned c = 0; c < Count; ++c)
      held[c] = shuffle(all, value[c], static_cast<int>((item(0) - c) * inverse % width));
    return rotated<false>(held);
  }

  ATOMSMITH_INLINE static array<Component, Count> collect(const hand& held) {
    const hand dealt = rotated<true>(held);
    array<Component, Count> own{};
    ATOMSMITH_UNROLL
    for (unsigned c = 0; c < Count; ++c)
      own[c] = shuffle(all, dealt[c], static_cast<int>((item(0) * padded + c) % width));
    return own;
  }

 private:
  // By the lane's number, one bit at a time: a run-time index would put the array in local memory.
  template <bool Back>
  ATOMSMITH_INLINE static hand rotated(hand held) {
    ATOMSMITH_UNROLL
    for (unsigned step = 1; step < padded; step *= 2) {
      const hand before = held;
      const bool moves = (item(0) % padded & step) != 0;
      ATOMSMITH_UNROLL
      for (unsigned c = 0; c < padded; ++c)
        held[c] = moves ? before[(c + (Back ? padded - step : step)) % padded] : before[c];
    }
    return held;
  }
};

// Only the `holders` have a value.
template <class Call>
ATOMSMITH_INLINE typename Call::bits update_transposed(mask holders, void* object,
                                                       const typename Call::bits& value) {
  using component = typename Call::format::element::bits;
  constexpr unsigned count = Call::format::count;
  using layout =
      conditional<(count & (count - 1)) == 0, in_squares<component, count>, end_to_end<component, count>>;
  constexpr unsigned turns = layout::hand::size();

  auto held = layout::deal(value);
  ATOMSMITH_UNROLL
  for (unsigned turn = 0; turn < turns; ++turn) {
    const unsigned item = layout::item(turn);
    const auto source = static_cast<int>(item / turns);
    // Reached from this lane's own pointer, so that the compiler still knows the address space.
    const address_bits distance = shuffle(all, bits_of(object), source) - bits_of(object);
    if ((holders == all || contains(holders, source)) && item % turns < count) {
      component& card = layout::card(held, turn);
      card =
          update_component<Call>(offset(object, static_cast<difference_type>(distance)), item % turns, card);
    }
  }
  if constexpr (Call::returns) {
    return cast_bits<typename Call::bits>(layout::collect(held));
  } else {
    return {};
  }
}

}  // namespace atomsmith::detail::lanes
