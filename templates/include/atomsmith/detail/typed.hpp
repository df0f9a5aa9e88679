// From a call on a C++ object to one on its bits. The free functions and the classes both come through here.
#pragma once

#include "checks.hpp"
#include "operands.hpp"

namespace atomsmith::detail {

template <class T, class Op, scope S, order O, bool Returns, size_type Alignment = alignof(T)>
using call_on =
    call<format_of<T>, Op, hardware_scope<S>, O, Returns, (Alignment < 16 ? Alignment : 16), seen_as<T, Op>>;

// Stands for the result of a call that has been refused, so that the refusal is the only message.
template <class T>
ATOMSMITH_HOST_DEVICE value_of<T> refused();

template <class T, class Op, scope S, order O, bool Returns>
ATOMSMITH_HOST_DEVICE constexpr bool is_callable() {
  if constexpr (check_order<Op, O, Returns>()) {
    return check_cell<T, Op, point<S, O>, Op::family == op_family::user>();
  } else {
    return false;
  }
}

ATOMSMITH_CALLS_USER_CODE
template <class Op, scope S, order O, bool Returns, class T>
ATOMSMITH_INLINE value_of<T> update(T* object, [[maybe_unused]] const operand_of<T, Op>& value) {
  if constexpr (is_callable<T, Op, S, O, Returns>()) {
    return cast_bits<value_of<T>>(
        dispatch<call_on<T, Op, S, O, Returns>, false>(address_of(object), operand_bits<T, Op>(value)));
  } else {
    return refused<T>();
  }
}

template <class Format, scope S, order O, size_type Alignment>
ATOMSMITH_INLINE typename Format::bits swap_if_equal(void* address, typename Format::bits expected,
                                                     typename Format::bits desired) {
  struct conditional_store {
    using bits = typename Format::bits;
    ATOMSMITH_INLINE static bits apply(const bits& old, const array<bits, 2>& pair) {
      return same_bits(old, pair[0]) ? pair[1] : old;
    }
  };
  require_alignment<Format::bytes, Alignment>(address);
  begin_operation<S, O>();
  if (is_local(address)) {
    return update_privately<conditional_store, Format::bytes>(
        address, array<decltype(desired), 2>{{expected, desired}});
  }
  return whole_loop<Format>::template compare_and_swap<S, O>(address, expected, desired);
}

// `expected` is written only on failure: it may be part of what a successful exchange publishes.
template <scope S, order O, size_type Alignment, class T, class Expected>
ATOMSMITH_INLINE bool exchange_if_equal(T* object, Expected& expected,
                                        const operand_of<T, op::store>& desired) {
  static_assert(check_comparable<T>());
  using bits = typename format_of<T>::bits;
  const auto wanted = cast_bits<bits>(expected);
  const bits found = swap_if_equal<format_of<T>, hardware_scope<S>, O, Alignment>(
      address_of(object), wanted, operand_bits<T, op::store>(desired));
  if (same_bits(found, wanted)) return true;
  copy_bytes<sizeof(found)>(&expected, &found);
  return false;
}

template <class Function>
struct user_function {
  Function& next;
};

// A call of fetch_update. Its operand is not bits, so lanes never combine.
template <class T, scope S, order O>
struct function_call : call<format_of<T>, op::compare_exchange, hardware_scope<S>, O, true> {
  struct math {
    using bits = typename format_of<T>::bits;

    ATOMSMITH_CALLS_USER_CODE
    template <class Function>
    ATOMSMITH_INLINE static bits apply(const bits& old, const user_function<Function>& function) {
      const operand_of<T, op::store> next = function.next(cast_bits<value_of<T>>(old));
      return cast_bits<bits>(next);
    }
  };
};

ATOMSMITH_CALLS_USER_CODE
template <scope S, order O, size_type Alignment, class T, class Function>
ATOMSMITH_INLINE value_of<T> update_by_function(T* object, Function& next) {
  using this_call = function_call<T, S, O>;
  const user_function<Function> function{next};
  void* const address = address_of(object);
  require_alignment<sizeof(T), Alignment>(address);
  begin_operation<this_call::in_scope, O>();
  return cast_bits<value_of<T>>(is_local(address)
                                    ? update_privately<typename this_call::math, sizeof(T)>(address, function)
                                    : whole_loop<format_of<T>>::template run<this_call>(address, function));
}

}  // namespace atomsmith::detail
