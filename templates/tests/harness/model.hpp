// What each stock operation must give, worked out on bit patterns. It shares no code with the library.
// Compile it without fast-math and without contraction into fused multiply-adds.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace atomsmith_test {

__extension__ using Bits = unsigned __int128;

enum class Kind { boolean, signed_integer, unsigned_integer, pointer, floating };

enum class Operation {
  load,
  store,
  exchange,
  compare_exchange,
  add,
  sub,
  mul,
  div,
  min,
  max,
  fminimum,
  fmaximum,
  fminimum_num,
  fmaximum_num,
  bit_and,
  bit_or,
  bit_xor,
  inc,
  dec,
  user_defined,
};

struct Scalar {
  Kind kind;
  unsigned size;
  int fraction_bits = 0;

  constexpr bool is_float() const { return kind == Kind::floating; }
  constexpr unsigned width() const { return kind == Kind::boolean ? 1 : 8 * size; }
  constexpr Bits all_ones() const { return ~Bits{0} >> (128 - width()); }
  constexpr Bits sign() const { return Bits{1} << (width() - 1); }

  // These are for floats.
  constexpr Bits smallest_normal() const { return Bits{1} << fraction_bits; }
  constexpr Bits infinity() const { return sign() - smallest_normal(); }
  constexpr Bits quiet_nan() const { return infinity() | smallest_normal() >> 1; }
  constexpr Bits magnitude(Bits value) const { return value & (sign() - 1); }
  constexpr bool is_nan(Bits value) const { return is_float() && magnitude(value) > infinity(); }
  constexpr int lowest_exponent() const { return 1 - static_cast<int>(infinity() >> (fraction_bits + 1)); }
};

namespace scalar {
inline constexpr Scalar boolean{Kind::boolean, 1};
inline constexpr Scalar i8{Kind::signed_integer, 1};
inline constexpr Scalar i16{Kind::signed_integer, 2};
inline constexpr Scalar i32{Kind::signed_integer, 4};
inline constexpr Scalar i64{Kind::signed_integer, 8};
inline constexpr Scalar i128{Kind::signed_integer, 16};
inline constexpr Scalar u8{Kind::unsigned_integer, 1};
inline constexpr Scalar u16{Kind::unsigned_integer, 2};
inline constexpr Scalar u32{Kind::unsigned_integer, 4};
inline constexpr Scalar u64{Kind::unsigned_integer, 8};
inline constexpr Scalar u128{Kind::unsigned_integer, 16};
inline constexpr Scalar ptr{Kind::pointer, 8};
inline constexpr Scalar f16{Kind::floating, 2, 10};
inline constexpr Scalar bf16{Kind::floating, 2, 7};
inline constexpr Scalar f32{Kind::floating, 4, 23};
inline constexpr Scalar f64{Kind::floating, 8, 52};
}  // namespace scalar

