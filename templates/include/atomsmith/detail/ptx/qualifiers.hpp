// Joins an address space and an order into an instruction, so that each instruction is spelled once.
#pragma once

#include "platform.hpp"

// An atomic on a generic address never becomes RED, so name the space. The tests fold away when it is known.
#define ATOMSMITH_PTX_GLOBAL(orders, head, tail, ...)          \
  {                                                            \
    const address_bits at = __cvta_generic_to_global(address); \
    orders(head, ".global" tail, __VA_ARGS__)                  \
  }

#define ATOMSMITH_PTX_ANY_SPACE(orders, head, tail, ...)         \
  {                                                              \
    if (is_global(address)) {                                    \
      ATOMSMITH_PTX_GLOBAL(orders, head, tail, __VA_ARGS__)      \
    } else if (is_shared(address)) {                             \
      const address_bits at = __cvta_generic_to_shared(address); \
      orders(head, ".shared" tail, __VA_ARGS__)                  \
    } else {                                                     \
      const address_bits at = bits_of(address);                  \
      orders(head, tail, __VA_ARGS__)                            \
    }                                                            \
  }

// For seq_cst, see begin_operation.
#define ATOMSMITH_PTX_LOAD(head, tail, ...)                  \
  if constexpr (O == order::relaxed) {                       \
    ATOMSMITH_PTX_SCOPES(head ".relaxed", tail, __VA_ARGS__) \
  } else {                                                   \
    static_assert(is_load_order<O>);                         \
    ATOMSMITH_PTX_SCOPES(head ".acquire", tail, __VA_ARGS__) \
  }

#define ATOMSMITH_PTX_STORE(head, tail, ...)                 \
  if constexpr (O == order::release) {                       \
    ATOMSMITH_PTX_SCOPES(head ".release", tail, __VA_ARGS__) \
  } else {                                                   \
    static_assert(is_store_order<O>);                        \
    ATOMSMITH_PTX_SCOPES(head ".relaxed", tail, __VA_ARGS__) \
  }

#define ATOMSMITH_PTX_ATOM(head, tail, ...)                  \
  if constexpr (O == order::release) {                       \
    ATOMSMITH_PTX_SCOPES(head ".release", tail, __VA_ARGS__) \
  } else if constexpr (O == order::acq_rel) {                \
    ATOMSMITH_PTX_SCOPES(head ".acq_rel", tail, __VA_ARGS__) \
  } else {                                                   \
    ATOMSMITH_PTX_LOAD(head, tail, __VA_ARGS__)              \
  }
