// A cell that this target cannot do. It calls a function that is never defined, so the build fails only
// where the target's code really reaches it. A static_assert would refuse host code for a device's lack.
#pragma once

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

extern "C" {
ATOMSMITH_HOST_DEVICE void
atomsmith_error_a_16_byte_atomic_needs_sm_90_and_CUDA_12_4_and_AMD_has_none_so_use_a_smaller_type();
ATOMSMITH_HOST_DEVICE void
atomsmith_error_this_target_is_not_in_the_spec_so_add_it_to_targets_and_regenerate();
}

template <bool TargetIsListed>
struct missing {
  static constexpr bool whole = true;

  ATOMSMITH_INLINE static void fail() {
    if constexpr (TargetIsListed) {
      atomsmith_error_a_16_byte_atomic_needs_sm_90_and_CUDA_12_4_and_AMD_has_none_so_use_a_smaller_type();
    } else {
      atomsmith_error_this_target_is_not_in_the_spec_so_add_it_to_targets_and_regenerate();
    }
  }

  template <class Call, class Operand>
  ATOMSMITH_INLINE static typename Call::bits run(void* /*address*/, const Operand& /*value*/) {
    fail();
    return {};
  }

  template <scope S, class Bits>
  ATOMSMITH_INLINE static Bits peek(void* /*address*/) {
    fail();
    return {};
  }

  template <scope S, order O, class Bits>
  ATOMSMITH_INLINE static Bits compare_and_swap(void* /*address*/, Bits expected, Bits /*desired*/) {
    fail();
    return expected;
  }
};

using unsupported = missing<true>;
using unlisted_target = missing<false>;

}  // namespace atomsmith::detail
