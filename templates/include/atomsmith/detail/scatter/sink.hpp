// Where the device's partial results go: the table itself, or a wider copy of it in scratch memory.
#pragma once

#include "../paired.hpp"
#include "job.hpp"

namespace atomsmith::detail::scatter {

template <class Strategy, class = void>
inline constexpr bool reads_first = false;
template <class Strategy>
inline constexpr bool reads_first<Strategy, typename Strategy::reads_first> = true;

template <class Out, class Op, class T>
struct sink {
  using sums = partial<Out, Op, T>;
  using bits = typename sums::bits;
  using item = typename Out::bits;

  static constexpr bool can_widen = sizeof(bits) > sizeof(item);
  // An item that is reached through its word, where that word may stick out of the table.
  static constexpr bool overreaches = Out::bytes < 4 && Out::meaning != kind::floating;

  // Whether `put` sends two or four items in one instruction.
#if defined(ATOMSMITH_SM) && ATOMSMITH_SM >= 90
  static constexpr bool adds_vectors =
      is_same<typename Op::merge, op::add> && Out::meaning == kind::floating && Out::bytes <= 4;
#else
  static constexpr bool adds_vectors = false;
#endif

  item* table;
  size_type size;
  bits* wide;  // null, or where the results go instead, to be merged into the table at the end
  // Items in a word that sticks out stand in here: those before `first_safe`, and those from `end_safe` on.
  unsigned* stand_ins;
  size_type first_safe, end_safe;

  // Width items from `key` on, aligned to their size.
  template <size_type Width>
  __device__ __forceinline__ void put(size_type key, const array<bits, Width>& values) const {
    using wide_call = typename sums::template merging<scope::device>;
    using wide_piece = repeated<typename sums::format, Width>;
    using piece = repeated<Out, Width>;
    using own_call =
        call<piece, Op, hardware_scope<scope::device>, order::relaxed, false, piece::alignment, T>;
    const auto value = cast_bits<typename wide_piece::bits>(values);
    if (can_widen && wide != nullptr) {
      run_aligned_or_split<typename wide_call::template on<wide_piece, wide_piece::alignment>>(
          in_global(wide + key), value);
    } else if constexpr (Width == 1 && !overreaches) {
      update_within<own_call>(in_global(table), size, key, sums::as_operand(value));
    } else {
      run_aligned_or_split<own_call>(address_of(key), convert<piece, wide_piece>(value));
    }
  }

  template <size_type Count>
  __device__ __forceinline__ void put_all(const array<keyed<bits>, Count>& entries) const {
    using format = typename sums::format;
    using operation = conditional<can_widen, typename Op::merge, Op>;
    using strategy = typename lowering<format, operation>::type;
    // Where an update starts with a load, all the loads go out before the first is waited for.
    constexpr bool can_read_ahead = reads_first<strategy> && (can_widen || !overreaches);
    if (!can_read_ahead || (can_widen && wide == nullptr)) {
      ATOMSMITH_UNROLL
      for (size_type i = 0; i < Count; ++i) {
        if (entries[i].key != no_key) put<1>(entries[i].key, {{entries[i].value}});
      }
    } else if constexpr (can_read_ahead) {
      using own_call =
          call<format, operation, hardware_scope<scope::device>, order::relaxed, false, format::alignment, T>;
      bits* const target = in_global(can_widen ? wide : static_cast<bits*>(untyped(table)));
      array<bits, Count> seen{};
      ATOMSMITH_UNROLL
      for (size_type i = 0; i < Count; ++i) {
        if (entries[i].key != no_key)
          seen[i] = whole_loop<format>::template peek<own_call::in_scope, bits>(target + entries[i].key);
      }
      // So do a loop's first swaps.
      constexpr bool swaps_ahead = is_same<strategy, whole_loop<format>> && sizeof(bits) >= 4;
      auto found = seen;
      ATOMSMITH_UNROLL
      for (size_type i = 0; swaps_ahead && i < Count; ++i) {
        const bits next = own_call::math::apply(seen[i], entries[i].value);
        if (entries[i].key != no_key && !same_bits(next, seen[i])) {
          found[i] = whole_loop<format>::template compare_and_swap<own_call::in_scope, order::relaxed>(
              target + entries[i].key, seen[i], next);
        }
      }
      ATOMSMITH_UNROLL
      for (size_type i = 0; i < Count; ++i) {
        if (swaps_ahead ? !same_bits(found[i], seen[i]) : entries[i].key != no_key)
          strategy::template run_owned<own_call>(target + entries[i].key, entries[i].value, found[i]);
      }
    }
  }

  // Empties a table in shared memory into this, by take(place).
  template <class Take>
  __device__ __forceinline__ void drain(unsigned places, const Take& take) const {
    constexpr unsigned batch = 4;
    for (unsigned first = threadIdx.x; first < places; first += batch * blockDim.x) {
      array<keyed<bits>, batch> entries{};
      ATOMSMITH_UNROLL
      for (unsigned i = 0; i < batch; ++i) {
        const unsigned place = first + i * blockDim.x;
        entries[i] = place < places ? take(place) : keyed<bits>{no_key, {}};
      }
      put_all(entries);
    }
  }

  __device__ __forceinline__ void* address_of(size_type key) const {
    if (overreaches && (key < first_safe || key >= end_safe)) {
      return in_global(static_cast<char*>(untyped(stand_ins + (key < first_safe ? 0 : 1))) +
                       bits_of(table + key) % 4);
    }
    return in_global(table + key);
  }

 private:
  // Says that a pointer is global where the compiler has lost track, which removes the other spaces' code.
  template <class Pointee>
  __device__ __forceinline__ static Pointee* in_global(Pointee* pointer) {
    const bool global = is_global(pointer);
    __builtin_assume(global);
    return pointer;
  }
};

template <class Job>
using sink_for = sink<typename Job::out_format, typename Job::operation, typename Job::object>;

}  // namespace atomsmith::detail::scatter
