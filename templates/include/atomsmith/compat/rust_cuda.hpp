// Rust-CUDA's atomic floats, on the host and on the device.
#pragma once

#include "../atomic.hpp"

namespace rust_cuda {

enum class Ordering : unsigned char {
  Relaxed = static_cast<unsigned char>(atomsmith::order::relaxed),
  Acquire = static_cast<unsigned char>(atomsmith::order::acquire),
  Release = static_cast<unsigned char>(atomsmith::order::release),
  AcqRel = static_cast<unsigned char>(atomsmith::order::acq_rel),
  SeqCst = static_cast<unsigned char>(atomsmith::order::seq_cst),
};

template <class Float, atomsmith::scope Scope>
class AtomicFloat {
 public:
  // Trivial, so that one can be __shared__.
  AtomicFloat() = default;
  ATOMSMITH_INLINE constexpr AtomicFloat(Float value) noexcept : value_(value) {}

  // As in Rust it moves but does not copy. A lambda's const copy would otherwise swallow every update.
  AtomicFloat(AtomicFloat&&) noexcept = default;
  AtomicFloat& operator=(AtomicFloat&&) noexcept = default;

  // Not atomic: the caller is the last owner.
  ATOMSMITH_INLINE Float into_inner() const noexcept { return value_; }

  ATOMSMITH_INLINE Float load(Ordering order) const noexcept { return shared().load(ours(order)); }
  ATOMSMITH_INLINE void store(Float value, Ordering order) const noexcept {
    shared().store(value, ours(order));
  }

  ATOMSMITH_INLINE Float fetch_add(Float value, Ordering order) const noexcept {
    return shared().fetch_add(value, ours(order));
  }
  ATOMSMITH_INLINE Float fetch_sub(Float value, Ordering order) const noexcept {
    return shared().fetch_sub(value, ours(order));
  }
  ATOMSMITH_INLINE Float fetch_and(Float value, Ordering order) const noexcept {
    return shared().fetch_and(value, ours(order));
  }
  ATOMSMITH_INLINE Float fetch_or(Float value, Ordering order) const noexcept {
    return shared().fetch_or(value, ours(order));
  }
  ATOMSMITH_INLINE Float fetch_xor(Float value, Ordering order) const noexcept {
    return shared().fetch_xor(value, ours(order));
  }

 private:
  ATOMSMITH_INLINE static atomsmith::order ours(Ordering order) {
    return static_cast<atomsmith::order>(order);
  }
  ATOMSMITH_INLINE atomsmith::atomic_ref<Float, Scope> shared() const {
    return atomsmith::atomic_ref<Float, Scope>(value_);
  }

  mutable Float value_;
};

using SystemAtomicF64 = AtomicFloat<double, atomsmith::scope::system>;
using AtomicF64 = AtomicFloat<double, atomsmith::scope::device>;
using BlockAtomicF64 = AtomicFloat<double, atomsmith::scope::block>;
using SystemAtomicF32 = AtomicFloat<float, atomsmith::scope::system>;
using AtomicF32 = AtomicFloat<float, atomsmith::scope::device>;
using BlockAtomicF32 = AtomicFloat<float, atomsmith::scope::block>;

}  // namespace rust_cuda
