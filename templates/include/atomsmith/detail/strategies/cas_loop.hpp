// The one compare-and-swap loop. It compares bits, so a NaN cannot keep it spinning.
#pragma once

#include "../call.hpp"
#include "../peers.hpp"
#include "slot.hpp"

namespace atomsmith::detail {

template <class Call>
struct always_writing : Call {
  static constexpr bool may_skip = false;
};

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
    // ptxas starts a 16-bit swap with a cached load. A cached load here, which is only a guess, makes that a
    // hit.
    constexpr bool guesses =
        sizeof(unit) == 2 && lanes::width > 1 && !(Call::may_skip && Call::operation::idempotent);
    if constexpr (guesses) {
      return run_from<always_writing<Call>>(address, value, read<scope::block>(word_address));
    } else if constexpr (lanes::width == 1 && is_one_of<typename Call::operation, op::add, op::sub>) {
      // On a CPU, the test for an unchanged sum delays every locked instruction.
      return run_from<always_writing<Call>>(address, value, read<Call::in_scope>(word_address));
    } else {
      return run_from<Call>(address, value, read<Call::in_scope>(word_address));
    }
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

  // As `run`, where the word has just been read as `seen`. A few lanes that collide are quickest left to
  // retry, so they combine only where most of the warp has failed, or after a few more attempts.
  template <class Call, class Operand>
  ATOMSMITH_INLINE static typename Call::bits run_from(void* address, const Operand& value, unit seen) {
    using math = typename Call::math;
    using place = slot<unit, typename Call::bits>;
    constexpr scope S = place::template write_scope<Call::in_scope>;
    constexpr bool combines = lanes::width > 1 && is_same<Operand, typename Call::bits>;
    void* const word_address = place::word_address(address);
    const unsigned char at = place::position(address);

    auto old = place::extract(seen, at);
    auto next = math::apply(old, value);
    if (Call::may_skip && same_bits(next, old)) return old;
    [[maybe_unused]] pacer pace;
    ATOMSMITH_NO_UNROLL
    for (int failures = 0;; ++failures) {
      const unit before = seen;
      seen = swap<S, Call::in_order>(word_address, before, place::insert(before, at, next));
      if (seen == before) return old;
      if constexpr (!combines) {
        if (pace.wait_after_failure()) seen = read<S>(word_address);
      }
      old = place::extract(seen, at);
      next = math::apply(old, value);
      if (Call::may_skip && same_bits(next, old)) return old;
      if constexpr (combines) {
        if (failures >= plain_retries || lanes::count(lanes::active()) > lanes::width * 3 / 4) {
          // Updates that cancel out on the value that was seen need not do so on a newer one.
          constexpr bool may_skip = Call::may_skip && Call::operation::idempotent;
          constexpr order O = delegated_order<Call::in_order>;
          if constexpr (Call::is_out_of_line) {
            return retry_together<math, S, O, may_skip>(address, value, seen);
          } else {
            return retry_out_of_line<math, S, O, may_skip>(address, value, seen);
          }
        }
      }
    }
  }

 private:
  static constexpr int plain_retries = 4;

  template <scope S>
  ATOMSMITH_INLINE static unit read(void* address) {
    return cast_bits<unit>(Load::template run<S, order::relaxed>(address));
  }

  template <scope S, order O>
  ATOMSMITH_INLINE static unit swap(void* address, unit expected, unit desired) {
    return cast_bits<unit>(
        Swap::template run<S, O>(address, cast_bits<registers>(expected), cast_bits<registers>(desired)));
  }

  // Applies the operands of all `peers` to `held` in lane order. This lane's old value goes to `old`.
  template <class Math>
  ATOMSMITH_INLINE static unit apply_in_turn(lanes::mask among, lanes::mask peers, unit held,
                                             unsigned char at, typename Math::bits value,
                                             typename Math::bits& old) {
    using place = slot<unit, typename Math::bits>;
    const auto update = place::pack(at, value);
    lanes::mask left = peers;
    do {
      const int lane = lanes::lowest(left) & (lanes::width - 1);
      const auto theirs = lanes::shuffle(among, update, lane);
      const auto before = place::extract(held, place::position_in(theirs));
      const unit after =
          place::insert(held, place::position_in(theirs), Math::apply(before, place::value_in(theirs)));
      if (left != 0 && lane == lanes::self()) old = before;
      if (left != 0) held = after;
      left &= left - 1;
    } while (lanes::any(among, left != 0));
    return held;
  }

  // One lane on each word swaps for them all, which is exact for any operation. Lanes that are done stay in
  // the loop, so that the mask never changes. Little lives across a round: every caller pays its registers.
  template <class Math, scope S, order O, bool MaySkip>
  ATOMSMITH_INLINE static typename Math::bits retry_together(void* address, typename Math::bits value,
                                                             unit seen) {
    using place = slot<unit, typename Math::bits>;
    void* const word_address = place::word_address(address);
    const lanes::mask among = lanes::assemble();
    lanes::mask peers = lanes::peers(among, bits_of(word_address));
    typename Math::bits old{};

    for (pacer pace;;) {
      const unit before = lanes::shuffle(among, seen, lanes::highest(peers) & (lanes::width - 1));
      const unit next = apply_in_turn<Math>(among, peers, before, place::position(address), value, old);
      const bool leads = peers >> lanes::self() == 1;
      seen = before;
      if constexpr (O != order::relaxed) lanes::barrier(among);
      if (leads && !(MaySkip && next == before)) seen = swap<S, O>(word_address, before, next);
      if constexpr (O != order::relaxed) lanes::barrier(among);
      if ((lanes::ballot(among, leads && seen == before) & peers) != 0) peers = 0;
      if (!lanes::any(among, peers != 0)) return old;
      if (pace.wait_after_failure() && leads) seen = read<S>(word_address);
    }
  }

  // So that a call site holds only the plain attempts.
  template <class Math, scope S, order O, bool MaySkip>
  ATOMSMITH_OUTLINE static typename Math::bits retry_out_of_line(void* address, typename Math::bits value,
                                                                 unit seen) {
    return retry_together<Math, S, O, MaySkip>(address, value, seen);
  }
};

}  // namespace atomsmith::detail
