// CUGAR's atomic counters, on the host and on the device. Every function returns the value before.
// They are templates on the counter alone, so `long` and volatile counters work, and `1` serves for any.
#pragma once

#include "../atomic.hpp"

namespace atomsmith::detail::compat {

// On a GPU a counter costs no more than atomicAdd. On a CPU it orders memory, which x86 does anyway.
#ifdef ATOMSMITH_DEVICE_PASS
inline constexpr order count_order = order::relaxed;
inline constexpr order reference_order = order::acq_rel;
#else
inline constexpr order count_order = order::seq_cst;
inline constexpr order reference_order = order::seq_cst;
#endif

}  // namespace atomsmith::detail::compat

namespace cugar {

using int32 = int;
using uint32 = unsigned;
using int64 = long long;
using uint64 = unsigned long long;

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> atomic_add(T* value,
                                                            const atomsmith::detail::remove_cv<T> op) {
  return atomsmith::fetch_add<atomsmith::scope::device, atomsmith::detail::compat::count_order>(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> atomic_sub(T* value,
                                                            const atomsmith::detail::remove_cv<T> op) {
  return atomsmith::fetch_sub<atomsmith::scope::device, atomsmith::detail::compat::count_order>(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> atomic_or(T* value,
                                                           const atomsmith::detail::remove_cv<T> op) {
  return atomsmith::fetch_or<atomsmith::scope::device, atomsmith::detail::compat::count_order>(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> atomic_increment(T* value) {
  return cugar::atomic_add(value, 1);
}

// Whoever drops the last reference sees what the other owners wrote.
template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> atomic_decrement(T* value) {
  return atomsmith::fetch_sub<atomsmith::scope::device, atomsmith::detail::compat::reference_order>(value, 1);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> host_atomic_add(T* value,
                                                                 const atomsmith::detail::remove_cv<T> op) {
  return cugar::atomic_add(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> host_atomic_sub(T* value,
                                                                 const atomsmith::detail::remove_cv<T> op) {
  return cugar::atomic_sub(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> host_atomic_or(T* value,
                                                                const atomsmith::detail::remove_cv<T> op) {
  return cugar::atomic_or(value, op);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> host_atomic_increment(T* value) {
  return cugar::atomic_increment(value);
}

template <class T>
ATOMSMITH_INLINE atomsmith::detail::remove_cv<T> host_atomic_decrement(T* value) {
  return cugar::atomic_decrement(value);
}

ATOMSMITH_INLINE void host_release_fence() {
  atomsmith::fence<atomsmith::scope::system, atomsmith::order::release>();
}
ATOMSMITH_INLINE void host_acquire_fence() {
  atomsmith::fence<atomsmith::scope::system, atomsmith::order::acquire>();
}

// Starts at zero. Every change releases and acquires, and every read acquires, as a reference count needs.
template <class intT>
struct AtomicInt {
  constexpr AtomicInt() noexcept = default;
  ATOMSMITH_INLINE constexpr AtomicInt(const intT value) noexcept : value_(value) {}

  // Comparisons go through this.
  ATOMSMITH_INLINE operator intT() const volatile noexcept {
    return atomsmith::load<device, atomsmith::order::acquire>(&value_);
  }
  ATOMSMITH_INLINE intT operator=(const intT value) noexcept {
    atomsmith::store<device, atomsmith::order::release>(&value_, value);
    return value;
  }

  ATOMSMITH_INLINE intT operator++(int) volatile noexcept { return fetch_add(1); }
  ATOMSMITH_INLINE intT operator--(int) volatile noexcept { return fetch_add(bits{0} - 1); }
  ATOMSMITH_INLINE intT operator++() volatile noexcept { return *this += 1; }
  ATOMSMITH_INLINE intT operator--() volatile noexcept { return *this -= 1; }
  ATOMSMITH_INLINE intT operator+=(const intT op) volatile noexcept {
    return add_fetch(static_cast<bits>(op));
  }
  ATOMSMITH_INLINE intT operator-=(const intT op) volatile noexcept {
    return add_fetch(bits{0} - static_cast<bits>(op));
  }

 private:
  // Unsigned, so that the new value wraps as the stored one does.
  using bits = atomsmith::detail::word<sizeof(intT)>;
  static constexpr atomsmith::scope device = atomsmith::scope::device;

  ATOMSMITH_INLINE intT fetch_add(bits step) volatile {
    return atomsmith::fetch_add<device, atomsmith::detail::compat::reference_order>(&value_,
                                                                                    static_cast<intT>(step));
  }
  ATOMSMITH_INLINE intT add_fetch(bits step) volatile {
    return static_cast<intT>(static_cast<bits>(fetch_add(step)) + step);
  }

  static_assert(atomsmith::detail::is_integer<intT>, "cugar::AtomicInt counts with an integer type");
  intT value_ = 0;
};

using AtomicInt32 = AtomicInt<int32>;
using AtomicInt64 = AtomicInt<int64>;

}  // namespace cugar
