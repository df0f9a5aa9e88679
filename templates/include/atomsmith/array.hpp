// Fixed-size values for the host and the device.
#pragma once

#include "detail/traits.hpp"

namespace atomsmith {

// What an operation on a C array returns.
template <class T, detail::size_type N>
struct array {
  using value_type = T;
  T items[N];

  ATOMSMITH_INLINE constexpr T& operator[](detail::size_type index) { return items[index]; }
  ATOMSMITH_INLINE constexpr const T& operator[](detail::size_type index) const { return items[index]; }
  ATOMSMITH_INLINE constexpr T* begin() { return items; }
  ATOMSMITH_INLINE constexpr const T* begin() const { return items; }
  ATOMSMITH_INLINE constexpr T* end() { return items + N; }
  ATOMSMITH_INLINE constexpr const T* end() const { return items + N; }
  ATOMSMITH_INLINE static constexpr detail::size_type size() { return N; }
};

namespace detail {

template <size_type Bytes, size_type ElementAlignment>
inline constexpr size_type vector_alignment = (Bytes & (Bytes - 1)) != 0 ? ElementAlignment
                                              : Bytes < 16               ? Bytes
                                                                         : 16;

}  // namespace detail

// An array aligned as CUDA's vector types are, for the widths that CUDA has no type for.
template <class T, detail::size_type N>
struct alignas(detail::vector_alignment<sizeof(T) * N, alignof(T)>) vector {
  using value_type = T;
  T items[N];

  ATOMSMITH_INLINE constexpr T& operator[](detail::size_type index) { return items[index]; }
  ATOMSMITH_INLINE constexpr const T& operator[](detail::size_type index) const { return items[index]; }
};

}  // namespace atomsmith
