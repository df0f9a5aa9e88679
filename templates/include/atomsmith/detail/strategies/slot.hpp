// Where an object lies in the aligned word that an instruction reaches. Often it is the whole word.
#pragma once

#include "../../order.hpp"
#include "../traits.hpp"

namespace atomsmith::detail {

template <class Word, class Bits>
struct slot {
  static constexpr bool is_narrow = sizeof(Bits) < sizeof(Word);
  using narrow = word<sizeof(Bits)>;

  template <scope S>
  static constexpr scope write_scope = is_narrow ? neighbour_scope<S> : S;

  // The object's offset in bytes. Every target is little-endian.
  ATOMSMITH_INLINE static unsigned char position(const void* object) {
    return is_narrow ? static_cast<unsigned char>(bits_of(object) % sizeof(Word)) : 0;
  }

  ATOMSMITH_INLINE static void* word_address(void* object) { return offset(object, -position(object)); }

  // A value and its position, in as few words as will hold them.
  using packed = conditional<is_narrow, unsigned, Bits>;

  ATOMSMITH_INLINE static packed pack([[maybe_unused]] unsigned char at, Bits value) {
    if constexpr (is_narrow) {
      return unsigned{at} << 24 | cast_bits<narrow>(value);
    } else {
      return value;
    }
  }

  ATOMSMITH_INLINE static unsigned char position_in([[maybe_unused]] packed both) {
    if constexpr (is_narrow) {
      return static_cast<unsigned char>(both >> 24 & 3);  // an idle lane holds any bits
    } else {
      return 0;
    }
  }

  ATOMSMITH_INLINE static Bits value_in(packed both) { return slot<packed, Bits>::extract(both, 0); }

  ATOMSMITH_INLINE static Bits extract(Word whole, [[maybe_unused]] unsigned char at) {
    if constexpr (is_narrow) {
      return cast_bits<Bits>(static_cast<narrow>(whole >> 8 * at));
    } else {
      return cast_bits<Bits>(whole);
    }
  }

  ATOMSMITH_INLINE static Word insert([[maybe_unused]] Word whole, [[maybe_unused]] unsigned char at,
                                      Bits value) {
    if constexpr (is_narrow) {
      constexpr Word ones = static_cast<narrow>(~Word{0});
      return (whole & ~(ones << 8 * at)) | Word{cast_bits<narrow>(value)} << 8 * at;
    } else {
      return cast_bits<Word>(value);
    }
  }
};

}  // namespace atomsmith::detail
