// Operations in plain arithmetic, each with operands whose result is the same in every order and grouping.
// So a serial loop gives the very bits that any level must give.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "floats.hpp"

namespace levels {

// The bits of one component. Those above its size are ignored.
__extension__ using word = unsigned __int128;

// SplitMix64.
inline std::uint64_t mix(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// What a value is made from.
struct draw {
  std::uint64_t random;
  std::uint64_t mood;   // Random too, but the same for all that meets in one component.
  std::uint64_t crowd;  // How many updates meet there.

  // True for about `count` of a slot's updates, so that a hot slot neither rounds nor saturates.
  bool among(std::uint64_t count) const { return (word{mix(random)} * crowd >> 64) < count; }
};

struct model {
  std::size_t bytes;
  std::function<word(const draw&)> initial;
  std::function<word(const draw&)> operand;
  std::function<word(word old, word value)> apply;
  // Makes results alike that the library need not tell apart, such as NaNs.
  std::function<word(word)> canonical = [](word bits) { return bits; };
};

enum class extreme { least, greatest };
enum class nans { ignored, spread };

model integer_add(std::size_t bytes);
model integer_sub(std::size_t bytes);
model integer_mul(std::size_t bytes);
model integer_and(std::size_t bytes);
model integer_xor(std::size_t bytes);
model signed_extreme(std::size_t bytes, extreme which);
model unsigned_extreme(std::size_t bytes, extreme which);
model bool_add();

// These two have a single operand.
inline constexpr unsigned the_constant = 5;
model constant_add(std::size_t bytes);
model wrapping_inc(std::size_t bytes);

// Some slots sum subnormals, some only zeros, and some meet an infinity or a NaN.
model float_add(float_format format);
model float_sub(float_format format);
model float_mul(float_format format);
model float_div(float_format format);
model float_extreme(float_format format, extreme which, nans rule = nans::ignored);

// Aligned to its size, as a whole-object update needs.
struct alignas(8) aligned_complex : std::complex<float> {};

// The whole number is one component.
model complex_f32_mul();

}  // namespace levels
