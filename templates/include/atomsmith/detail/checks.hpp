// Refuses, with one message, a call that is invalid, impossible or not in the spec.
#pragma once

#include "dispatch.hpp"
#include "listed.hpp"
#include "padding.hpp"

namespace atomsmith::detail {

// A target that the spec does not list has no rows, and fails later, only where its code makes the call.
template <class Format, class Op>
inline constexpr bool has_row = !target_is_listed || !is_same<typename row_of<Format, Op, void>::type, void>;

template <class Format, class Op>
inline constexpr unsigned own_points = has_row<Format, Op> ? listed_points<table_key<Format>, Op> : 0;

// An array needs no entry of its own: it follows its element, or as a whole the integer of its size.
template <class T, class Op, class Format = format_of<T>>
ATOMSMITH_HOST_DEVICE constexpr unsigned points_of() {
  if constexpr (is_unknown_struct<Format> && Op::family != op_family::move) {
    return 0;
  } else if constexpr (array_shape<remove_cv<T>>::count == 0 || Format::count == 1 ||
                       Op::family == op_family::user) {
    return own_points<Format, Op>;
  } else if constexpr (is_same<Op, op::compare_exchange>) {
    return own_points<Format, Op> | own_points<unsigned_format<Format::bytes>, Op>;
  } else {
    return own_points<Format, Op> | own_points<typename Format::element, Op>;
  }
}

template <class T>
ATOMSMITH_HOST_DEVICE constexpr bool has_no_padding() {
  using format = format_of<T>;
  if constexpr (format::count > 1 && format::meaning == kind::record && array_shape<T>::count != 0) {
    return has_no_padding<remove_cv<typename array_shape<T>::type>>();
  } else if constexpr (is_unknown_struct<format>) {
    return is_free_of_padding<T>();
  } else {
    return true;
  }
}

// Points is the scope and order of the call, or every order of the scope where that comes at run time.
template <class T, class Op, unsigned Points, bool Whole>
ATOMSMITH_HOST_DEVICE constexpr bool check_cell() {
  constexpr bool known = !is_same<format_of<T>, void>;
  static_assert(known, "atomsmith: this type is not in the spec. Describe it under 'types', and regenerate");
  constexpr bool writable = is_same<Op, op::load> || !is_same<T, const T>;
  static_assert(!known || writable,
                "atomsmith: this operation writes, so it cannot be done on a const object");
  constexpr bool fits = !Whole || is_word_size<sizeof(T)>;
  static_assert(
      !known || fits,
      "atomsmith: this operation is atomic as a whole, which needs a type of 1, 2, 4, 8 or 16 bytes. "
      "Use the free functions, which update a vector component by component");
  if constexpr (known && writable && fits) {
    constexpr bool listed = (points_of<T, Op>() & Points) != 0;
    static_assert(
        listed,
        "atomsmith: this cell (type, operation, scope and order) is not in the spec, or the operation "
        "has no meaning for the type. Add it under 'generate', and regenerate");
    constexpr bool has_loop = !Whole || !is_same<whole_loop<format_of<T>>, split>;
    static_assert(
        !listed || has_loop,
        "atomsmith: this array is not in the spec as a whole. Add its vector type under 'generate'");
    return listed && has_loop;
  } else {
    return false;
  }
}

template <class T>
ATOMSMITH_HOST_DEVICE constexpr bool check_comparable() {
  static_assert(has_no_padding<remove_cv<T>>(),
                "atomsmith: this type may have padding, so its bits cannot be compared. Make it an aggregate "
                "whose members fill it, or describe it in the spec");
  return true;
}

template <class Op, order O, bool Returns>
inline constexpr bool is_valid_order =
    is_same<Op, op::load> ? is_load_order<O> : Returns || is_store_order<O>;

template <class Op, order O, bool Returns>
ATOMSMITH_HOST_DEVICE constexpr bool check_order() {
  constexpr bool valid = is_valid_order<Op, O, Returns>;
  static_assert(valid || !Returns, "atomsmith: invalid order. A load is relaxed, acquire or seq_cst");
  static_assert(
      valid || Returns,
      "atomsmith: invalid order. A store, and every store_ operation, is relaxed, release or seq_cst. "
      "To acquire, use exchange or the fetch_ operation");
  return valid;
}

}  // namespace atomsmith::detail
