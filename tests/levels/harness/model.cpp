#include "model.hpp"

#include <array>
#include <complex>

namespace levels {
namespace {

word random_bits(const draw& d) { return word{mix(~d.random)} << 64 | d.random; }
word odd_bits(const draw& d) { return random_bits(d) | 1; }
word constant(const draw& /*d*/) { return the_constant; }

// `flip` maps the type's order to that of unsigned numbers.
model integer_extreme(std::size_t bytes, extreme which, word flip) {
  return {bytes, random_bits, random_bits, [=](word old, word value) {
            return ((old ^ flip) < (value ^ flip)) == (which == extreme::greatest) ? value : old;
          }};
}

template <class Value, class Apply>
model float_model(float_format format, Value initial, Value operand, Apply apply) {
  return {
      format.bytes(), [=](const draw& d) { return format.encode(initial(format, d)); },
      [=](const draw& d) { return format.encode(operand(format, d)); },
      [=](word old, word value) { return format.encode(apply(format.decode(old), format.decode(value))); },
      [=](word bits) { return format.with_one_nan(bits); }};
}

double either_sign(const draw& d, double size) { return d.random >> 63 != 0 ? -size : size; }

// Whole multiples of one unit, and few enough that their random walk stays where the format is exact.
double term(float_format format, const draw& d) {
  const unsigned mood = d.mood % 16;
  if (mood == 1) return d.among(1) ? either_sign(d, 0) : -0.0;
  if (mood == 2 && d.among(1)) return d.random % 4 == 0 ? NAN : either_sign(d, HUGE_VAL);
  const double unit = mood == 3 || mood == 4 ? format.least() : mood == 5 ? 0.125 : 1;
  if (format.bytes() == 2) return either_sign(d, d.among(500) ? unit : 0);
  return either_sign(d, unit * static_cast<double>(d.random % 8 + 1));
}

// A relaxed update may skip adding a zero, so a sum's zero has either sign.
template <class Apply>
model float_sum(float_format format, Apply apply) {
  model result = float_model(format, term, term, apply);
  result.canonical = [=](word bits) { return bits == format.sign() ? 0 : format.with_one_nan(bits); };
  return result;
}

double first_factor(float_format /*format*/, const draw& d) { return either_sign(d, 3); }

double factor(float_format /*format*/, const draw& d) {
  return either_sign(d, !d.among(3) ? 1 : d.random % 2 == 0 ? 2 : 0.5);
}

// A slot's mood keeps it to zeros, subnormals or one sign, so that the awkward values get to win.
word contestant(float_format format, nans rule, const draw& d) {
  const std::uint64_t sign = d.random >> 63 != 0 ? format.sign() : 0;
  const std::uint64_t fraction = d.random % format.one_at(format.fraction_bits);
  const std::uint64_t finite = d.random % format.infinity();
  const std::uint64_t nan = sign | format.infinity() | fraction | 1;
  if (rule == nans::ignored ? d.random % 5 == 0 : d.mood >> 62 == 0 && d.among(1)) return nan;
  switch (d.mood % 8) {
    case 1:
      return d.among(1) ? 0 : format.sign();
    case 2:
      return d.among(1) ? format.sign() : 0;
    case 3:
      return sign | fraction;
    case 4:
      return format.sign() | finite;
    case 5:
      return finite;
    case 6:
      return d.among(1) ? sign | format.infinity() : nan;
    default:
      return sign | finite;
  }
}

}  // namespace

model integer_add(std::size_t bytes) { return {bytes, random_bits, random_bits, std::plus<word>()}; }
model integer_sub(std::size_t bytes) { return {bytes, random_bits, random_bits, std::minus<word>()}; }
model integer_mul(std::size_t bytes) { return {bytes, odd_bits, odd_bits, std::multiplies<word>()}; }
model integer_xor(std::size_t bytes) { return {bytes, random_bits, random_bits, std::bit_xor<word>()}; }
model constant_add(std::size_t bytes) { return {bytes, random_bits, constant, std::plus<word>()}; }

model integer_and(std::size_t bytes) {
  const auto all_but_a_bit = [=](const draw& d) {
    return ~(word{d.among(4 * bytes)} << d.random % (8 * bytes));
  };
  return {bytes, all_but_a_bit, all_but_a_bit, std::bit_and<word>()};
}

model signed_extreme(std::size_t bytes, extreme which) {
  return integer_extreme(bytes, which, word{1} << (8 * bytes - 1));
}

model unsigned_extreme(std::size_t bytes, extreme which) { return integer_extreme(bytes, which, 0); }

model bool_add() {
  const auto seldom = [](const draw& d) { return word{d.among(1) && d.random % 2 == 0}; };
  return {1, seldom, seldom, std::bit_or<word>()};
}

model wrapping_inc(std::size_t bytes) {
  return {bytes, [](const draw& d) { return d.random % 8; }, constant,
          [](word old, word bound) { return old >= bound ? 0 : old + 1; }};
}

model float_add(float_format format) { return float_sum(format, std::plus<>()); }
model float_sub(float_format format) { return float_sum(format, std::minus<>()); }
model float_mul(float_format format) {
  return float_model(format, first_factor, factor, std::multiplies<>());
}
model float_div(float_format format) { return float_model(format, first_factor, factor, std::divides<>()); }

model float_extreme(float_format format, extreme which, nans rule) {
  model result = float_model(format, term, term, [=](double old, double value) {
    if (std::isnan(old) || std::isnan(value)) return std::isnan(old) == (rule == nans::ignored) ? value : old;
    const bool below = old < value || (old == value && std::signbit(old));
    return below == (which == extreme::greatest) ? value : old;
  });
  result.initial = result.operand = [=](const draw& d) { return contestant(format, rule, d); };
  return result;
}

model complex_f32_mul() {
  using complex = std::complex<float>;
  // Quarter turns of a number with no zero part, whose sign would depend on the order.
  const auto turn = [](const draw& d) {
    constexpr std::array<complex, 4> turns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return same_bits_as<std::uint64_t>(turns[d.random % 4]);
  };
  return {sizeof(complex),
          [](const draw& d) { return same_bits_as<std::uint64_t>(complex(3, d.random % 9 + 4)); }, turn,
          [](word old, word value) {
            return same_bits_as<std::uint64_t>(same_bits_as<complex>(std::uint64_t(old)) *
                                               same_bits_as<complex>(std::uint64_t(value)));
          }};
}

}  // namespace levels
