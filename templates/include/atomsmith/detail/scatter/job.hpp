// A scatter in terms of bits. Vectors become rows of their components, so one engine serves every type.
#pragma once

#include "../../scatter/options.hpp"
#include "../block/tables.hpp"

namespace atomsmith::detail::scatter {

// Rounded up.
template <class Count>
ATOMSMITH_HOST_DEVICE constexpr Count parts_of(Count whole, typename type_is<Count>::type part) {
  return (whole + part - 1) / part;
}

template <class Format, class Op>
ATOMSMITH_HOST_DEVICE constexpr auto find_item() {
  if constexpr (is_divisible<Format, Op>) {
    return find_item<typename Format::element, Op>();
  } else {
    return type_is<Format>{};
  }
}

// The format of the smallest part of a T that the operation works on.
template <class T, class Op>
using item_of = typename decltype(find_item<format_of<T>, Op>())::type;

#define ATOMSMITH_BAD_INDEX_FORMAT \
  "scatter: index %lld of update %llu is out of range: the table has %llu slots"

struct index_list {
  const void* indices;
  size_type slots;
  size_type index_limit;  // read as unsigned, a good index is below this, and a negative one is not
  unsigned char index_bytes;
  bool signed_indices;
  bool skip_bad_indices;

  // The index type is chosen at run time, so that the kernels are compiled once for all of them.
  ATOMSMITH_CALLS_USER_CODE
  template <class Function>
  ATOMSMITH_INLINE void with_indices(const Function& use) const {
    if (index_bytes == 8) return use(static_cast<const word<8>*>(indices));
    if (index_bytes == 4) return use(static_cast<const word<4>*>(indices));
    if (index_bytes == 2) return use(static_cast<const word<2>*>(indices));
    use(static_cast<const word<1>*>(indices));
  }

  // A bad index as the caller wrote it, for a message.
  ATOMSMITH_INLINE long long as_written(address_bits index) const {
    const address_bits sign = address_bits{signed_indices} << (8 * index_bytes - 1);
    return static_cast<long long>((index ^ sign) - sign);
  }
};

template <class Item>
struct updates : index_list {
  size_type rows;
  size_type width;                    // items in a row
  const typename Item::bits* values;  // or null, where every item is `constant`
  typename Item::bits constant;

  ATOMSMITH_INLINE size_type items() const { return rows * width; }
  ATOMSMITH_INLINE size_type table_items() const { return slots * width; }
};

// How a scatter's values become partial results. This one only widens them.
template <class Partial>
struct plain_values {
  template <class Bits>
  ATOMSMITH_INLINE typename Partial::bits operator()(const Bits& value, size_type /*key*/) const {
    return Partial::of(value);
  }
};

// Merges `prepare(value, key)` for each item of `from` into `table[key]`, a table of Out.
template <class In, class Out, class Op, class T, class Prepare = plain_values<partial<Out, Op, T>>>
struct job {
  using in_format = In;
  using out_format = Out;
  using operation = Op;
  using object = T;
  using sums = partial<Out, Op, T>;
  using bits = typename sums::bits;
  static constexpr bool accumulates = can_combine<Op> && Op::merge::has_identity;

  updates<In> from;
  typename Out::bits* table;
  Prepare prepare;
  bool lacks_values = false;  // the caller passed null, and no constant
};

template <class T, class Op>
using job_for = job<item_of<T, Op>, item_of<T, Op>, Op, seen_as<T, Op>>;

template <class Op, class T, class Index>
job_for<T, Op> make_job(T* out, size_type slots, const Index* index, const typename type_is<T>::type* values,
                        size_type n, const scatter_options& options) {
  static_assert(is_callable<T, Op, scope::device, order::relaxed, false>());
  static_assert(is_integer<Index> && sizeof(Index) <= 8, "atomsmith: a scatter's indices are integers");
  static_assert(Op::family != op_family::move && !is_pointer_step<T, Op>,
                "atomsmith: a scatter needs an operation whose operand has the table's type");
  using item = item_of<T, Op>;
  constexpr bool is_signed = Index(-1) < Index(1);
  constexpr size_type highest_index = ~size_type{0} >> (64 - 8 * sizeof(Index) + (is_signed ? 1 : 0));
  const size_type index_limit = slots > highest_index ? highest_index + 1 : slots;
  const updates<item> from{{index, slots, index_limit, sizeof(Index), is_signed, options.skip_bad_indices},
                           n,
                           options.width * (sizeof(T) / item::bytes),
                           static_cast<const typename item::bits*>(untyped(values)),
                           {}};
  return {from, static_cast<typename item::bits*>(untyped(out)), {}, values == nullptr && from.items() > 0};
}

template <class Op, class T, class Index>
job_for<T, Op> make_job(T* out, size_type slots, const Index* index, const constant<T>& values, size_type n,
                        const scatter_options& options) {
  static_assert(sizeof(T) == item_of<T, Op>::bytes,
                "atomsmith: a constant is one scalar. For rows, set 'width'");
  auto made = make_job<Op>(out, slots, index, static_cast<const T*>(nullptr), n, options);
  made.from.constant = cast_bits<decltype(made.from.constant)>(values.value);
  made.lacks_values = false;
  return made;
}

}  // namespace atomsmith::detail::scatter
