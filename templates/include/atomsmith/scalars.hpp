// The scalar types that C++17 lacks.
#pragma once

#include "detail/platform.hpp"

namespace atomsmith {

using int128 = detail::signed_word16;
using uint128 = detail::word16;

namespace detail {

// Drops the low bits of a magnitude, to nearest and ties to even.
ATOMSMITH_INLINE unsigned round_off(unsigned magnitude, unsigned dropped) {
  return (magnitude + (1U << (dropped - 1)) - 1 + ((magnitude >> dropped) & 1)) >> dropped;
}

}  // namespace detail

// IEEE binary16, with the bits of __half.
struct float16 {
  unsigned short bits;

  float16() = default;

  ATOMSMITH_INLINE float16(float value) {
#ifdef ATOMSMITH_SM
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#else
    const auto wide = detail::cast_bits<unsigned>(value);
    const unsigned magnitude = wide & 0x7fffffffU;
    const unsigned exponent = magnitude >> 23;
    unsigned narrow = 0;
    if (exponent > 142) {
      narrow = magnitude > 0x7f800000U ? 0x7fffU : 0x7c00U;
    } else if (exponent > 112) {
      narrow = detail::round_off(magnitude - (112U << 23), 13);
    } else if (exponent > 101) {
      narrow = detail::round_off((magnitude & 0x7fffffU) | 0x800000U, 126 - exponent);
    }
    bits = static_cast<unsigned short>((wide >> 16 & 0x8000U) | narrow);
#endif
  }

  ATOMSMITH_INLINE operator float() const {
#ifdef ATOMSMITH_SM
    float value = 0;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    const unsigned magnitude = bits & 0x7fffU;
    const unsigned wide = magnitude < 0x400U
                              ? detail::cast_bits<unsigned>(static_cast<float>(magnitude) * 0x1p-24F)
                              : (magnitude << 13) + ((magnitude < 0x7c00U ? 112U : 224U) << 23);
    return detail::cast_bits<float>((bits & 0x8000U) << 16 | wide);
#endif
  }
};

// The top half of a float, with the bits of __nv_bfloat16.
struct bfloat16 {
  unsigned short bits;

  bfloat16() = default;

  ATOMSMITH_INLINE bfloat16(float value) {
#if defined(ATOMSMITH_SM) && ATOMSMITH_SM >= 80
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#else
    const auto wide = detail::cast_bits<unsigned>(value);
    const bool is_nan = (wide & 0x7fffffffU) > 0x7f800000U;
    bits = static_cast<unsigned short>(is_nan ? 0x7fffU : detail::round_off(wide, 16));
#endif
  }

  ATOMSMITH_INLINE operator float() const {
    return detail::cast_bits<float>(static_cast<unsigned>(bits) << 16);
  }
};

}  // namespace atomsmith