namespace model {

inline double to_double(Scalar type, Bits value) {
  const auto magnitude = static_cast<long long>(type.magnitude(value));
  const long long steps_up = std::max((magnitude >> type.fraction_bits) - 1, 0LL);
  double result = std::scalbn(static_cast<double>(magnitude - (steps_up << type.fraction_bits)),
                              static_cast<int>(steps_up) + type.lowest_exponent() - type.fraction_bits);
  if (type.magnitude(value) == type.infinity()) result = std::numeric_limits<double>::infinity();
  if (type.is_nan(value)) result = std::numeric_limits<double>::quiet_NaN();
  return (value & type.sign()) != 0 ? -result : result;
}

// Rounds to nearest even, keeping subnormals.
inline Bits from_double(Scalar type, double value) {
  if (std::isnan(value)) return type.quiet_nan();
  const Bits sign = std::signbit(value) ? type.sign() : 0;
  if (std::isinf(value)) return sign | type.infinity();
  if (value == 0) return sign;
  const int exponent = std::max(std::ilogb(value), type.lowest_exponent());
  const long long significand = std::llrint(std::scalbn(std::fabs(value), type.fraction_bits - exponent));
  const Bits magnitude = (static_cast<Bits>(exponent - type.lowest_exponent()) << type.fraction_bits) +
                         static_cast<Bits>(significand);
  return sign | std::min(magnitude, type.infinity());
}

// Neither value is a NaN. -0 is below +0.
inline bool less(Scalar type, Bits left, Bits right) {
  if (type.kind == Kind::signed_integer) return (left ^ type.sign()) < (right ^ type.sign());
  if (!type.is_float()) return left < right;
  if (type.magnitude(left | right) == 0) return left > right;
  return to_double(type, left) < to_double(type, right);
}

inline Bits extreme(Scalar type, Bits old, Bits value, bool wants_lower, bool ignores_nan) {
  if (type.is_nan(old)) return ignores_nan ? value : old;
  if (type.is_nan(value)) return ignores_nan ? old : value;
  return less(type, value, old) == wants_lower ? value : old;
}

// A double has more than twice the precision of the narrower formats, so rounding twice is harmless.
inline Bits float_arithmetic(Operation operation, Scalar type, Bits old, Bits value) {
  const double left = to_double(type, old);
  const double right = to_double(type, value);
  if (operation == Operation::add) return from_double(type, left + right);
  if (operation == Operation::sub) return from_double(type, left - right);
  return from_double(type, operation == Operation::mul ? left * right : left / right);
}

inline Bits integer_quotient(Scalar type, Bits old, Bits value) {
  if (value == 0) return type.all_ones();
  const auto negative = [&](Bits bits) { return type.kind == Kind::signed_integer && bits >= type.sign(); };
  const auto absolute = [&](Bits bits) { return negative(bits) ? -bits & type.all_ones() : bits; };
  const Bits quotient = absolute(old) / absolute(value);
  return negative(old) == negative(value) ? quotient : -quotient;
}

inline Bits arithmetic(Operation operation, Scalar type, Bits old, Bits value) {
  if (type.is_float()) return float_arithmetic(operation, type, old, value);
  if (operation == Operation::add) return type.kind == Kind::boolean ? old | value : old + value;
  if (operation == Operation::sub) return old - value;
  return operation == Operation::mul ? old * value : integer_quotient(type, old, value);
}

// The value left in memory. A pointer's operand is in bytes, and a compare_exchange is one that succeeds.
inline Bits apply(Operation operation, Scalar type, Bits old, Bits value) {
  switch (operation) {
    case Operation::load:
      return old;
    case Operation::store:
    case Operation::exchange:
    case Operation::compare_exchange:
      return value;
    case Operation::add:
    case Operation::sub:
    case Operation::mul:
    case Operation::div:
      return arithmetic(operation, type, old, value) & type.all_ones();
    case Operation::min:
    case Operation::fminimum_num:
    case Operation::fminimum:
      return extreme(type, old, value, true, operation != Operation::fminimum);
    case Operation::max:
    case Operation::fmaximum_num:
    case Operation::fmaximum:
      return extreme(type, old, value, false, operation != Operation::fmaximum);
    case Operation::bit_and:
      return old & value;
    case Operation::bit_or:
      return old | value;
    case Operation::bit_xor:
      return old ^ value;
    case Operation::inc:
      return old >= value ? 0 : old + 1;
    case Operation::dec:
      return old == 0 || old > value ? value : old - 1;
    case Operation::user_defined:
      break;
  }
  throw std::invalid_argument("the model knows only the stock operations");
}

struct Complex {
  Bits real;
  Bits imaginary;
};

// mul or div, with every step rounded. Division is Smith's.
inline Complex apply(Operation operation, Scalar type, Complex old, Complex value) {
  const auto add = [&](Bits x, Bits y) { return apply(Operation::add, type, x, y); };
  const auto sub = [&](Bits x, Bits y) { return apply(Operation::sub, type, x, y); };
  const auto mul = [&](Bits x, Bits y) { return apply(Operation::mul, type, x, y); };
  const auto div = [&](Bits x, Bits y) { return apply(Operation::div, type, x, y); };
  const auto [a, b] = old;
  const auto [c, d] = value;
  if (operation == Operation::mul) return {sub(mul(a, c), mul(b, d)), add(mul(a, d), mul(b, c))};
  if (std::fabs(to_double(type, c)) >= std::fabs(to_double(type, d))) {
    const Bits r = div(d, c);
    const Bits s = add(c, mul(d, r));
    return {div(add(a, mul(b, r)), s), div(sub(b, mul(a, r)), s)};
  }
  const Bits r = div(c, d);
  const Bits s = add(mul(c, r), d);
  return {div(add(mul(a, r), b), s), div(sub(mul(b, r), a), s)};
}

// What an instruction that flushes subnormals gives.
inline Bits apply_flushing(Operation operation, Scalar type, Bits old, Bits value) {
  const auto flush = [&](Bits x) { return type.magnitude(x) < type.smallest_normal() ? x & type.sign() : x; };
  return flush(apply(operation, type, flush(old), flush(value)));
}

}  // namespace model
}  // namespace atomsmith_test
