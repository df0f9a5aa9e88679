// Float sums that do not depend on their order. One pass finds the largest exponent of each slot, and a
// second adds the values as 128-bit integers scaled by it. Integer addition is associative, so the bits
// always agree.
#pragma once

#include "job.hpp"

namespace atomsmith::detail::scatter {

template <class Float>
struct fixed_point {
  using numeric = number<Float>;
  using bits = typename Float::bits;
  using integer = word16;

  static constexpr int fraction_bits = numeric::fraction_bits;
  static constexpr auto implicit_one = address_bits{1} << fraction_bits;

  // The scale of a value is its exponent field, but at least 1. Only -0 has 0, since a sum is -0 when all is
  // -0.
  static constexpr auto scale_of_specials = static_cast<unsigned>(numeric::infinity_bits >> fraction_bits);

  // A truncated value is off by 2^-(126 - headroom) of the slot's largest, and there are under 2^headroom of
  // them. At this limit that is still half of the last rounding.
  static constexpr unsigned most_headroom = (126 - fraction_bits - 2) / 2;

  unsigned headroom;

  static constexpr unsigned headroom_for(size_type updates) { return floor_log2(updates) + 1; }

  ATOMSMITH_INLINE static unsigned scale_of(bits value) {
    const auto exponent = static_cast<unsigned>(numeric{value}.magnitude() >> fraction_bits);
    return exponent == 0 && value != numeric::sign_bit ? 1 : exponent;
  }

  // In a slot with an infinity or a NaN, the halves count what is or may be positive, and negative.
  ATOMSMITH_INLINE integer to_integer(bits value, unsigned slot_scale) const {
    const numeric given{value};
    const unsigned scale = scale_of(value);
    if (slot_scale == scale_of_specials) {
      if (scale != scale_of_specials) return 0;
      return integer{given.is_nan() || given.has_sign()} << 64 | integer{given.is_nan() || !given.has_sign()};
    }
    const address_bits magnitude = given.magnitude();
    const address_bits significand =
        magnitude < implicit_one ? magnitude : implicit_one | magnitude % implicit_one;
    const unsigned lower_by = slot_scale - scale;
    const integer scaled = lower_by < 128 ? integer{significand} << lift() >> lower_by : 0;
    return given.has_sign() ? -scaled : scaled;
  }

  // The initial value plus a slot's sum, rounded once.
  ATOMSMITH_INLINE bits finish(bits initial, unsigned sum_scale, integer sum) const {
    if (sum_scale == 0 || numeric{initial}.is_nan()) return initial;
    const unsigned scale = scale_of(initial) > sum_scale ? scale_of(initial) : sum_scale;
    if (scale == scale_of_specials) {
      return special((sum_scale == scale ? sum : 0) + to_integer(initial, scale));
    }
    const bool negative = sum >> 127 != 0;
    const integer magnitude = scale - sum_scale < 128 ? (negative ? -sum : sum) >> (scale - sum_scale) : 0;
    return to_float((negative ? -magnitude : magnitude) + to_integer(initial, scale), scale);
  }

 private:
  // Where the last bit of the slot's largest value goes.
  ATOMSMITH_INLINE int lift() const { return 126 - static_cast<int>(headroom) - fraction_bits; }

  ATOMSMITH_INLINE static bits special(integer counts) {
    const bool positive = static_cast<address_bits>(counts) != 0;
    const bool negative = counts >> 64 != 0;
    if (positive && negative) return numeric::outermost_nan(false).raw;
    return numeric::of(numeric::infinity_bits | (negative ? numeric::sign_bit : 0)).raw;
  }

  ATOMSMITH_INLINE bits to_float(integer sum, unsigned scale) const {
    if (sum == 0) return 0;
    const bool negative = sum >> 127 != 0;
    const integer magnitude = negative ? -sum : sum;
    int top = 0;
    for (int step = 64; step > 0; step /= 2) top += magnitude >> (top + step) != 0 ? step : 0;
    const int natural = static_cast<int>(scale) + top - fraction_bits - lift();
    const int exponent = natural > 1 ? natural : 1;
    const int dropped = lift() + exponent - static_cast<int>(scale);
    const integer significand =
        dropped > 0 ? (magnitude + (integer{1} << (dropped - 1)) - 1 + (magnitude >> dropped & 1)) >> dropped
                    : magnitude << -dropped;
    // The significand's leading one, and a carry out of it, add to the exponent field.
    const address_bits result =
        static_cast<address_bits>(exponent - 1) * implicit_one + static_cast<address_bits>(significand);
    const address_bits finite = result < numeric::infinity_bits ? result : numeric::infinity_bits;
    return static_cast<bits>(finite | (negative ? numeric::sign_bit : 0));
  }
};

template <class Op, class Item>
inline constexpr bool is_float_sum = Item::meaning == kind::floating && is_one_of<Op, op::add, op::sub>;

// Whether the result is the same in every order as it is. Float products are not, whatever laws they have.
template <class Op, class Item>
inline constexpr bool is_exact = can_combine<Op> && !(is_one_of<Op, op::add, op::sub, op::mul> &&
                                                      !is_integral<Item> && Item::meaning != kind::boolean);

// The three steps of a reproducible sum, over scratch memory that starts as zeros.
template <class Item, class Op>
struct reproducible_sum {
  using format = typename Item::element;
  using bits = typename Item::bits;
  static constexpr size_type bytes_per_item = sizeof(word16) + sizeof(unsigned);

  fixed_point<format> fixed;
  bits* out;
  word16* sums;
  unsigned* scales;

  ATOMSMITH_INLINE static bits addend(bits value) {
    return is_same<Op, op::sub> ? (-number<format>{value}).raw : value;
  }

  static bool holds(size_type updates) {
    return fixed_point<format>::headroom_for(updates) <= fixed_point<format>::most_headroom;
  }

  static reproducible_sum over(const updates<Item>& from, bits* table, void* scratch) {
    auto* const integers = static_cast<word16*>(scratch);
    return {{fixed_point<format>::headroom_for(from.rows)},
            table,
            integers,
            static_cast<unsigned*>(untyped(integers + from.table_items()))};
  }

  struct scale_values {
    ATOMSMITH_INLINE unsigned operator()(bits value, size_type /*key*/) const {
      return fixed_point<format>::scale_of(addend(value));
    }
  };

  struct integer_values {
    fixed_point<format> fixed;
    const unsigned* scales;
    ATOMSMITH_INLINE word16 operator()(bits value, size_type key) const {
      return fixed.to_integer(addend(value), scales[key]);
    }
  };

  job<Item, formats::u32, op::max, void, scale_values> find_scales(const updates<Item>& from) const {
    return {from, scales, {}};
  }

  job<Item, formats::u128, op::add, void, integer_values> add_integers(const updates<Item>& from) const {
    return {from, sums, {fixed, scales}};
  }

  ATOMSMITH_INLINE void operator()(size_type key) const {
    out[key] = fixed.finish(out[key], scales[key], sums[key]);
  }
};

}  // namespace atomsmith::detail::scatter
