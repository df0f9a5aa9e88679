// The C++ types that go into and come out of an operation on a T.
#pragma once

#include "../operations.hpp"

namespace atomsmith::detail {

// A C array cannot be passed by value. This takes one, a result, or a braced list.
template <class Element, size_type N>
struct array_operand {
  array<Element, N> value;

  ATOMSMITH_INLINE array_operand(const Element (&items)[N]) : value(cast_bits<array<Element, N>>(items)) {}
  ATOMSMITH_INLINE array_operand(const array<Element, N>& items) : value(items) {}
  template <class... Items, class E = Element,
            class = enable_if<sizeof...(Items) == N, decltype(E(declval<Items>()))...>>
  ATOMSMITH_INLINE array_operand(Items... items) : value{{E(items)...}} {}
};

template <class T>
struct passing {
  using result = T;
  using operand = T;
};
template <class Element, size_type N>
struct passing<Element[N]> {
  using result = array<Element, N>;
  using operand = array_operand<Element, N>;
};

template <class T>
using value_of = typename passing<remove_cv<T>>::result;

template <class T, class Op>
inline constexpr bool is_pointer_step = is_pointer<remove_cv<T>> && is_one_of<Op, op::add, op::sub>;

template <class T, class Op>
using operand_of =
    conditional<is_pointer_step<T, Op>, difference_type, typename passing<remove_cv<T>>::operand>;

template <class Pointee>
ATOMSMITH_HOST_DEVICE constexpr address_bits step_of(Pointee* /*pointer*/) {
  return sizeof(conditional<is_same<remove_cv<Pointee>, void>, char, Pointee>);
}

template <class T, class Op>
ATOMSMITH_INLINE typename format_of<T>::bits operand_bits(const operand_of<T, Op>& value) {
  if constexpr (is_pointer_step<T, Op>) {
    return static_cast<address_bits>(value) * step_of(remove_cv<T>{});
  } else {
    return cast_bits<typename format_of<T>::bits>(value);
  }
}

// Only a user's operation depends on the C++ type, so `long` and `long long` share their code.
template <class T, class Op>
using seen_as = conditional<Op::family == op_family::user, value_of<T>, void>;

}  // namespace atomsmith::detail
