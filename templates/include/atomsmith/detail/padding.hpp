// Whether every bit of a type belongs to its value. If not, comparing bits would fail at random.
#pragma once

#include "traits.hpp"

namespace atomsmith::detail {

// Initialises any scalar member of an aggregate, and adds up their sizes.
struct member_sizer {
  size_type* total;
  bool* has_float;

  template <class Member, class = enable_if<!__is_class(Member) || !__is_aggregate(Member)>>
  ATOMSMITH_HOST_DEVICE constexpr operator Member() const {
    constexpr bool dense =
        __is_class(Member) ? __has_unique_object_representations(Member) : sizeof(Member) <= 8;
    *has_float |= is_one_of<Member, float, double>;
    *total += dense ? sizeof(Member) : 0;
    return Member{};
  }
};

template <class T, class Void, class... Sizers>
inline constexpr bool takes_sizers = false;
template <class T, class... Sizers>
inline constexpr bool takes_sizers<T, enable_if<true, decltype(T{Sizers{}...})>, Sizers...> = true;

template <class T, class... Sizers>
ATOMSMITH_HOST_DEVICE constexpr bool is_filled() {
  if constexpr (sizeof...(Sizers) < sizeof(T) && takes_sizers<T, void, member_sizer, Sizers...>) {
    return is_filled<T, member_sizer, Sizers...>();
  } else {
    size_type total = 0;
    bool has_float = false;
    [[maybe_unused]] const T filled{Sizers{&total, &has_float}...};
    return has_float && total == sizeof(T);
  }
}

// The compiler's own test says no to every type that holds a float, so those are measured.
template <class T>
ATOMSMITH_HOST_DEVICE constexpr bool is_free_of_padding() {
  if constexpr (__has_unique_object_representations(T)) {
    return true;
  } else if constexpr (__is_aggregate(T)) {
    return is_filled<T>();
  } else {
    return false;
  }
}

}  // namespace atomsmith::detail
