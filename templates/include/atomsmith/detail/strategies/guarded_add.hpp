// An exact f32 add from an instruction that flushes subnormals.
#pragma once

#include "native.hpp"
#include "split.hpp"

namespace atomsmith::detail {

// The components of a vector that is aligned to its size, in a loop, which takes fewer registers than a
// split.
struct one_by_one {
  static constexpr bool whole = false;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using element = typename Call::format::element;
    constexpr size_type last = Call::format::count - 1;
    ATOMSMITH_NO_UNROLL
    do {
      const auto old =
          run_aligned_or_split<typename Call::template on<element, element::alignment>>(address, value[0]);
      // A run-time index would put the vector in local memory.
      for (size_type i = 0; i < last; ++i) value[i] = value[i + 1];
      value[last] = old;
      address = offset(address, element::bytes);
    } while (bits_of(address) % sizeof(value) != 0);
    return value;
  }
};

// Adds each half by Add, unless it holds a zero. Then its own halves follow, down to single components.
template <class Call, class Add, class... Narrower, size_type Count>
ATOMSMITH_INLINE void add_halves_around_zeros(void* address, const array<unsigned, Count>& components) {
  using half = array<unsigned, Count / 2>;
  const auto halves = cast_bits<array<half, 2>>(components);
  ATOMSMITH_UNROLL
  for (unsigned i = 0; i < 2; ++i) {
    void* const start = i == 0 ? address : offset(address, sizeof(half));
    bool has_zero = false;
    for (const unsigned component : halves[i]) has_zero |= component << 1 == 0;
    if (!has_zero) {
      issue<Add, Call::in_scope, Call::in_order, false>(start, halves[i]);
    } else if constexpr (sizeof...(Narrower) > 0) {
      add_halves_around_zeros<Call, Narrower...>(start, halves[i]);
    }
  }
}

// For a vector, Narrower are the instructions for a half, and so on down to one component.
template <class Add, class Exact, class... Narrower>
struct guarded_add {
  static constexpr bool whole = Add::whole && Exact::whole;

  // From 2^-101 up, a stored subnormal is under half an ulp of the operand, and a sum that is not zero is
  // normal.
  static constexpr float smallest_safe = 0x1p-101F;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    const auto components = cast_bits<array<unsigned, Call::format::count>>(value);
    bool safe = true;
    for (const unsigned component : components) safe &= is_safe(component);
    if (ATOMSMITH_LIKELY(safe)) return native<Add>::template run<Call>(address, value);
    if constexpr (Call::may_skip) {
      // Zeros are common, and must not meet a loop, after which the lanes of a warp drift apart.
      bool has_tiny = false;
      for (const unsigned component : components) has_tiny |= component << 1 != 0 && !is_safe(component);
      if (!has_tiny) {
        if constexpr (sizeof...(Narrower) > 0)
          add_halves_around_zeros<Call, Narrower...>(address, components);
        return {};
      }
    }
    // Out of line, a scalar fetch would cost more registers than it saves code.
    if constexpr (Call::is_out_of_line || (Call::returns && Call::format::count == 1)) {
      return Exact::template run<Call>(address, value);
    } else {
      return run_exactly<Call>(address, value);
    }
  }

 private:
  ATOMSMITH_INLINE static bool is_safe(unsigned component) {
    return !(absolute(cast_bits<float>(component)) < smallest_safe);
  }

  template <class Call>
  ATOMSMITH_OUTLINE static typename Call::bits run_exactly(void* address, typename Call::bits value) {
    return Exact::template run<out_of_line<Call>>(address, value);
  }
};

}  // namespace atomsmith::detail
