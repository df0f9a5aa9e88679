// The bit patterns that tests draw on.
#pragma once

#include <random>
#include <vector>

#include "model.hpp"

namespace atomsmith_test {

// The standard fixes this engine's sequence, so every run sees the same samples.
class Random {
 public:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(engine_() % limit); }

  Bits any(Scalar type) {
    const Bits high = engine_();
    return (high << 64 | engine_()) & type.all_ones();
  }

  // Any integer, or a float with every digit in use and a magnitude from 1/4 to 4.
  Bits ordinary(Scalar type) {
    if (!type.is_float()) return any(type);
    const Bits digits_and_sign = any(type) & ~type.infinity();
    return digits_and_sign | model::from_double(type, 0.25 * (1U << below(4)));
  }

 private:
  std::mt19937_64 engine_{1};
};

inline std::vector<Bits> float_edges(Scalar type) {
  const Bits normal = type.smallest_normal();
  const Bits one = model::from_double(type, 1);
  const auto digits = static_cast<unsigned>(type.fraction_bits);
  // From here up, an operand gives the same sum whether or not subnormals are flushed.
  const Bits safe_from_flushing = (digits + 3) * normal;
  const std::vector<Bits> magnitudes = {
      0,
      1,
      normal - 1,
      normal,
      normal + (normal / 2),
      safe_from_flushing - (2 * normal),
      safe_from_flushing - normal,
      safe_from_flushing,
      one - ((digits + 1) * normal),  // half a unit in the last place of one: a tie
      one,
      one + 1,
      model::from_double(type, 3),
      type.infinity() - 1,
      type.infinity(),
      type.infinity() + 1,
      type.quiet_nan(),
  };
  std::vector<Bits> edges;
  for (const Bits magnitude : magnitudes) edges.insert(edges.end(), {magnitude, magnitude | type.sign()});
  edges.back() = type.all_ones();
  return edges;
}

inline std::vector<Bits> edge_values(Scalar type) {
  if (type.is_float()) return float_edges(type);
  if (type.kind == Kind::boolean) return {0, 1};
  const Bits all = type.all_ones();
  const Bits sign = type.sign();
  const Bits low_half = all >> (type.width() / 2);
  return {0,
          1,
          2,
          3,
          7,
          low_half / 2 + 1,
          low_half,
          low_half + 1,
          all / 3,
          sign - 1,
          sign,
          sign + 1,
          all - low_half,
          all - 6,
          all - 1,
          all};
}

}  // namespace atomsmith_test
