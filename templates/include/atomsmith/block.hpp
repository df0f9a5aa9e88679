// Absorbs a block's repeated updates in shared memory, so that few reach global memory.
#pragma once

#include "detail/block/tables.hpp"
#include "warp.hpp"

namespace atomsmith::block {

//   using sums = block::accumulator<float, op::add, 2048>;
//   __shared__ sums::storage storage;
//   sums totals(storage, out, slots);   // every thread of the block
//   totals.update(index, value);        // any thread
//   totals.flush();                     // every thread; until then `out` may lack some updates
template <class T, class Op, unsigned Slots>
class accumulator {
  static_assert(Slots > 0 && (Slots & (Slots - 1)) == 0,
                "atomsmith: an accumulator's Slots is a power of two");
  static_assert(detail::can_combine<Op> && Op::merge::has_identity,
                "atomsmith: an accumulator needs an associative and commutative operation with an identity. "
                "Give it 'laws' and 'identity' in the spec");
  static_assert(detail::is_callable<T, Op, scope::device, order::relaxed, false>());

  using sums = detail::partial<detail::format_of<T>, Op, detail::seen_as<T, Op>>;
  using bits = typename sums::bits;

 public:
  struct storage {
    alignas(16) bits partials[Slots];
    unsigned keys[Slots];
  };

  ATOMSMITH_INLINE accumulator(storage& memory, T* out, detail::size_type slots)
      : memory_(memory),
        out_(out),
        slots_(slots),
        log_copies_(detail::dense_table<sums>::log_copies_for(slots, Slots)) {
    if (is_dense()) {
      dense().clear();
    } else {
      hashed().clear();
    }
    detail::threads::barrier();
  }

  // out[index] = Op(out[index], value), by the next flush.
  ATOMSMITH_INLINE void update(detail::size_type index, detail::operand_of<T, Op> value) const {
    if (index >= slots_) return detail::stop("accumulator::update: the index is outside the table");
    bits sum = sums::of(detail::operand_bits<T, Op>(value));
    if (detail::shared_sum<sums>::wants_runs_merged(log_copies_) &&
        detail::lanes::active() == detail::lanes::all) {
      if (!detail::lanes::merge_runs<sums>(detail::lanes::all, detail::bits_of(out_ + index), sum)) return;
    }
    const auto key = static_cast<unsigned>(index);
    if (is_dense()) {
      dense().merge(key, sum);
    } else if (index >= detail::vacant || hashed().merge(key, sum) == detail::offer::refused) {
      write(index, sum);
    }
  }

  ATOMSMITH_INLINE void flush() const {
    detail::threads::barrier();
    const unsigned places = is_dense() ? static_cast<unsigned>(slots_) : Slots;
    for (unsigned place = detail::threads::self(); place < places; place += detail::threads::count()) {
      const auto held = is_dense() ? dense().take(place, place) : hashed().take(place);
      if (held.key != detail::no_key) write(held.key, held.value);
    }
    detail::threads::barrier();
  }

 private:
  static constexpr unsigned log_slots = detail::floor_log2(Slots);

  ATOMSMITH_INLINE bool is_dense() const { return slots_ <= Slots; }
  ATOMSMITH_INLINE detail::dense_table<sums> dense() const {
    return {memory_.partials, static_cast<unsigned>(slots_), log_copies_};
  }
  ATOMSMITH_INLINE detail::hashed_table<sums> hashed() const {
    return {{memory_.partials, Slots, 0}, memory_.keys, detail::placement(log_slots)};
  }

  ATOMSMITH_INLINE void write(detail::size_type index, const bits& sum) const {
    detail::update_within<detail::call_on<T, Op, scope::device, order::relaxed, false>>(
        detail::address_of(out_), slots_, index, sums::as_operand(sum));
  }

  storage& memory_;
  T* out_;
  detail::size_type slots_;
  unsigned log_copies_;
};

}  // namespace atomsmith::block
