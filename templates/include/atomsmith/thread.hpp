// The free functions that are not a fetch_ or store_ operation. Those are in functions.hpp.
#pragma once

#include "detail/paired.hpp"
#include "detail/typed.hpp"

namespace atomsmith {

ATOMSMITH_CALLS_USER_CODE
template <scope S = scope::device, order O = order::relaxed, class T>
ATOMSMITH_INLINE detail::value_of<T> load(T* object) {
  using unused = array<unsigned char, sizeof(T)>;
  return detail::update<op::load, S, O, true>(object, detail::cast_bits<detail::value_of<T>>(unused{}));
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
                "atomsmith: 'expected' must be a variable of the object's type");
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

// Adds to items[index]. A 16-bit float may share one instruction with a neighbour inside the array.
template <scope S = scope::device, order O = order::relaxed, class T, class Length, class Index>
ATOMSMITH_INLINE void store_add(T* items, Length length, Index index, detail::operand_of<T, op::add> value) {
  const auto at = static_cast<detail::size_type>(index);
  if (length < 1 || at >= static_cast<detail::size_type>(length)) {
    return detail::stop("store_add(array, length, index, value): the index is outside the array");
  }
  if constexpr (detail::is_callable<T, op::add, S, O, false>()) {
    detail::update_within<detail::call_on<T, op::add, S, O, false>>(
        detail::address_of(items), static_cast<detail::size_type>(length), at,
        detail::operand_bits<T, op::add>(value));
  }
}

}  // namespace atomsmith
