// One call, as the strategies see it.
#pragma once

#include "../operations.hpp"
#include "number.hpp"

namespace atomsmith::detail {

// An operation on the bits of a format. A user's operation sees them as a T.
template <class Format, class Op, class T = void>
struct arithmetic {
  using bits = typename Format::bits;

  struct result {
    template <class Number>
    ATOMSMITH_INLINE static Number call(Number old, Number value) {
      return Op::apply(old, value);
    }
  };

  struct neutral {
    template <class Number>
    ATOMSMITH_INLINE static Number call() {
      return Op::template identity<Number>();
    }
  };

  ATOMSMITH_INLINE static bits apply(const bits& old, const bits& value) {
    if constexpr (Op::family == op_family::stock) {
      return for_each_number<Format, result>(old, value);
    } else if constexpr (Op::family == op_family::user) {
      return cast_bits<bits>(Op::apply(cast_bits<T>(old), cast_bits<T>(value)));
    } else {
      return is_same<Op, op::load> ? old : value;
    }
  }

  ATOMSMITH_INLINE static bits identity() {
    if constexpr (Op::family == op_family::stock) {
      return for_each_number<Format, neutral>();
    } else {
      return cast_bits<bits>(Op::identity(static_cast<Format*>(nullptr)));
    }
  }
};

// Every strategy has `run<Call>(address, operand)`, which gives the old bits if the call returns them.
// Alignment is what the address is known to have.
template <class Format, class Op, scope S, order O, bool Returns, size_type Alignment = Format::alignment,
          class T = void>
struct call {
  using format = Format;
  using bits = typename Format::bits;
  using operation = Op;
  using math = arithmetic<Format, Op, T>;

  static constexpr scope in_scope = S;
  static constexpr order in_order = O;
  static constexpr bool returns = Returns;
  static constexpr size_type alignment = Alignment;
  static constexpr bool may_skip = !Returns && O == order::relaxed && Op::family != op_family::move;
  static constexpr bool is_out_of_line = false;

  template <class Part, size_type PartAlignment>
  using on = call<Part, Op, S, O, Returns, PartAlignment, T>;
  template <class OtherOp>
  using doing = call<Format, OtherOp, S, O, Returns, Alignment, T>;
};

// A call on a rare path that is already out of line. A call within that would cost every kernel registers.
template <class Call>
struct out_of_line : Call {
  static constexpr bool is_out_of_line = true;

  template <class Part, size_type PartAlignment>
  using on = out_of_line<typename Call::template on<Part, PartAlignment>>;
};

template <class Bits>
ATOMSMITH_INLINE bool same_bits(const Bits& a, const Bits& b) {
  return cast_bits<word<sizeof(Bits)>>(a) == cast_bits<word<sizeof(Bits)>>(b);
}

// The strategy of each operation on a format. Specialised in <platform>/cells.hpp.
template <class Format>
struct cells {};

}  // namespace atomsmith::detail
