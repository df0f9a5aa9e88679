// A case is a type, an operation and its operands: all that the kernels and the reference need to know.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "operations.hpp"

namespace bench {

template <class To, class From>
BENCH_HOST_DEVICE To from_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(To));
  return to;
}

// A value seen as its scalars.
template <class S, int N>
struct Components {
  using value_type = S;
  S items[N];  // NOLINT(*-avoid-c-arrays): std::array's members are not device functions.
};

// Only declared: the scalar of a CUDA vector, of a complex number or Components, and of a scalar.
template <class T>
decltype(T::x) scalar_of(int);
template <class T>
typename T::value_type scalar_of(long);
template <class T>
T scalar_of(...);

template <class T, class Operation, class Operands = Operation>
struct Case {
  using Value = T;
  using Op = Operation;
  using Scalar = decltype(scalar_of<T>(0));
  static constexpr int count = sizeof(T) / sizeof(Scalar);  // NOLINT(bugprone-sizeof-expression)
  using Parts = Components<Scalar, count>;
  // Then only a few hundred updates of one slot can be checked exactly.
  static constexpr bool long_sums_round = is_narrow_float<Scalar> && std::is_same_v<Op, Add>;

  static T initial() {
    Parts parts;
    for (Scalar& item : parts.items) item = Op::template initial<Scalar>();
    return from_bits<T>(parts);
  }

  BENCH_HOST_DEVICE static T operand(std::uint32_t i) {
    Parts parts;
    for (int c = 0; c < count; ++c)
      parts.items[c] = Operands::template operand<Scalar>(scramble(i * count + c));
    return from_bits<T>(parts);
  }

  BENCH_HOST_DEVICE static T apply(T old, T value) {
    auto parts = from_bits<Parts>(old);
    const auto operands = from_bits<Parts>(value);
    for (int c = 0; c < count; ++c) parts.items[c] = Op::apply(parts.items[c], operands.items[c]);
    return from_bits<T>(parts);
  }

  BENCH_HOST_DEVICE static bool matches(T actual, T expected) {
    const auto left = from_bits<Parts>(actual);
    const auto right = from_bits<Parts>(expected);
    for (int c = 0; c < count; ++c) {
      if (!scalars_match(left.items[c], right.items[c])) return false;
    }
    return true;
  }

 private:
  BENCH_HOST_DEVICE static bool scalars_match(Scalar actual, Scalar expected) {
    if constexpr (!std::is_floating_point_v<Scalar>) {
      return actual == expected;
    } else if constexpr (std::is_same_v<Op, Mul>) {
      return std::fabs(actual - expected) <= Mul::tolerance * std::fabs(expected);
    } else {
      return actual == expected || (std::isnan(actual) && std::isnan(expected));
    }
  }
};

}  // namespace bench
