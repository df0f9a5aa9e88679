// Formats: what the bits of an object mean, whichever C++ type holds them.
#pragma once

#include "../array.hpp"
#include "../scalars.hpp"

namespace atomsmith::detail {

enum class kind : unsigned char {
  boolean,
  signed_integer,
  unsigned_integer,
  pointer,
  floating,
  complex,
  record
};

// T is one C++ type with the format, in which floats are computed.
template <kind Kind, size_type Bytes, class T>
struct scalar {
  using element = scalar;
  using bits = word<Bytes>;
  using cpp = T;
  static constexpr kind meaning = Kind;
  static constexpr size_type count = 1, bytes = Bytes, alignment = Bytes;
};

// Element is a scalar, or any format in an array. Instructions on the whole need `alignment`.
template <class Element, size_type N>
struct vector_of {
  using element = Element;
  using bits = array<typename Element::bits, N>;
  static constexpr kind meaning = Element::meaning;
  static constexpr size_type count = N, bytes = N * Element::bytes;
  static constexpr size_type alignment = vector_alignment<bytes, Element::alignment>;
};

template <class Element>
struct complex_of : vector_of<Element, 2> {
  static constexpr kind meaning = kind::complex;
};

// Bits with no arithmetic.
template <size_type Bytes>
struct record : scalar<kind::record, Bytes, void> {};

template <class Element, size_type N>
using repeated = conditional<N == 1, Element, vector_of<Element, N>>;

}  // namespace atomsmith::detail
