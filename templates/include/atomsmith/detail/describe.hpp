// Finds the format of a C++ type by its kind, size, sign and shape, so that no vendor header is included.
#pragma once

#include "formats.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the vendors' own names
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __nv_bfloat16;
// NOLINTEND(bugprone-reserved-identifier)

namespace atomsmith::detail {

// Before version 13, GCC has it in C++ only on x86.
#if defined(__FLT16_MAX__) && !defined(__CUDACC__) && \
    (defined(__clang__) || __GNUC__ >= 13 || defined(__x86_64__))
using builtin_f16 = _Float16;
#else
using builtin_f16 = float16;
#endif

// Specialised in types.hpp for the spec's own types.
template <class T>
struct declared_format : type_is<void> {};

template <class T>
ATOMSMITH_HOST_DEVICE constexpr auto find_format();

// void for a type that has none.
template <class T>
using format_of = typename decltype(find_format<remove_cv<T>>())::type;

template <size_type Bytes>
using unsigned_format = scalar<kind::unsigned_integer, Bytes, word<Bytes>>;

template <size_type Bytes>
using signed_format =
    conditional<Bytes <= 2, conditional<Bytes == 1, formats::i8, formats::i16>,
                conditional<Bytes == 4, formats::i32, conditional<Bytes == 8, formats::i64, formats::i128>>>;

template <class T, class = void>
inline constexpr bool is_integer = false;
template <class T>
inline constexpr bool is_integer<T, enable_if<!__is_class(T) && !__is_union(T), decltype(declval<T>() % 2)>> =
    true;

// C arrays, std::array and its likes, and our own two.
template <class T, class = void>
struct array_shape {
  static constexpr size_type count = 0;
};
template <class Element, size_type N>
struct array_shape<Element[N]> : type_is<Element> {
  static constexpr size_type count = N;
};
template <template <class, size_type> class Array, class Element, size_type N>
struct array_shape<Array<Element, N>, enable_if<sizeof(Array<Element, N>) == sizeof(Element) * N,
                                                decltype(declval<Array<Element, N>>()[0])>>
    : array_shape<Element[N]> {};

template <class T, class = void>
struct complex_part : type_is<void> {};
template <class T>
struct complex_part<T,
                    enable_if<sizeof(T) == 2 * sizeof(typename T::value_type), decltype(declval<T>().imag())>>
    : type_is<format_of<typename T::value_type>> {};

// How many of the members x, y, z and w a type has, all of one type, as CUDA's vector types do.
template <class T, class = void>
inline constexpr size_type has_x = 0;
template <class T>
inline constexpr size_type has_x<T, enable_if<true, decltype(&T::x)>> = 1;
template <class T, class = void>
inline constexpr size_type has_y = 0;
template <class T>
inline constexpr size_type has_y<T, enable_if<is_same<decltype(T::x), decltype(T::y)>>> = 1;
template <class T, class = void>
inline constexpr size_type has_z = 0;
template <class T>
inline constexpr size_type has_z<T, enable_if<is_same<decltype(T::x), decltype(T::z)>>> = 1;
template <class T, class = void>
inline constexpr size_type has_w = 0;
template <class T>
inline constexpr size_type has_w<T, enable_if<is_same<decltype(T::x), decltype(T::w)>>> = 1;

template <class T>
inline constexpr size_type named_components = has_x<T> + has_y<T> + has_z<T> + has_w<T>;

template <class T>
ATOMSMITH_HOST_DEVICE constexpr bool is_named_vector() {
  if constexpr (has_x<T> != 0) {
    return sizeof(T) == named_components<T> * sizeof(T::x) && !is_pointer<decltype(T::x)>;
  } else {
    return false;
  }
}

template <class Element, size_type N>
ATOMSMITH_HOST_DEVICE constexpr auto array_format() {
  using inner = format_of<Element>;
  if constexpr (is_same<inner, void>) {
    return type_is<void>{};
  } else if constexpr (array_shape<remove_cv<Element>>::count > 1) {
    return type_is<vector_of<typename inner::element, N * inner::count>>{};
  } else {
    return type_is<repeated<inner, N>>{};
  }
}

template <class T>
ATOMSMITH_HOST_DEVICE constexpr auto find_format() {
  if constexpr (!is_same<typename declared_format<T>::type, void>) {
    return type_is<typename declared_format<T>::type>{};
  } else if constexpr (is_same<T, bool>) {
    return type_is<formats::bool_>{};
  } else if constexpr (is_one_of<T, float, double>) {
    return type_is<conditional<is_same<T, float>, formats::f32, formats::f64>>{};
  } else if constexpr (is_one_of<T, float16, ::__half, builtin_f16>) {
    return type_is<formats::f16>{};
  } else if constexpr (is_same<T, ::__half2>) {  // older HIP declares its x and y as integers
    return type_is<vector_of<formats::f16, 2>>{};
  } else if constexpr (is_one_of<T, bfloat16, ::__nv_bfloat16, ::__hip_bfloat16>) {
    return type_is<formats::bf16>{};
  } else if constexpr (is_pointer<T>) {
    return type_is<formats::ptr>{};
  } else if constexpr (__is_enum(T)) {
    return type_is<format_of<__underlying_type(T)>>{};
  } else if constexpr (is_integer<T>) {
    return type_is<conditional<(T(-1) < T(1)), signed_format<sizeof(T)>, unsigned_format<sizeof(T)>>>{};
  } else if constexpr (array_shape<T>::count != 0) {
    return array_format<typename array_shape<T>::type, array_shape<T>::count>();
  } else if constexpr (!is_same<typename complex_part<T>::type, void>) {
    return type_is<complex_of<typename complex_part<T>::type>>{};
  } else if constexpr (is_named_vector<T>()) {
    return array_format<decltype(T::x), named_components<T>>();
  } else if constexpr ((__is_class(T) || __is_union(T)) && __is_trivially_copyable(T) &&
                       is_word_size<sizeof(T)>) {
    return type_is<record<sizeof(T)>>{};
  } else {
    return type_is<void>{};
  }
}

}  // namespace atomsmith::detail
