// Turns a type, an operation and a set of forms into a table of cells. A file of such tables is compiled
// twice: as C++ for the host, and as CUDA or HIP into a module that the device test loads.
#pragma once

#include <atomsmith/atomic.hpp>

#include "batch.hpp"

#ifdef ATOMSMITH_TEST_GPU
#include "kernel.hpp"
#endif

namespace atomsmith_test {

inline constexpr atomsmith::scope scopes[] = {atomsmith::scope::thread, atomsmith::scope::block,
                                              atomsmith::scope::cluster, atomsmith::scope::device,
                                              atomsmith::scope::system};
inline constexpr atomsmith::order orders[] = {atomsmith::order::relaxed, atomsmith::order::acquire,
                                              atomsmith::order::release, atomsmith::order::acq_rel,
                                              atomsmith::order::seq_cst};
template <Form F>
inline constexpr atomsmith::scope scope_in = scopes[static_cast<int>(scope_of(F))];
template <Form F>
inline constexpr atomsmith::order order_in = orders[static_cast<int>(order_of(F))];

constexpr Forms point(Scope scope, Order order) { return Forms{3} << form_of(scope, order); }

constexpr Forms in_every_scope(Order order) {
  return point(Scope::thread, order) | point(Scope::block, order) | point(Scope::cluster, order) |
         point(Scope::device, order) | point(Scope::system, order);
}

inline constexpr Forms every_point = (Forms{1} << form_count) - 1;
inline constexpr Forms plain_forms = every_point / 3;  // the even ones
inline constexpr Forms load_points =
    in_every_scope(Order::relaxed) | in_every_scope(Order::acquire) | in_every_scope(Order::seq_cst);
inline constexpr Forms store_points =
    in_every_scope(Order::relaxed) | in_every_scope(Order::release) | in_every_scope(Order::seq_cst);

// The forms that the architecture being compiled can do, given the first one to have each kind.
constexpr Forms from_sm([[maybe_unused]] int fetch, [[maybe_unused]] int store) {
#ifndef __CUDA_ARCH__
  return every_point;
#else
  return (__CUDA_ARCH__ >= 10 * fetch ? plain_forms : 0) | (__CUDA_ARCH__ >= 10 * store ? ~plain_forms : 0);
#endif
}

// The same for AMD GPUs, given whether they have each kind.
constexpr Forms on_amd([[maybe_unused]] bool fetch, [[maybe_unused]] bool store) {
#ifndef __HIP__
  return every_point;
#else
  return (fetch ? plain_forms : 0) | (store ? ~plain_forms : 0);
#endif
}

// Device scope with relaxed order, and one more form that moves on from row to row.
constexpr Forms sample(Forms forms, int row) {
  if (forms == 0) return 0;
  return (forms & point(Scope::device, Order::relaxed)) | Forms{1} << nth(forms, row % count(forms));
}

constexpr Forms compiled(Forms forms, [[maybe_unused]] int row) {
#ifdef ATOMSMITH_TEST_SAMPLE
  return sample(forms & plain_forms, row) | sample(forms & ~plain_forms, row);
#else
  return forms;
#endif
}

template <class T>
struct Arithmetic {
  using Difference = T;
  static constexpr unsigned pointee_size = 1;
};

template <class T>
struct Arithmetic<T*> {
  using Difference = decltype(static_cast<T*>(nullptr) - static_cast<T*>(nullptr));
  static constexpr unsigned pointee_size = sizeof(T);
};

template <class T>
using Same = T;
template <class T>
using Difference = typename Arithmetic<T>::Difference;

struct calls_of_load {
  static constexpr Forms forms = plain_forms & load_points;
  template <class T, Form F>
  ATOMSMITH_TEST_DEVICE static bool cell(void* object, const void* /*operand*/, void* old) {
    *static_cast<T*>(old) = atomsmith::load<scope_in<F>, order_in<F>>(static_cast<T*>(object));
    return true;
  }
};

struct calls_of_store {
  static constexpr Forms forms = plain_forms & store_points;
  template <class T, Form F>
  ATOMSMITH_TEST_DEVICE static bool cell(void* object, const void* operand, void* /*old*/) {
    atomsmith::store<scope_in<F>, order_in<F>>(static_cast<T*>(object), *static_cast<const T*>(operand));
    return true;
  }
};

struct calls_of_exchange {
  static constexpr Forms forms = plain_forms;
  template <class T, Form F>
  ATOMSMITH_TEST_DEVICE static bool cell(void* object, const void* operand, void* old) {
    *static_cast<T*>(old) = atomsmith::exchange<scope_in<F>, order_in<F>>(static_cast<T*>(object),
                                                                          *static_cast<const T*>(operand));
    return true;
  }
};

struct calls_of_compare_exchange {
  static constexpr Forms forms = plain_forms;
  template <class T, Form F>
  ATOMSMITH_TEST_DEVICE static bool cell(void* object, const void* operand, void* old) {
    return atomsmith::compare_exchange<scope_in<F>, order_in<F>>(
        static_cast<T*>(object), *static_cast<T*>(old), *static_cast<const T*>(operand));
  }
};

// For an operation with a fetch_ and a store_ function.
#define ATOMSMITH_TEST_CALLS(calls, fetch_function, store_function, Operand)                     \
  struct calls {                                                                                 \
    static constexpr Forms forms = plain_forms | store_points;                                   \
    template <class T, Form F>                                                                   \
    ATOMSMITH_TEST_DEVICE static bool cell(void* object, const void* operand, void* old) {       \
      const auto& value = *static_cast<const Operand<T>*>(operand);                              \
      if constexpr (F % 2 == 1) {                                                                \
        atomsmith::store_function<scope_in<F>, order_in<F>>(static_cast<T*>(object), value);     \
      } else {                                                                                   \
        *static_cast<T*>(old) =                                                                  \
            atomsmith::fetch_function<scope_in<F>, order_in<F>>(static_cast<T*>(object), value); \
      }                                                                                          \
      return true;                                                                               \
    }                                                                                            \
  }

// Unpacks a set of forms once, however many rows use it.
template <Forms Left, Form... Found>
struct Unpacked : Unpacked<Left&(Left - 1), Found..., nth(Left, 0)> {};

template <Form... Found>
struct Unpacked<0, Found...> {
  template <class T, class Calls>
  ATOMSMITH_TEST_DEVICE static constexpr Cells table(Forms forms) {
    return {alignof(T), Arithmetic<T>::pointee_size, forms, {&Calls::template cell<T, Found>...}};
  }
};

template <class T, class Calls, int Row, Forms Wanted, Forms Compiled = compiled(Wanted & Calls::forms, Row)>
ATOMSMITH_TEST_DEVICE constexpr Cells row() {
  return Unpacked<Compiled>::template table<T, Calls>(Compiled);
}

}  // namespace atomsmith_test
