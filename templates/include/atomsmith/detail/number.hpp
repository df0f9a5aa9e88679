// Arithmetic with one result on every target. The stock operations are written over it.
#pragma once

#include "format.hpp"

namespace atomsmith::detail {

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool comparisons_respect_nan = false;
#else
inline constexpr bool comparisons_respect_nan = true;
#endif

// A platform with has_exact_extremes overloads these.
template <class Float>
Float exact_min(Float a, Float b) = delete;
template <class Float>
Float exact_max(Float a, Float b) = delete;

template <class Format>
struct number {
  using bits = typename Format::bits;
  bits raw;

  static constexpr bool is_float = Format::meaning == kind::floating;
  static constexpr bool is_signed = Format::meaning == kind::signed_integer;
  static constexpr bool is_bool = Format::meaning == kind::boolean;

  // Narrow integers would be promoted to int, whose overflow is undefined.
  using wide = conditional<(sizeof(bits) < 4), unsigned, bits>;
  // Rounding twice through float is exact for the 16-bit formats: it has over twice their precision.
  using real = conditional<sizeof(bits) == 8, double, float>;

  static constexpr wide sign_bit = wide{1} << (8 * sizeof(bits) - 1);
  static constexpr int fraction_bits = sizeof(bits) == 8                         ? 52
                                       : sizeof(bits) == 4                       ? 23
                                       : is_same<typename Format::cpp, bfloat16> ? 7
                                                                                 : 10;
  static constexpr wide infinity_bits = (sign_bit - 1) >> fraction_bits << fraction_bits;

  ATOMSMITH_INLINE static number of(wide value) { return {static_cast<bits>(value)}; }
  ATOMSMITH_INLINE static number rounded(real value) {
    return {cast_bits<bits>(typename Format::cpp(value))};
  }
  ATOMSMITH_INLINE real as_real() const { return cast_bits<typename Format::cpp>(raw); }

  ATOMSMITH_INLINE static number zero() { return of(0); }
  ATOMSMITH_INLINE static number one() { return of(is_float ? infinity_bits >> 1 & infinity_bits : 1); }
  ATOMSMITH_INLINE static number all_ones() { return of(is_bool ? 1 : ~wide{0}); }
  // The NaN of a sign that has the most bits set.
  ATOMSMITH_INLINE static number outermost_nan(bool negative) {
    return of(negative ? ~wide{0} : sign_bit - 1);
  }
  ATOMSMITH_INLINE static number lowest() {
    return of(is_float ? sign_bit | infinity_bits : is_signed ? sign_bit : 0);
  }
  ATOMSMITH_INLINE static number highest() {
    return is_float ? of(infinity_bits) : is_signed ? of(sign_bit - 1) : all_ones();
  }

  ATOMSMITH_INLINE bool has_sign() const { return (is_float || is_signed) && (raw & sign_bit) != 0; }
  ATOMSMITH_INLINE wide magnitude() const {
    return is_float ? raw & (sign_bit - 1) : wide{(has_sign() ? -*this : *this).raw};
  }
  ATOMSMITH_INLINE bool is_nan() const { return is_float && magnitude() > infinity_bits; }

  // An unsigned integer that sorts as the number does, with -0 below +0.
  ATOMSMITH_INLINE bits rank() const {
    const wide flips = is_float ? wide{0} - (raw >> (8 * sizeof(bits) - 1)) : 0;
    return static_cast<bits>(raw ^ (is_float || is_signed ? flips | sign_bit : 0));
  }

  // One comparison, which settles most calls of the two below. False says nothing.
  ATOMSMITH_INLINE bool is_plainly_below([[maybe_unused]] number other) const {
    if constexpr (is_float && sizeof(bits) >= 4 && comparisons_respect_nan) {
      return as_real() < other.as_real();
    } else {
      return false;
    }
  }

  // These two ignore a NaN.
  ATOMSMITH_INLINE static number least(number a, number b) {
    if constexpr (is_float && has_exact_extremes) {
      return rounded(exact_min(a.as_real(), b.as_real()));
    } else {
      return !a.is_plainly_below(b) && !b.is_nan() && (b < a || a.is_nan()) ? b : a;
    }
  }

