// IEEE formats, converted to and from double without the library's help.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

namespace levels {

template <class To, class From>
To same_bits_as(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

struct float_format {
  int exponent_bits;
  int fraction_bits;

  constexpr std::size_t bytes() const { return (1 + exponent_bits + fraction_bits) / 8; }
  constexpr int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  constexpr std::uint64_t one_at(int bit) const { return std::uint64_t{1} << bit; }
  constexpr std::uint64_t sign() const { return one_at(exponent_bits + fraction_bits); }
  constexpr std::uint64_t infinity() const { return sign() - one_at(fraction_bits); }
  constexpr std::uint64_t quiet_nan() const { return infinity() | one_at(fraction_bits - 1); }
  constexpr bool is_nan(std::uint64_t bits) const { return (bits & ~sign()) > infinity(); }
  constexpr std::uint64_t with_one_nan(std::uint64_t bits) const { return is_nan(bits) ? quiet_nan() : bits; }

  double least() const { return decode(1); }
  double greatest() const { return decode(infinity() - 1); }

  double decode(std::uint64_t bits) const {
    if (bytes() == 8) return same_bits_as<double>(bits);
    if (is_nan(bits)) return std::numeric_limits<double>::quiet_NaN();
    const std::uint64_t magnitude = bits & ~sign();
    const int exponent = std::max(static_cast<int>(magnitude >> fraction_bits), 1);
    const auto digits = static_cast<double>(magnitude - (exponent - 1) * one_at(fraction_bits));
    const double size =
        magnitude == infinity() ? HUGE_VAL : digits * power_of_two(exponent - bias() - fraction_bits);
    return bits == magnitude ? size : -size;
  }

  // To nearest, and ties to even.
  std::uint64_t encode(double value) const {
    if (bytes() == 8) return same_bits_as<std::uint64_t>(value);
    if (std::isnan(value)) return quiet_nan();
    const double size = std::min(std::fabs(value), power_of_two(bias() + 1));
    const int exponent =
        std::max(static_cast<int>(same_bits_as<std::uint64_t>(size) >> 52) - 1023, 1 - bias());
    const std::uint64_t digits = std::llrint(size * power_of_two(fraction_bits - exponent));
    return (std::signbit(value) ? sign() : 0) | ((exponent + bias() - 1) * one_at(fraction_bits) + digits);
  }

 private:
  static double power_of_two(int exponent) {
    return same_bits_as<double>(std::uint64_t(exponent + 1023) << 52);
  }
};

inline constexpr float_format f16{5, 10}, bf16{8, 7}, f32{8, 23}, f64{11, 52};

}  // namespace levels
