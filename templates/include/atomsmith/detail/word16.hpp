// A 16-byte unsigned integer, for compilers that have none: MSVC, and NVRTC without --device-int128.
#pragma once

#include "../config.hpp"

namespace atomsmith::detail {

// Enough to move and compare 16 bytes, and for reproducible sums. It is not one of the spec's types.
struct alignas(16) word16 {
  using half = unsigned long long;
  half low, high;

  word16() = default;
  ATOMSMITH_INLINE constexpr word16(half lower, half upper) : low(lower), high(upper) {}
  template <class Natural>
  ATOMSMITH_INLINE constexpr word16(Natural value) : word16(static_cast<half>(value), 0) {}

  template <class Integer>
  ATOMSMITH_INLINE explicit constexpr operator Integer() const {
    return static_cast<Integer>(low);
  }

  template <class Count>
  ATOMSMITH_INLINE constexpr word16 operator<<(Count by) const {
    return by < 64 ? word16(low << by, high << by | low >> 1 >> (63 - by)) : word16(0, low << (by - 64));
  }
  template <class Count>
  ATOMSMITH_INLINE constexpr word16 operator>>(Count by) const {
    return by < 64 ? word16(low >> by | high << 1 << (63 - by), high >> by) : word16(high >> (by - 64), 0);
  }

  ATOMSMITH_INLINE constexpr word16 operator+(word16 other) const {
    return {low + other.low, high + other.high + (low + other.low < low ? 1 : 0)};
  }
  ATOMSMITH_INLINE constexpr word16 operator~() const { return {~low, ~high}; }
  ATOMSMITH_INLINE constexpr word16 operator-() const { return ~*this + 1; }
  ATOMSMITH_INLINE constexpr word16 operator-(word16 other) const { return *this + -other; }
  ATOMSMITH_INLINE constexpr word16 operator&(word16 other) const {
    return {low & other.low, high & other.high};
  }
  ATOMSMITH_INLINE constexpr word16 operator|(word16 other) const {
    return {low | other.low, high | other.high};
  }
  ATOMSMITH_INLINE constexpr word16 operator^(word16 other) const {
    return {low ^ other.low, high ^ other.high};
  }
  ATOMSMITH_INLINE constexpr bool operator==(word16 other) const {
    return low == other.low && high == other.high;
  }
  ATOMSMITH_INLINE constexpr bool operator!=(word16 other) const { return !(*this == other); }
};

struct signed_word16;

}  // namespace atomsmith::detail
