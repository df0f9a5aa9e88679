// A vector, piece by piece. Each piece is the widest narrower vector with a lowering of its own.
#pragma once

#include "../transpose.hpp"

namespace atomsmith::detail {

struct split;

// Defined in dispatch.hpp.
template <class Format, class Op>
struct lowering;

struct split {
  static constexpr bool whole = false;

  template <class Call>
  ATOMSMITH_INLINE static typename Call::bits run(void* address, typename Call::bits value) {
    using element = typename Call::format::element;
    constexpr size_type count = Call::format::count;
    constexpr size_type width = widest_piece<Call, 16>();
    typename Call::bits old{};
    if constexpr (is_transposed<Call>()) {
      if (lanes::all_in_global(address)) {
        // A lane's own accesses must not pass the updates that others make for it.
        lanes::barrier(lanes::all);
        old = lanes::update_transposed<Call>(lanes::all, address, value);
        lanes::barrier(lanes::all);
        return old;
      }
    }
    if constexpr (width > 1 && count % 2 == 1 && Call::alignment == element::bytes) {
      // Whichever end leaves the rest aligned for pairs goes alone. Lanes that differ in that do not diverge.
      const bool first_alone = bits_of(address) % (2 * element::bytes) != 0;
      array<typename element::bits, count - 1> rest{};
      for (size_type i = 0; i < count - 1; ++i) rest[i] = first_alone ? value[i + 1] : value[i];
      const auto alone = run_piece<Call, 1, element::bytes>(address, first_alone ? 0 : count - 1,
                                                            first_alone ? value[0] : value[count - 1]);
      rest = run_piece<Call, count - 1, 2 * element::bytes>(address, first_alone ? 1 : 0, rest);
      old[0] = first_alone ? alone : rest[0];
      for (size_type i = 1; i < count - 1; ++i) old[i] = first_alone ? rest[i - 1] : rest[i];
      old[count - 1] = first_alone ? rest[count - 2] : alone;
    } else {
      constexpr size_type covered = count / width * width;
      constexpr size_type stride = width * element::bytes & (0 - width * element::bytes);
      constexpr size_type alignment = Call::alignment < stride ? Call::alignment : stride;
      for (size_type i = 0; i < covered; i += width)
        run_slice<Call, width, alignment>(address, i, value, old);
      if constexpr (covered < count)
        run_slice<Call, count - covered, alignment>(address, covered, value, old);
    }
    return old;
  }

 private:
  // Sums and extremes of short vectors, which a whole warp sends in fewer transactions for a few shuffles.
  template <class Call, class Element = typename Call::format::element>
  ATOMSMITH_HOST_DEVICE static constexpr bool is_transposed() {
    const bool is_short = Call::format::count <= 4 && Element::count == 1;
    return lanes::width > 1 && Call::in_order == order::relaxed && is_short &&
           (Element::bytes == 4 || Element::bytes == 8) &&
           is_one_of<typename Call::operation, op::add, op::sub, op::min, op::max>;
  }

  // Pieces of several elements have the stock format, even where the element is a user's type.
  template <class Call, size_type Width, class Element = typename Call::format::element>
  using piece = conditional<Width == 1, Element, vector_of<typename Element::element, Width>>;

  template <class Call, size_type Width>
  ATOMSMITH_HOST_DEVICE static constexpr size_type widest_piece() {
    if constexpr (Width == 1 || Call::format::element::count > 1) {
      return 1;
    } else if constexpr (Width >= Call::format::count) {
      return widest_piece<Call, Width / 2>();
    } else {
      using strategy = typename lowering<piece<Call, Width>, typename Call::operation>::type;
      return is_same<strategy, split> ? widest_piece<Call, Width / 2>() : Width;
    }
  }

  template <class Call, size_type Width, size_type Alignment, class Bits>
  ATOMSMITH_INLINE static Bits run_piece(void* address, size_type first, Bits value) {
    void* const start = offset(address, static_cast<difference_type>(first * Call::format::element::bytes));
    return run_aligned_or_split<typename Call::template on<piece<Call, Width>, Alignment>>(start, value);
  }

  template <class Call, size_type Width, size_type Alignment>
  ATOMSMITH_INLINE static void run_slice(void* address, size_type first, const typename Call::bits& value,
                                         typename Call::bits& old) {
    typename piece<Call, Width>::bits part;
    copy_bytes<sizeof(part)>(&part, &value[first]);
    part = run_piece<Call, Width, Alignment>(address, first, part);
    copy_bytes<sizeof(part)>(&old[first], &part);
  }
};

}  // namespace atomsmith::detail
