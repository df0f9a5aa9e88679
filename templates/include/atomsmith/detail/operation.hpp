// What the library knows about an operation. Its tags are in operations.hpp.
#pragma once

#include "traits.hpp"

namespace atomsmith::detail {

enum class op_family : unsigned char {
  move,   // load, store, exchange and compare_exchange
  stock,  // arithmetic on each component
  user,   // an expression on the whole object
};

namespace law {
inline constexpr unsigned none = 0, associative = 1, commutative = 2, idempotent = 4;
}

template <op_family Family, unsigned Laws, bool HasIdentity>
struct operation {
  static constexpr op_family family = Family;
  static constexpr bool associative = (Laws & law::associative) != 0;
  static constexpr bool commutative = (Laws & law::commutative) != 0;
  static constexpr bool idempotent = (Laws & law::idempotent) != 0;
  static constexpr bool has_identity = HasIdentity;
};

// An operation with no cell in the spec. Calling it is refused, with a message.
struct unlisted_operation : operation<op_family::stock, law::none, false> {
  using merge = unlisted_operation;
};

}  // namespace atomsmith::detail
