// Merges into a partial result in shared memory, which nobody reads until all are in.
#pragma once

#include "../warp/groups.hpp"

namespace atomsmith::detail {

// A counter or a tag that the threads of a block share.
ATOMSMITH_INLINE unsigned shared_add(unsigned* counter, unsigned value) {
  return run_aligned_or_split<
      call<formats::u32, op::add, hardware_scope<scope::block>, order::relaxed, true>>(counter, value);
}

// Shared memory has no add wider than 32 bits, and words with a carry beat a loop.
template <class Bits>
ATOMSMITH_INLINE void add_by_words(Bits* sum, const Bits& value) {
  const auto words = cast_bits<array<unsigned, sizeof(Bits) / 4>>(value);
  unsigned carry = 0;
  ATOMSMITH_UNROLL
  for (size_type i = 0; i < words.size(); ++i) {
    // Where this is zero, the carry passes through unchanged.
    const unsigned step = words[i] + carry;
    if (step != 0) carry = shared_add(static_cast<unsigned*>(untyped(sum)) + i, step) > ~step ? 1 : 0;
  }
}

template <class Strategy, class = void>
inline constexpr bool overwrites_identity = false;
template <class Strategy>
inline constexpr bool overwrites_identity<Strategy, typename Strategy::overwrites_identity> = true;

template <class Partial>
struct shared_sum {
  using format = typename Partial::format;
  using bits = typename Partial::bits;
  using merging = typename Partial::template merging<scope::block>;
  using merge = typename merging::operation;

  // Instructions on words take conflicts between lanes in their stride. Loops do not.
  static constexpr bool by_words = is_integral<format> && is_same<merge, op::add>;
  static constexpr bool minds_conflicts =
      !(by_words || (format::element::bytes == 4 && merge::family == op_family::stock && merge::idempotent));

  // Whether lanes should merge their runs first, given so many copies of the table to spread over.
  ATOMSMITH_INLINE static bool wants_runs_merged(unsigned log_copies) {
    return minds_conflicts && log_copies < 3;
  }

  ATOMSMITH_INLINE static void merge_into(bits* sum, const bits& value) {
    using strategy = typename lowering<format, merge>::type;
    if constexpr (by_words && format::element::bytes > 4 && format::count == 1) {
      add_by_words(sum, value);
    } else if constexpr (by_words && format::element::bytes > 4 && format::element::count == 1) {
      for (size_type i = 0; i < format::count; ++i) add_by_words(&(*sum)[i], value[i]);
    } else if constexpr (overwrites_identity<strategy> && format::bytes == 4) {
      strategy::template run_owned<merging>(sum, value, Partial::identity());
    } else if constexpr (lanes::width > 1 && format::meaning == kind::floating && format::count == 1 &&
                         is_same<merge, op::add>) {
      // The loop that ptxas writes for this add goes round once for each lane on a bank. One swap serves them
      // all.
      using loop = whole_loop<format>;
      const bits seen = loop::template peek<merging::in_scope, bits>(sum);
      if (loop::template compare_and_swap<merging::in_scope, order::relaxed>(
              sum, seen, Partial::apply(seen, value)) != seen) {
        run_aligned_or_split<merging>(sum, value);
      }
    } else {
      run_aligned_or_split<merging>(sum, value);
    }
  }
};

}  // namespace atomsmith::detail
