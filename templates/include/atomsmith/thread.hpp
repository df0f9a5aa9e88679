// The free functions that are not a fetch_ or store_ operation. Those are in functions.hpp.
#pragma once

#include "detail/typed.hpp"

namespace atomsmith {

ATOMSMITH_CALLS_USER_CODE
template <scope S = scope::device, order O = order::relaxed, class T>
ATOMSMITH_INLINE detail::value_of<T> load(T* object) {
  using unused = array<unsigned char, sizeof(T)>;
  return detail::update<op::load, S, O, true>(object, detail::bit_cast<detail::value_of<T>>(unused{}));
}

template <scope S = scope::device, order O = order::relaxed, class T>
ATOMSMITH_INLINE void store(T* object, detail::operand_of<T, op::store> value) {
  detail::update<op::store, S, O, false>(object, value);
}

template <scope S = scope::device, order O = order::relaxed, class T>
ATOMSMITH_INLINE detail::value_of<T> exchange(T* object, detail::operand_of<T, op::exchange> value) {
  return detail::update<op::exchange, S, O, true>(object, value);
}

// Strong, and compares bits. On failure, `expected` becomes what the object held.
template <scope S = scope::device, order O = order::relaxed, class T, class Expected>
ATOMSMITH_INLINE bool compare_exchange(T* object, Expected& expected,
                                       detail::operand_of<T, op::store> desired) {
  static_assert(detail::is_one_of<Expected, detail::remove_cv<T>, detail::value_of<T>>,
                "atomsmith: `expected` must be a variable of the object's type");
  if constexpr (detail::check_cell<T, op::compare_exchange, detail::point<S, O>, true>()) {
    return detail::exchange_if_equal<S, O, alignof(T)>(object, expected, desired);
  } else {
    return false;
  }
}

// Stores next(old) and returns old. `next` may run more than once.
template <scope S = scope::device, order O = order::relaxed, class T, class Function>
ATOMSMITH_INLINE detail::value_of<T> fetch_update(T* object, Function&& next) {
  if constexpr (detail::check_cell<T, op::compare_exchange, detail::point<S, O>, true>()) {
    return detail::update_by_function<S, O, alignof(T)>(object, next);
  } else {
    return detail::refused<T>();
  }
}

template <scope S = scope::device, order O = order::seq_cst>
ATOMSMITH_INLINE void fence() {
  detail::hardware_fence<detail::hardware_scope<S>, O>();
}

namespace detail {

// Whether an instruction adds two of these 16-bit floats at once.
template <class Format>
ATOMSMITH_HOST_DEVICE constexpr bool adds_in_pairs() {
  if constexpr (Format::count == 1 && Format::bytes == 2 && Format::meaning == kind::floating) {
    using pair = vector_of<typename Format::element, 2>;
    return !is_one_of<typename lowering<pair, op::add>::type, split, whole_loop<pair>>;
  } else {
    return false;
  }
}

}  // namespace detail

// Adds to items[index]. A 16-bit float shares one instruction with a neighbour inside the array, which gets
// -0: that keeps its value, though not the payload of a NaN.
template <scope S = scope::device, order O = order::relaxed, class T, class Length, class Index>
ATOMSMITH_INLINE void store_add(T* items, Length length, Index index, detail::operand_of<T, op::add> value) {
  using namespace detail;
  const auto at = static_cast<size_type>(index);
  if (length < 1 || at >= static_cast<size_type>(length)) {
    return stop("store_add(array, length, index, value): the index is outside the array");
  }
  if constexpr (check_order<op::add, O, false>() && check_cell<T, op::add, point<S, O>, false>()) {
    if constexpr (adds_in_pairs<format_of<T>>()) {
      const bool second = bits_of(items + at) % 4 != 0;
      if ((second ? at - 1 : at + 1) < static_cast<size_type>(length)) {
        using pair = vector_of<typename format_of<T>::element, 2>;
        constexpr word<2> negative_zero = 0x8000;
        const word<2> bits = operand_bits<T, op::add>(value);
        dispatch<call<pair, op::add, hardware_scope<neighbour_scope<S>>, O, false>, false>(
            untyped(items + at - (second ? 1 : 0)),
            {{second ? negative_zero : bits, second ? bits : negative_zero}});
        return;
      }
    }
    update<op::add, S, O, false>(items + at, value);
  }
}

}  // namespace atomsmith