  ATOMSMITH_INLINE static number greatest(number a, number b) {
    if constexpr (is_float && has_exact_extremes) {
      return rounded(exact_max(a.as_real(), b.as_real()));
    } else {
      return !b.is_plainly_below(a) && !b.is_nan() && (a < b || a.is_nan()) ? b : a;
    }
  }

  ATOMSMITH_INLINE bool operator==(number other) const { return raw == other.raw; }
  ATOMSMITH_INLINE bool operator<(number other) const { return rank() < other.rank(); }
  ATOMSMITH_INLINE number operator&(number other) const { return of(wide{raw} & other.raw); }
  ATOMSMITH_INLINE number operator|(number other) const { return of(wide{raw} | other.raw); }
  ATOMSMITH_INLINE number operator^(number other) const { return of(wide{raw} ^ other.raw); }
  ATOMSMITH_INLINE number operator-() const { return of(is_float ? raw ^ sign_bit : wide{0} - raw); }
  ATOMSMITH_INLINE number operator-(number other) const { return *this + -other; }

  ATOMSMITH_INLINE number operator+(number other) const {
    if constexpr (is_float) {
      return rounded(exact_add(as_real(), other.as_real()));
    } else {
      return is_bool ? *this | other : of(wide{raw} + other.raw);
    }
  }

  ATOMSMITH_INLINE number operator*(number other) const {
    if constexpr (is_float) {
      return rounded(exact_mul(as_real(), other.as_real()));
    } else {
      return of(wide{raw} * other.raw);
    }
  }

  ATOMSMITH_INLINE number operator/(number other) const {
    if constexpr (is_float) {
      return rounded(exact_div(as_real(), other.as_real()));
    } else {
      if (other.raw == 0) return all_ones();
      const number quotient = of(magnitude() / other.magnitude());
      return has_sign() == other.has_sign() ? quotient : -quotient;
    }
  }
};

template <class Element>
struct complex_number {
  using part = number<Element>;
  part re, im;

  ATOMSMITH_INLINE static complex_number zero() { return {part::zero(), part::zero()}; }
  ATOMSMITH_INLINE static complex_number one() { return {part::one(), part::zero()}; }

  ATOMSMITH_INLINE complex_number operator-() const { return {-re, -im}; }
  ATOMSMITH_INLINE complex_number operator+(complex_number other) const {
    return {re + other.re, im + other.im};
  }
  ATOMSMITH_INLINE complex_number operator-(complex_number other) const { return *this + -other; }

  ATOMSMITH_INLINE complex_number operator*(complex_number other) const {
    return {product(re, other.re) - product(im, other.im), product(re, other.im) + product(im, other.re)};
  }

  // Smith's method, which does not overflow where the quotient is in range.
  ATOMSMITH_INLINE complex_number operator/(complex_number other) const {
    const bool mostly_real = other.re.magnitude() >= other.im.magnitude();
    const part large = mostly_real ? other.re : other.im;
    const part lesser = mostly_real ? other.im : other.re;
    const part ratio = lesser / large;
    const part scale = large + product(lesser, ratio);
    const part scaled_re = product(re, ratio);
    const part scaled_im = product(im, ratio);
    return {(mostly_real ? re + scaled_im : scaled_re + im) / scale,
            (mostly_real ? im - scaled_re : scaled_im - re) / scale};
  }

 private:
  ATOMSMITH_INLINE static part product(part a, part b) { return {settled((a * b).raw)}; }
};

// Calls `function` with the numbers at each position of the arguments, and gathers its results.
template <class Format, class Function, class... Bits>
ATOMSMITH_INLINE typename Format::bits for_each_number(const Bits&... arguments) {
  using element = typename Format::element;
  if constexpr (Format::meaning == kind::complex && element::meaning != kind::complex) {
    using numeric = complex_number<element>;
    return cast_bits<typename Format::bits>(
        Function::template call<numeric>(cast_bits<numeric>(arguments)...));
  } else if constexpr (Format::count == 1) {
    return Function::template call<number<element>>(number<element>{arguments}...).raw;
  } else {
    typename Format::bits results{};
    for (size_type i = 0; i < Format::count; ++i)
      results[i] = for_each_number<element, Function>(arguments[i]...);
    return results;
  }
}

}  // namespace atomsmith::detail
