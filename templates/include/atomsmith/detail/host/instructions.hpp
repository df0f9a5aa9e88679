// The rows of spec/targets/host.yaml.
#pragma once

#include "../instruction.hpp"
#include "../platform.hpp"

namespace atomsmith::detail {

template <size_type Bytes>
struct load_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address) {
    if constexpr (Bytes == 16) {
      return load_16(address);
    } else {
      return ATOMSMITH_HOST_ATOMIC(load_n, load, static_cast<word<Bytes>*>(address), builtin_order<O>);
    }
  }
};

template <size_type Bytes>
struct store_word : instruction<word<Bytes>> {
  template <scope S, order O, bool Returns>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> value) {
    ATOMSMITH_HOST_ATOMIC(store_n, store, static_cast<word<Bytes>*>(address), value, builtin_order<O>);
    return {};
  }
};

template <size_type Bytes>
struct cas_word : instruction<word<Bytes>> {
  template <scope S, order O>
  ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> expected, word<Bytes> desired) {
    if constexpr (Bytes == 16) {
      return compare_and_swap_16(address, expected, desired);
    } else {
      constexpr order on_failure = O == order::release   ? order::relaxed
                                   : O == order::acq_rel ? order::acquire
                                                         : O;
      return compare_and_swap_word<O, on_failure>(static_cast<word<Bytes>*>(address), expected, desired);
    }
  }
};

#define ATOMSMITH_BUILTIN(name, builtin, member)                                               \
  template <size_type Bytes>                                                                   \
  struct name : instruction<word<Bytes>> {                                                     \
    template <scope S, order O, bool Returns>                                                  \
    ATOMSMITH_INLINE static word<Bytes> run(void* address, word<Bytes> value) {                \
      return ATOMSMITH_HOST_ATOMIC(builtin, member, static_cast<word<Bytes>*>(address), value, \
                                   builtin_order<O>);                                          \
    }                                                                                          \
  };
ATOMSMITH_BUILTIN(exchange_word, exchange_n, exchange)
ATOMSMITH_BUILTIN(add_word, fetch_add, fetch_add)
ATOMSMITH_BUILTIN(and_word, fetch_and, fetch_and)
ATOMSMITH_BUILTIN(or_word, fetch_or, fetch_or)
ATOMSMITH_BUILTIN(xor_word, fetch_xor, fetch_xor)
#undef ATOMSMITH_BUILTIN

}  // namespace atomsmith::detail
