// code_saturne's assembled_value: a scalar or nested array whose additions are summed within a warp first.
#pragma once

#include "../warp.hpp"

using cs_hip_mask_t = atomsmith::warp::lane_mask;

template <class T, atomsmith::detail::size_type... Dims>
class assembled_value;

namespace atomsmith::detail::compat {

template <class T, size_type... Dims>
struct nested {
  using type = T;
};
template <class T, size_type First, size_type... Rest>
struct nested<T, First, Rest...> {
  using type = typename nested<T, Rest...>::type[First];
  using next_level = ::assembled_value<T, Rest...>;
};

}  // namespace atomsmith::detail::compat

// may_alias, since `ref` and `operator[]` lay this class over plain arrays.
template <class T, atomsmith::detail::size_type... Dims>
class ATOMSMITH_MAY_ALIAS assembled_value {
  using shape = atomsmith::detail::compat::nested<T, Dims...>;
  using size_type = atomsmith::detail::size_type;
  static constexpr bool is_scalar = sizeof...(Dims) == 0;

 public:
  using inner_type = typename shape::type;

  // Zero.
  assembled_value() noexcept = default;
  // An array gets `val` in every component.
  ATOMSMITH_INLINE constexpr assembled_value(T val) noexcept { fill(value_, val); }

  ATOMSMITH_INLINE static assembled_value& ref(inner_type& r) noexcept {
    return reinterpret_cast<assembled_value&>(r);
  }
  ATOMSMITH_INLINE static const assembled_value& ref(const inner_type& r) noexcept {
    return reinterpret_cast<const assembled_value&>(r);
  }

  ATOMSMITH_INLINE inner_type& get() noexcept { return value_; }
  ATOMSMITH_INLINE const inner_type& get() const noexcept { return value_; }
  ATOMSMITH_INLINE inner_type& operator*() noexcept { return value_; }
  ATOMSMITH_INLINE const inner_type& operator*() const noexcept { return value_; }
  ATOMSMITH_INLINE inner_type* operator->() noexcept { return &value_; }
  ATOMSMITH_INLINE const inner_type* operator->() const noexcept { return &value_; }

  template <class Shape = shape>
  ATOMSMITH_INLINE typename Shape::next_level& operator[](size_type i) noexcept {
    return Shape::next_level::ref(value_[i]);
  }
  template <class Shape = shape>
  ATOMSMITH_INLINE const typename Shape::next_level& operator[](size_type i) const noexcept {
    return Shape::next_level::ref(value_[i]);
  }

  // Not atomic.
  ATOMSMITH_INLINE void add(const assembled_value& other) noexcept {
    if constexpr (is_scalar) {
      value_ += other.value_;
    } else {
      for (size_type i = 0; i < sizeof(value_) / sizeof(value_[0]); ++i) (*this)[i].add(other[i]);
    }
  }
  ATOMSMITH_INLINE assembled_value exchange(const assembled_value& other) noexcept {
    const assembled_value previous = *this;
    *this = other;
    return previous;
  }

  // Atomic for each component.
  ATOMSMITH_INLINE void atomic_add(const assembled_value& other) noexcept {
    atomsmith::store_add(&value_, other.value_);
  }
  ATOMSMITH_INLINE assembled_value atomic_exchange(const assembled_value& other) noexcept {
    const auto previous = atomsmith::exchange(&value_, other.value_);
    if constexpr (is_scalar) {
      return previous;
    } else {
      return ref(previous.items);
    }
  }

  // Any lanes may call, whatever the mask says.
  ATOMSMITH_INLINE void conflict_free_add(cs_hip_mask_t mask, assembled_value other) noexcept {
    atomsmith::warp::store_add(mask, &value_, other.value_);
  }

  // As with CUDA's _sync functions, these three wait for every lane of the mask that has not exited.
  ATOMSMITH_INLINE assembled_value shuffle(cs_hip_mask_t mask, unsigned laneid) const noexcept {
    return atomsmith::warp::shuffle(mask, *this, static_cast<int>(laneid));
  }
  ATOMSMITH_INLINE cs_hip_mask_t conflict_mask(cs_hip_mask_t mask) const noexcept {
    return atomsmith::warp::peers(living(mask), &value_);
  }
  ATOMSMITH_INLINE bool reduce_add(cs_hip_mask_t mask, cs_hip_mask_t peers) noexcept {
    const cs_hip_mask_t among = living(mask);
    return atomsmith::warp::reduce(atomsmith::op::add{}, among, peers & among, value_);
  }

 private:
  ATOMSMITH_INLINE static cs_hip_mask_t living(cs_hip_mask_t mask) {
    return atomsmith::detail::lanes::ballot(mask, true);
  }

  ATOMSMITH_INLINE static constexpr void fill(T& scalar, T val) { scalar = val; }
  template <class Element, size_type N>
  ATOMSMITH_INLINE static constexpr void fill(Element (&items)[N], T val) {
    for (Element& item : items) fill(item, val);
  }

  inner_type value_{};
};
