// A narrow value, updated by an instruction on its aligned 32-bit word.
#pragma once

#include "native.hpp"
#include "slot.hpp"

namespace atomsmith::detail {

// The operand bits that leave a neighbour as it is.
enum class fill : unsigned { zeros = 0, ones = ~0U };

template <class Instruction, fill Neighbours>
struct masked {
  static constexpr bool whole = true;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using place = slot<unsigned, typename Call::bits>;
    const unsigned char at = place::position(address);
    const unsigned old = issue<Instruction, neighbour_scope<Call::in_scope>, Call::in_order, Call::returns>(
        place::word_address(address), place::insert(static_cast<unsigned>(Neighbours), at, value));
    return place::extract(old, at);
  }
};

// At the top of the word a carry falls off the end. Anywhere else it would reach a neighbour.
template <class Add, class Loop>
struct masked_add {
  static constexpr bool whole = true;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    const bool at_top = (bits_of(address) + sizeof(value)) % sizeof(unsigned) == 0;
    typename Call::bits old{};
    // One after the other, so that a warp's own adds are in before its loops read the word.
    if (at_top) old = masked<Add, fill::zeros>::template run<Call>(address, value);
    if (!at_top) old = Loop::template run<Call>(address, value);
    return old;
  }
};

}  // namespace atomsmith::detail
