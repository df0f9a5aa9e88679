// How operands are merged before they reach memory, and in what precision.
#pragma once

#include "../typed.hpp"

namespace atomsmith::detail {

template <class Op>
inline constexpr bool can_combine = Op::merge::associative && Op::merge::commutative;

template <class Format>
inline constexpr bool is_integral =
    Format::meaning == kind::signed_integer || Format::meaning == kind::unsigned_integer;

template <class Format, class Op>
ATOMSMITH_HOST_DEVICE constexpr auto find_sum_format() {
  if constexpr (Op::family != op_family::stock || !can_combine<Op>) {
    return type_is<Format>{};
  } else if constexpr (Format::count > 1) {
    using element = typename decltype(find_sum_format<typename Format::element, Op>())::type;
    return type_is<
        conditional<is_same<element, typename Format::element>, Format, vector_of<element, Format::count>>>{};
  } else if constexpr (Format::bytes < 4 && is_integral<Format>) {
    return type_is<conditional<Format::meaning == kind::signed_integer, formats::i32, formats::u32>>{};
  } else if constexpr (Format::bytes < 4 && Format::meaning == kind::floating &&
                       !is_one_of<Op, op::bit_and, op::bit_or, op::bit_xor>) {
    return type_is<formats::f32>{};
  } else {
    return type_is<Format>{};
  }
}

// 8- and 16-bit numbers are merged in 32 bits, which have instructions and lose less to rounding.
template <class Format, class Op>
using sum_format = typename decltype(find_sum_format<Format, Op>())::type;

template <class To, class From>
ATOMSMITH_INLINE typename To::bits convert(const typename From::bits& value) {
  if constexpr (To::bytes == From::bytes) {
    return value;
  } else if constexpr (From::count > 1) {
    typename To::bits result{};
    ATOMSMITH_UNROLL
    for (size_type i = 0; i < From::count; ++i)
      result[i] = convert<typename To::element, typename From::element>(value[i]);
    return result;
  } else if constexpr (From::meaning == kind::floating) {
    return number<typename To::element>::rounded(number<typename From::element>{value}.as_real()).raw;
  } else {
    return static_cast<typename To::bits>(static_cast<typename From::cpp>(value));
  }
}

// The partial results of an operation on a format. T is the C++ type, for a user's operation.
template <class Format, class Op, class T = void, class Sum = sum_format<Format, Op>>
struct partial : arithmetic<Sum, typename Op::merge, T> {
  using format = Sum;
  using bits = typename Sum::bits;

  template <scope S>
  using merging = call<Sum, typename Op::merge, hardware_scope<S>, order::relaxed, false, Sum::alignment, T>;

  ATOMSMITH_INLINE static bits of(const typename Format::bits& operand) {
    return convert<Sum, Format>(operand);
  }
  ATOMSMITH_INLINE static typename Format::bits as_operand(const bits& sum) {
    return convert<Format, Sum>(sum);
  }

  // What `old` becomes after the operands in `sum`, rounded once.
  ATOMSMITH_INLINE static typename Format::bits after(const typename Format::bits& old, const bits& sum) {
    return as_operand(arithmetic<Sum, Op, T>::apply(of(old), sum));
  }

  ATOMSMITH_INLINE static bool is_identity(const bits& sum) {
    using words =
        array<word<(sizeof(bits) % 4 == 0 ? 4 : 1)>, sizeof(bits) / (sizeof(bits) % 4 == 0 ? 4 : 1)>;
    const auto given = cast_bits<words>(sum);
    const auto neutral = cast_bits<words>(partial::identity());
    bool same = true;
    for (size_type i = 0; i < words::size(); ++i) same &= given[i] == neutral[i];
    return same;
  }
};

}  // namespace atomsmith::detail
