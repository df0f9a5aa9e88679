// The rows of spec/targets/amd.yaml. Each is a relaxed access between fences: given an order of their own,
// the builtins of Clang 19 order only the address space that they touch.
#pragma once

#include "../call.hpp"
#include "../instruction.hpp"

namespace atomsmith::detail {

template <scope S>
inline constexpr int builtin_scope = S == scope::block    ? __HIP_MEMORY_SCOPE_WORKGROUP
                                     : S == scope::device ? __HIP_MEMORY_SCOPE_AGENT
                                                          : __HIP_MEMORY_SCOPE_SYSTEM;

// For seq_cst, see begin_operation.
template <scope S, order O>
ATOMSMITH_INLINE void release_before() {
  if constexpr (O == order::release || O == order::acq_rel) hardware_fence<S, order::release>();
}

template <scope S, order O, class Word>
ATOMSMITH_INLINE Word acquired(Word seen) {
  if constexpr (O != order::relaxed && O != order::release) hardware_fence<S, order::acquire>();
  return seen;
}

template <size_type Bytes>
struct load_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address) {
    return acquired<S, O>(
        __hip_atomic_load(static_cast<word<Bytes>*>(address), __ATOMIC_RELAXED, builtin_scope<S>));
  }
};

template <size_type Bytes>
struct store_word : instruction<word<Bytes>> {
  template <scope S, order O, bool Returns>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> value) {
    release_before<S, O>();
    __hip_atomic_store(static_cast<word<Bytes>*>(address), value, __ATOMIC_RELAXED, builtin_scope<S>);
    return {};
  }
};

template <size_type Bytes>
struct cas_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> expected, word<Bytes> desired) {
    release_before<S, O>();
    __hip_atomic_compare_exchange_strong(static_cast<word<Bytes>*>(address), &expected, desired,
                                         __ATOMIC_RELAXED, __ATOMIC_RELAXED, builtin_scope<S>);
    return acquired<S, O>(expected);
  }
};

// The last argument is the body of `relaxed`. These are templates, since not every target has every builtin.
#define ATOMSMITH_AMD_UPDATE(name, whole, ...)                   \
  template <class T>                                             \
  struct name : instruction<T, whole> {                          \
    template <scope S>                                           \
    ATOMSMITH_INLINE static T relaxed(T* object, T value) {      \
      __VA_ARGS__;                                               \
    }                                                            \
    template <scope S, order O, bool Returns>                    \
    ATOMSMITH_INLINE static T run(void* address, T value) {      \
      release_before<S, O>();                                    \
      const T old = relaxed<S>(static_cast<T*>(address), value); \
      return Returns ? acquired<S, O>(old) : old;                \
    }                                                            \
  };
#define ATOMSMITH_AMD_IN(space) (__attribute__((address_space(space))) T*)object
#define ATOMSMITH_AMD_SCOPED(name, builtin, pointer) \
  ATOMSMITH_AMD_UPDATE(name, true, return builtin(pointer, value, __ATOMIC_RELAXED, builtin_scope<S>))

ATOMSMITH_AMD_SCOPED(exchange_word, __hip_atomic_exchange, object)
ATOMSMITH_AMD_SCOPED(add_word, __hip_atomic_fetch_add, object)
ATOMSMITH_AMD_SCOPED(and_word, __hip_atomic_fetch_and, object)
ATOMSMITH_AMD_SCOPED(or_word, __hip_atomic_fetch_or, object)
ATOMSMITH_AMD_SCOPED(xor_word, __hip_atomic_fetch_xor, object)
ATOMSMITH_AMD_SCOPED(min_word, __hip_atomic_fetch_min, object)
ATOMSMITH_AMD_SCOPED(max_word, __hip_atomic_fetch_max, object)
ATOMSMITH_AMD_SCOPED(shared_float_add, __hip_atomic_fetch_add, ATOMSMITH_AMD_IN(3))
ATOMSMITH_AMD_UPDATE(inc_word, true,
                     ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_atomic_inc32, object, value, __ATOMIC_RELAXED))
ATOMSMITH_AMD_UPDATE(dec_word, true,
                     ATOMSMITH_AMD_SCOPES(__builtin_amdgcn_atomic_dec32, object, value, __ATOMIC_RELAXED))

// These have device scope, which is all that coarse-grained memory offers. The builtins above would become
// loops or not by the compiler's flags.
using f16_pair = _Float16 __attribute__((ext_vector_type(2)));
using bf16_pair = short __attribute__((ext_vector_type(2)));
#define ATOMSMITH_AMD_GLOBAL_ADD(name, whole, suffix) \
  ATOMSMITH_AMD_UPDATE(name, whole,                   \
                       return __builtin_amdgcn_global_atomic_fadd_##suffix(ATOMSMITH_AMD_IN(1), value))

ATOMSMITH_AMD_GLOBAL_ADD(global_add_f32, true, f32)
ATOMSMITH_AMD_GLOBAL_ADD(global_add_f64, true, f64)
ATOMSMITH_AMD_GLOBAL_ADD(global_add_f16x2, false, v2f16)
ATOMSMITH_AMD_GLOBAL_ADD(global_add_bf16x2, false, v2bf16)

#undef ATOMSMITH_AMD_GLOBAL_ADD
#undef ATOMSMITH_AMD_SCOPED
#undef ATOMSMITH_AMD_IN
#undef ATOMSMITH_AMD_UPDATE

// Picks between two strategies, as those of strategies/choice.hpp do.
template <class Then, class Else>
struct if_system_scope {
  static constexpr bool whole = Then::whole && Else::whole;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    return conditional<Call::in_scope == scope::system, Then, Else>::template run<Call>(address, value);
  }
};

}  // namespace atomsmith::detail
