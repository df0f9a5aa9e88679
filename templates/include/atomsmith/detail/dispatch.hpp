// From the bits of a call to the strategy in its cell.
#pragma once

#include "instruction.hpp"
#include "strategies.hpp"
#include "strategies/split.hpp"
#include "strategies/unsupported.hpp"
#include "target.hpp"

namespace atomsmith::detail {

#ifdef ATOMSMITH_FORCE_FALLBACKS
inline constexpr bool force_fallbacks = true;
#else
inline constexpr bool force_fallbacks = false;
#endif

// A struct that the spec does not know is moved as the unsigned integer of its size.
template <class Format>
inline constexpr bool is_unknown_struct = is_same<Format, record<Format::bytes>>;

template <class Format>
using table_key = conditional<is_unknown_struct<Format>, unsigned_format<Format::bytes>, Format>;

// Row comes as an argument, since CUDA 12.0 takes a failure in Op::row<Cells> for an error.
template <template <class> class Row, class Cells, class Otherwise, class = void>
struct row_in : type_is<conditional<target_is_listed, Otherwise, unlisted_target>> {};
template <template <class> class Row, class Cells, class Otherwise>
struct row_in<Row, Cells, Otherwise, enable_if<true, Row<Cells>>> : type_is<Row<Cells>> {};

// An array whose shape has no row is split.
template <class Format, class Op, class Otherwise = split, class = void>
struct row_of : type_is<Otherwise> {};
template <class Format, class Op, class Otherwise>
struct row_of<Format, Op, Otherwise, enable_if<!__is_base_of(unlisted_operation, Op)>>
    : row_in<Op::template row, cells<table_key<Format>>, Otherwise> {};

// The loop over a whole object, or over the unsigned integer of its size.
template <class Format, class = void>
struct loop_of : row_of<unsigned_format<Format::bytes>, op::compare_exchange> {};
template <class Format>
struct loop_of<Format, enable_if<true, typename cells<Format>::loop>>
    : type_is<typename cells<Format>::loop> {};

template <class Format, class Op>
inline constexpr bool is_divisible =
    Format::count > 1 && Op::family != op_family::user && !is_same<Op, op::compare_exchange> &&
    !(Format::meaning == kind::complex && Format::element::count == 1 && is_one_of<Op, op::mul, op::div>);

template <class Format, class Op>
ATOMSMITH_HOST_DEVICE constexpr auto find_lowering() {
  using row = typename row_of<Format, Op>::type;
  if constexpr (!target_is_listed) {
    return type_is<unlisted_target>{};
  } else if constexpr (!force_fallbacks || is_one_of<Op, op::load, op::store> || is_same<row, split>) {
    return type_is<row>{};
  } else if constexpr (is_divisible<Format, Op> && Op::family == op_family::stock) {
    return type_is<split>{};
  } else {
    using loop = typename loop_of<Format>::type;
    return type_is<conditional<is_same<loop, unsupported>, row, loop>>{};
  }
}

template <class Format, class Op>
struct lowering : decltype(find_lowering<Format, Op>()) {};

template <class Format>
using whole_loop = conditional<target_is_listed, typename loop_of<Format>::type, unlisted_target>;

// The cell's own strategy where that is atomic as a whole.
template <class Format, class Op, class Row = typename lowering<Format, Op>::type>
using whole_lowering = conditional<Row::whole, Row, whole_loop<Format>>;

template <size_type Bytes, size_type KnownAlignment>
ATOMSMITH_INLINE void require_alignment([[maybe_unused]] const void* address) {
  if constexpr (KnownAlignment < Bytes) {
    if (bits_of(address) % Bytes != 0) {
      stop("this operation is atomic as a whole, so the object must be aligned to its size");
    }
  }
}

template <class Call>
ATOMSMITH_INLINE typename Call::bits run_aligned_or_split(void* address, typename Call::bits value) {
  using format = typename Call::format;
  using strategy = typename lowering<format, typename Call::operation>::type;
  if constexpr (Call::alignment >= format::alignment || is_same<strategy, split>) {
    return strategy::template run<Call>(address, value);
  } else {
    if constexpr (is_divisible<format, typename Call::operation>) {
      if (bits_of(address) % format::alignment != 0) return split::run<Call>(address, value);
    } else {
      require_alignment<format::alignment, Call::alignment>(address);
    }
    return strategy::template run<typename Call::template on<format, format::alignment>>(address, value);
  }
}

// No other thread can see local memory, and no atomic instruction reaches it.
template <class Math, size_type Alignment, class Operand>
ATOMSMITH_INLINE typename Math::bits update_privately(void* address, const Operand& value) {
  using bits = typename Math::bits;
  using chunk = word<(Alignment < alignof(bits) ? Alignment : alignof(bits))>;
  bits old;
  copy_bytes<sizeof(bits)>(&old, static_cast<chunk*>(address));
  const bits next = Math::apply(old, value);
  copy_bytes<sizeof(bits)>(static_cast<chunk*>(address), &next);
  return old;
}

// With Whole, the object is never split. The caller has checked that the spec lists the cell.
template <class Call, bool Whole>
ATOMSMITH_INLINE typename Call::bits dispatch(void* address, typename Call::bits value) {
  using format = typename Call::format;
  if constexpr (Whole) require_alignment<format::bytes, Call::alignment>(address);
  begin_operation<Call::in_scope, Call::in_order>();
  if constexpr (has_local_memory) {
    if (is_local(address)) return update_privately<typename Call::math, Call::alignment>(address, value);
  }
  if constexpr (Whole) {
    using aligned_call = typename Call::template on<format, format::bytes>;
    return whole_lowering<format, typename Call::operation>::template run<aligned_call>(address, value);
  } else {
    return run_aligned_or_split<Call>(address, value);
  }
}

}  // namespace atomsmith::detail
