// What the members of atomic and atomic_ref do: whole objects, with the order given at run time.
#pragma once

#include "typed.hpp"

namespace atomsmith::detail {

// Calls Action::run<Order>. The switch folds away for a constant order.
template <class Action, class... Arguments>
ATOMSMITH_INLINE auto with_order(order when, Arguments&&... arguments) {
  using op_type = typename Action::operation;
  constexpr bool returns = Action::returns;
  if (when == order::relaxed) return Action::template run<order::relaxed>(arguments...);
  if constexpr (is_valid_order<op_type, order::acquire, returns>) {
    if (when == order::acquire) return Action::template run<order::acquire>(arguments...);
  }
  if constexpr (is_valid_order<op_type, order::release, returns>) {
    if (when == order::release) return Action::template run<order::release>(arguments...);
  }
  if constexpr (is_valid_order<op_type, order::acq_rel, returns>) {
    if (when == order::acq_rel) return Action::template run<order::acq_rel>(arguments...);
  }
  if (when != order::seq_cst) {
    stop(is_same<op_type, op::load> ? "invalid order: a load is relaxed, acquire or seq_cst"
         : returns                  ? "invalid order"
                                    : "invalid order: a store is relaxed, release or seq_cst");
  }
  return Action::template run<order::seq_cst>(arguments...);
}

// The object is aligned to its size: atomic is, and atomic_ref has checked.
template <class T, scope S>
struct members {
  using value_type = remove_cv<T>;

  template <class Op>
  static constexpr bool allowed = check_cell<T, Op, any_order<S>, true>();

  template <class Op, bool Returns>
  struct update_action {
    using operation = Op;
    static constexpr bool returns = Returns;

    template <order O, class Bits>
    ATOMSMITH_INLINE static Bits run(T* object, const Bits& value) {
      return dispatch<call_on<T, Op, S, O, Returns, sizeof(T)>, true>(address_of(object), value);
    }
  };

  struct exchange_action {
    using operation = op::compare_exchange;
    static constexpr bool returns = true;

    template <order O>
    ATOMSMITH_INLINE static bool run(T* object, value_type& expected, const value_type& desired) {
      return exchange_if_equal<S, O, sizeof(T)>(object, expected, desired);
    }
  };

  struct function_action : exchange_action {
    template <order O, class Function>
    ATOMSMITH_INLINE static value_type run(T* object, Function& next) {
      return update_by_function<S, O, sizeof(T)>(object, next);
    }
  };

  template <class Op, bool Returns>
  ATOMSMITH_INLINE static value_type update(T* object, const operand_of<T, Op>& value, order when) {
    if constexpr (allowed<Op>) {
      return cast_bits<value_type>(
          with_order<update_action<Op, Returns>>(when, object, operand_bits<T, Op>(value)));
    } else {
      return refused<T>();
    }
  }

  // For the assignment operators, which give the new value.
  template <class Op>
  ATOMSMITH_INLINE static value_type update_and_get(T* object, const operand_of<T, Op>& value) {
    const value_type old = update<Op, true>(object, value, order::seq_cst);
    if constexpr (allowed<Op>) {
      using math = arithmetic<format_of<T>, Op>;
      return cast_bits<value_type>(
          math::apply(cast_bits<typename math::bits>(old), operand_bits<T, Op>(value)));
    } else {
      return old;
    }
  }

  ATOMSMITH_INLINE static value_type load(T* object, order when) {
    return update<op::load, true>(object, cast_bits<value_type>(array<unsigned char, sizeof(T)>{}), when);
  }

  // One instruction serves both outcomes, so it takes the stronger of the two orders.
  ATOMSMITH_INLINE static bool compare_exchange(T* object, value_type& expected, const value_type& desired,
                                                order success, order failure) {
    if (failure == order::release || failure == order::acq_rel || failure > order::seq_cst) {
      stop("invalid order: a failed compare_exchange is relaxed, acquire or seq_cst");
    }
    const order both = success == order::release && failure == order::acquire ? order::acq_rel
                       : failure > success                                    ? failure
                                                                              : success;
    if constexpr (allowed<op::compare_exchange>) {
      return with_order<exchange_action>(both, object, expected, desired);
    } else {
      return false;
    }
  }

  template <class Function>
  ATOMSMITH_INLINE static value_type fetch_update(T* object, Function& next, order when) {
    if constexpr (allowed<op::compare_exchange>) {
      return with_order<function_action>(when, object, next);
    } else {
      return refused<T>();
    }
  }

  ATOMSMITH_INLINE static void wait(T* object, const value_type& old, order when) {
    static_assert(check_comparable<T>());
    constexpr int most_polls = 64;
    for (int polls = 0; same_bits(load(object, when), old); polls += polls < most_polls ? 1 : 0)
      wait_a_while(polls);
  }
};

}  // namespace atomsmith::detail
