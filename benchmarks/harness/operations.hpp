// Each operation on one scalar, in plain arithmetic: the reference owes nothing to the library.
// `operand` turns random bits into a value for which the order of updates does not alter the result.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include "patterns.hpp"

namespace bench {

__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;

template <class S>
inline constexpr bool is_integer = std::is_integral_v<S> || std::is_same_v<S, Int128>;

template <class S>
inline constexpr bool is_narrow_float = !is_integer<S> && sizeof(S) == 2;

// Holds an S, and wraps where S would overflow.
template <class S>
using Wrapping = std::conditional_t<sizeof(S) <= 4, std::uint32_t,
                                    std::conditional_t<sizeof(S) == 8, std::uint64_t, Uint128>>;

// Of either sign, where S has one.
template <class S>
BENCH_HOST_DEVICE S random_value(std::uint32_t bits) {
  if constexpr (!is_integer<S>) {
    return static_cast<S>(static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-16F);
  } else if constexpr (sizeof(S) <= 4) {
    return static_cast<S>(bits >> (32 - 8 * sizeof(S)));
  } else {
    return static_cast<S>(static_cast<std::int64_t>(std::uint64_t{bits} << 32 | bits));
  }
}

template <class S>
BENCH_HOST_DEVICE S random_odd(std::uint32_t bits) {
  return static_cast<S>(random_value<S>(bits) | 1);
}

template <class S>
BENCH_HOST_DEVICE S random_bit(std::uint32_t bits) {
  return static_cast<S>(Wrapping<S>{1} << ((bits >> 24) % (8 * sizeof(S))));
}

// Beyond every random_value, and within the range of f16.
inline constexpr float float_bound = 60000;

struct StartsAtZero {
  template <class S>
  static S initial() {
    return static_cast<S>(0.0F);
  }
};

struct Add : StartsAtZero {
  static constexpr const char* name = "add";
  // 2^21 of these sum exactly in f32. Steps of either sign keep f16 and bf16 where a step still counts.
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    if constexpr (is_integer<S>) {
      return random_odd<S>(bits);
    } else if constexpr (is_narrow_float<S>) {
      return static_cast<S>(bits >> 31 != 0 ? -1.0F : 1.0F);
    } else {
      return static_cast<S>((bits >> 29) + 1);
    }
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    if constexpr (is_integer<S>) {
      return static_cast<S>(static_cast<Wrapping<S>>(old) + static_cast<Wrapping<S>>(value));
    } else {
      return old + value;
    }
  }
};

// Exact float factors either overflow or flip between a few values, which lets a stale CAS succeed.
// So these round, and products are compared within a sixteenth of what one lost update would do.
struct Mul {
  static constexpr const char* name = "mul";
  static constexpr float tolerance = 0x1p-12F;
  // Of either sign, and from 2^-8 to 2^-7 in magnitude.
  BENCH_HOST_DEVICE static float step(std::uint32_t bits) {
    const float size = static_cast<float>((bits >> 23 & 255) + 256) * 0x1p-16F;
    return bits >> 31 != 0 ? -size : size;
  }
  template <class S>
  static S initial() {
    return 1;
  }
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    if constexpr (is_integer<S>) {
      return random_odd<S>(bits);
    } else {
      return 1 + step(bits);
    }
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    if constexpr (is_integer<S>) {
      return static_cast<S>(static_cast<Wrapping<S>>(old) * static_cast<Wrapping<S>>(value));
    } else {
      return old * value;
    }
  }
};

template <bool Greatest>
struct Extreme {
  static constexpr const char* name = Greatest ? "max" : "min";
  template <class S>
  static S initial() {
    if constexpr (is_integer<S>) {
      return Greatest ? std::numeric_limits<S>::min() : std::numeric_limits<S>::max();
    } else {
      return static_cast<S>(Greatest ? -float_bound : float_bound);
    }
  }
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    return random_value<S>(bits);
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    return (Greatest ? old < value : value < old) ? value : old;
  }
};
using Min = Extreme<false>;
using Max = Extreme<true>;

// `and` and `or` change one bit at a time, so that a slot takes as long as it can to settle.
struct And {
  static constexpr const char* name = "and";
  template <class S>
  static S initial() {
    return static_cast<S>(-1);
  }
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    return static_cast<S>(~random_bit<S>(bits));
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    return static_cast<S>(old & value);
  }
};

struct Or : StartsAtZero {
  static constexpr const char* name = "or";
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    return random_bit<S>(bits);
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    return static_cast<S>(old | value);
  }
};

struct Xor : StartsAtZero {
  static constexpr const char* name = "xor";
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t bits) {
    return random_odd<S>(bits);
  }
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S value) {
    return static_cast<S>(old ^ value);
  }
};

// inc and exchange commute only when every update has the same operand.
struct SameOperand : StartsAtZero {
  template <class S>
  BENCH_HOST_DEVICE static S operand(std::uint32_t /*bits*/) {
    return 1000;
  }
};

struct Inc : SameOperand {
  static constexpr const char* name = "inc";
  template <class S>
  BENCH_HOST_DEVICE static S apply(S old, S bound) {
    return old >= bound ? 0 : old + 1;
  }
};

struct Exchange : SameOperand {
  static constexpr const char* name = "exchange";
  template <class S>
  BENCH_HOST_DEVICE static S apply(S /*old*/, S value) {
    return value;
  }
};

}  // namespace bench
