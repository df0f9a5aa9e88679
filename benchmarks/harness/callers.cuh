// The ways to make one update: ours and the peers'. A caller has a name() and
// `update<Case, form>(place, value)`, which returns the old value, or anything in the store form.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <atomsmith/atomic.hpp>
#include <cuda/atomic>
#include <string>

#include "spaces.cuh"

// A caller whose `update` evaluates an expression of `slot` and `value`.
#define BENCH_CALLER(Name, label, ...)                    \
  struct Name {                                           \
    static std::string name() { return label; }           \
    template <class Case, Form form, class T>             \
    __device__ static T update(Place<T> place, T value) { \
      T* const slot = place.slot();                       \
      if constexpr (form == Form::fetch) {                \
        return __VA_ARGS__;                               \
      } else {                                            \
        __VA_ARGS__;                                      \
        return value;                                     \
      }                                                   \
    }                                                     \
  }

namespace bench {

namespace as = atomsmith;

// What each interface calls an operation. Only the functions that a row uses need to exist.
template <class Op>
struct Names;

#define BENCH_NAMES(Op, fetch_name, store_name, intrinsic_name)                   \
  template <>                                                                     \
  struct Names<Op> {                                                              \
    template <class... Arguments>                                                 \
    __device__ static auto fetch(const Arguments&... arguments) {                 \
      return as::fetch_name(arguments...);                                        \
    }                                                                             \
    template <class... Arguments>                                                 \
    __device__ static void store(const Arguments&... arguments) {                 \
      as::store_name(arguments...);                                               \
    }                                                                             \
    template <class Reference, class T, class Order>                              \
    __device__ static T fetch_member(Reference object, T value, Order order) {    \
      return object.fetch_name(value, order);                                     \
    }                                                                             \
    template <class Reference, class T, class Order>                              \
    __device__ static void store_member(Reference object, T value, Order order) { \
      object.store_name(value, order);                                            \
    }                                                                             \
    template <class T>                                                            \
    __device__ static T intrinsic(T* slot, T value) {                             \
      return intrinsic_name(slot, value);                                         \
    }                                                                             \
  }

BENCH_NAMES(Add, fetch_add, store_add, atomicAdd);
BENCH_NAMES(Mul, fetch_mul, store_mul, atomicMul);
BENCH_NAMES(Min, fetch_min, store_min, atomicMin);
BENCH_NAMES(Max, fetch_max, store_max, atomicMax);
BENCH_NAMES(And, fetch_and, store_and, atomicAnd);
BENCH_NAMES(Or, fetch_or, store_or, atomicOr);
BENCH_NAMES(Xor, fetch_xor, store_xor, atomicXor);
BENCH_NAMES(Inc, fetch_inc, store_inc, atomicInc);
BENCH_NAMES(Exchange, exchange, store, atomicExch);
#undef BENCH_NAMES

struct Ours {
  static std::string name() { return "atomsmith"; }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    if constexpr (form == Form::fetch) {
      return Names<typename Case::Op>::fetch(place.slot(), value);
    } else {
      Names<typename Case::Op>::store(place.slot(), value);
      return value;
    }
  }
};

struct OurAtomicRef {
  static std::string name() { return "atomsmith::atomic_ref"; }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    const as::atomic_ref<T, as::scope::device> object(*place.slot());
    if constexpr (form == Form::fetch) {
      return Names<typename Case::Op>::fetch_member(object, value, as::order::relaxed);
    } else {
      Names<typename Case::Op>::store_member(object, value, as::order::relaxed);
      return value;
    }
  }
};

// atomicAdd and its kin.
struct Intrinsic {
  static std::string name() { return "CUDA intrinsic"; }
  template <class Case, Form, class T>
  __device__ static T update(Place<T> place, T value) {
    return Names<typename Case::Op>::intrinsic(place.slot(), value);
  }
};

// A user can add a complex float with CUDA's overload for float2.
struct IntrinsicOnFloat2 {
  static std::string name() { return Intrinsic::name() + " on float2"; }
  template <class Case, Form, class T>
  __device__ static T update(Place<T> place, T value) {
    return from_bits<T>(atomicAdd(reinterpret_cast<float2*>(place.slot()), from_bits<float2>(value)));
  }
};

struct CudaAtomicRef {
  static std::string name() { return "cuda::atomic_ref"; }
  template <class Case, Form, class T>
  __device__ static T update(Place<T> place, T value) {
    const cuda::atomic_ref<T, cuda::thread_scope_device> object(*place.slot());
    return Names<typename Case::Op>::fetch_member(object, value, cuda::memory_order_relaxed);
  }
};

template <class Word>
__device__ Word swap_if_equal(Word* word, Word expected, Word desired) {
  return atomicCAS(word, expected, desired);
}

// What nvcc's atomicCAS does for 16 bytes in global memory. clang has no such overload.
__device__ inline Uint128 swap_if_equal(Uint128* word, Uint128 expected, Uint128 desired) {
  Uint128 found;
  asm volatile("atom.global.cas.b128 %0, [%1], %2, %3;"
               : "=q"(found)
               : "l"(__cvta_generic_to_global(word)), "q"(expected), "q"(desired)
               : "memory");
  return found;
}

// The loop of the CUDA programming guide, with a volatile first read. The store form leaves as soon as
// it would change nothing. A narrow value is swapped within its 32-bit word.
struct CasLoop {
  static std::string name() { return "CAS loop"; }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    using Word = std::conditional_t<sizeof(T) <= 4, unsigned,
                                    std::conditional_t<sizeof(T) == 8, unsigned long long, Uint128>>;
    using Bits = std::conditional_t<sizeof(T) == 1, std::uint8_t,
                                    std::conditional_t<sizeof(T) == 2, std::uint16_t, Word>>;
    constexpr std::uint32_t per_word = sizeof(Word) / sizeof(T);  // Tables start on a word.
    Word* word = reinterpret_cast<Word*>(place.table) + place.index / per_word;
    const unsigned shift = place.index % per_word * 8 * sizeof(T);
    const Word mask = Word{static_cast<Bits>(~Word{0})} << shift;

    Word seen = *static_cast<volatile Word*>(word);
    while (true) {
      const T old = from_bits<T>(static_cast<Bits>(seen >> shift));
      const Word next = (seen & ~mask) | Word{from_bits<Bits>(Case::apply(old, value))} << shift;
      if (form == Form::store && next == seen) return old;
      const Word found = swap_if_equal(word, seen, next);
      if (found == seen) return old;
      seen = found;
    }
  }
};

template <class Caller>
struct PerComponent {
  static std::string name() { return Caller::name() + " per component"; }
  template <class Whole, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    using Scalar = typename Whole::Scalar;
    auto* scalars = reinterpret_cast<Scalar*>(place.table);
    auto parts = from_bits<typename Whole::Parts>(value);
#pragma unroll
    for (int c = 0; c < Whole::count; ++c) {
      const Place<Scalar> part{scalars, place.length * Whole::count, place.index * Whole::count + c};
      parts.items[c] = Caller::template update<Case<Scalar, typename Whole::Op>, form>(part, parts.items[c]);
    }
    return from_bits<T>(parts);
  }
};

}  // namespace bench
