// The one compare-and-swap loop. It compares bits, so a NaN cannot keep it spinning.
#pragma once

#include "../call.hpp"
#include "../peers.hpp"
#include "slot.hpp"

namespace atomsmith::detail {

template <class Load, class Swap>
struct cas_loop {
  static constexpr bool whole = true;
  using registers = typename Swap::operand;
  using unit = word<sizeof(registers)>;

  // The object's bits, by a relaxed load.
  template <scope S, class Bits>
  ATOMSMITH_INLINE static Bits peek(void* address) {
    using place = slot<unit, Bits>;
    return place::extract(read<S>(place::word_address(address)), place::position(address));
  }

  // Strong: gives the bits that it found, which are `expected` when it wrote.
  template <scope S, order O, class Bits>
  ATOMSMITH_INLINE static Bits compare_and_swap(void* address, Bits expected, Bits desired) {
    using place = slot<unit, Bits>;
    const unsigned char at = place::position(address);
    unit seen{};
    if constexpr (place::is_narrow) seen = read<S>(place::word_address(address));
    while (true) {
      const unit before = place::insert(seen, at, expected);
      seen = swap<place::template write_scope<S>, O>(place::word_address(address), before,
                                                     place::insert(seen, at, desired));
      const Bits found = place::extract(seen, at);
      if (!place::is_narrow || seen == before || !same_bits(found, expected)) return found;
    }
  }

  template <class Call, class Operand>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, const Operand& value) {
    void* const word_address = slot<unit, typename Call::bits>::word_address(address);
    return run_from<Call>(address, value, read<Call::in_scope>(word_address));
  }

  // For an array that the caller owns, where it has read ahead with `peek`.
  using reads_first = void;

  template <class Call>
  ATOMSMITH_INLINE static void run_owned(void* address, typename Call::bits value, typename Call::bits seen) {
    if constexpr (sizeof(seen) == sizeof(unit)) {
      run_from<Call>(address, value, cast_bits<unit>(seen));
    } else if (!same_bits(Call::math::apply(seen, value), seen)) {
      run<Call>(address, value);
    }
  }

  // As `run`, where the word has just been read as `seen`.
  template <class Call, class Operand>
  ATOMSMITH_INLINE static typename Call::bits run_from(void* address, const Operand& value, unit seen) {
    using math = typename Call::math;
    using place = slot<unit, typename Call::bits>;
    constexpr scope S = place::template write_scope<Call::in_scope>;
    constexpr bool combines = lanes::width > 1 && is_same<Operand, typename Call::bits>;
    void* const word_address = place::word_address(address);
    const unsigned char at = place::position(address);

    const auto old = place::extract(seen, at);
    const unit next = place::insert(seen, at, math::apply(old, value));
    if (Call::may_skip && next == seen) return old;

    // Neighbouring lanes on one word would all but one fail, and that is cheap to see coming.
    bool in_runs = false;
    if constexpr (combines) {
      const auto key = static_cast<unsigned>(bits_of(word_address));
      in_runs = is_global(address) && lanes::repeats(lanes::active(), key) != 0;
    }
    if (!in_runs) {
      const unit found = swap<S, Call::in_order>(word_address, seen, next);
      if (found == seen) return old;
      seen = found;
    }
    if constexpr (combines) {
      return retry_outlined<math, S, delegated_order<Call::in_order>, Call::may_skip>(address, value, seen,
                                                                                      in_runs);
    } else {
      return retry<math, S, Call::in_order, Call::may_skip, false>(address, value, seen, false);
    }
  }

 private:
  template <scope S>
  ATOMSMITH_INLINE static unit read(void* address) {
    return cast_bits<unit>(Load::template run<S, order::relaxed>(address));
  }

  template <scope S, order O>
  ATOMSMITH_INLINE static unit swap(void* address, unit expected, unit desired) {
    return cast_bits<unit>(
        Swap::template run<S, O>(address, cast_bits<registers>(expected), cast_bits<registers>(desired)));
  }

  // Out of line, so that a call site holds only the first attempt.
  template <class Math, scope S, order O, bool MaySkip>
  ATOMSMITH_OUTLINE static typename Math::bits retry_outlined(void* address, typename Math::bits value,
                                                              unit seen, bool in_runs) {
    return retry<Math, S, O, MaySkip, true>(address, value, seen, in_runs);
  }

  // Applies the operands of all `peers` to `whole` in lane order. This lane's own old value goes to `old`.
  template <class Math>
  ATOMSMITH_INLINE static unit apply_in_turn(lanes::mask among, lanes::mask peers, unit whole,
                                             unsigned char at, typename Math::bits value,
                                             typename Math::bits& old) {
    using place = slot<unit, typename Math::bits>;
    struct update {
      typename Math::bits value;
      unsigned char at;
    };
    for (lanes::mask left = peers; lanes::any(among, left != 0); left &= left - 1) {
      const int lane = left != 0 ? lanes::lowest(left) : lanes::self();
      update theirs{value, at};
      if constexpr (place::is_narrow) {
        theirs = lanes::shuffle(among, theirs, lane);
      } else {
        theirs.value = lanes::shuffle(among, value, lane);
      }
      if (left != 0) {
        const auto before = place::extract(whole, theirs.at);
        if (lane == lanes::self()) old = before;
        whole = place::insert(whole, theirs.at, Math::apply(before, theirs.value));
      }
    }
    return whole;
  }

  // With Together, the first lane on each word swaps for them all, which is exact for any operation.
  template <class Math, scope S, order O, bool MaySkip, bool Together, class Operand>
  ATOMSMITH_INLINE static typename Math::bits retry(void* address, const Operand& value, unit seen,
                                                    bool in_runs) {
    using place = slot<unit, typename Math::bits>;
    void* const word_address = place::word_address(address);
    const unsigned char at = place::position(address);
    [[maybe_unused]] lanes::mask among = Together ? lanes::active() : 0;
    [[maybe_unused]] lanes::mask peers = 0;

    for (int failures = in_runs ? 0 : 1;; ++failures) {
      if (back_off(failures)) seen = read<S>(word_address);
      auto old = place::extract(seen, at);
      unit before = seen;
      if constexpr (Together) {
        if constexpr (MaySkip) {
          // Each lane judges by what it saw itself: the leader's read may be older than this lane's own
          // writes.
          const bool changes = !same_bits(Math::apply(old, value), old);
          among = lanes::ballot(among, changes);
          if (!changes) return old;
        }
        if (failures == 0) peers = lanes::run_of(lanes::repeats(among, bits_of(word_address)));
        if (failures == 1) peers = lanes::peers(among, bits_of(word_address));
        peers &= among;
        const int leader = lanes::lowest(peers);
        before = lanes::shuffle(among, seen, leader);
        const unit next = apply_in_turn<Math>(among, peers, before, at, value, old);
        if constexpr (O != order::relaxed) lanes::barrier(among);
        if (leader == lanes::self()) seen = swap<S, O>(word_address, before, next);
        if constexpr (O != order::relaxed) lanes::barrier(among);
        seen = lanes::shuffle(among, seen, leader);
        among = lanes::ballot(among, seen != before);
      } else {
        const unit next = place::insert(before, at, Math::apply(old, value));
        if (!MaySkip || next != before) seen = swap<S, O>(word_address, before, next);
      }
      if (seen == before) return old;
    }
  }
};

}  // namespace atomsmith::detail
