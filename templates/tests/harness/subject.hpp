// A row under test: how its values lie in memory, and what the contract asks of it.
#pragma once

#include <cstddef>
#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "matrix.hpp"

namespace atomsmith_test {

inline constexpr unsigned largest_alignment = 32;

template <class T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{largest_alignment};

  static T* allocate(std::size_t count) {
    return static_cast<T*>(operator new(count * sizeof(T), alignment));
  }
  static void deallocate(T* memory, std::size_t /*count*/) { operator delete(memory, alignment); }
  bool operator==(AlignedAllocator /*other*/) const { return true; }
  bool operator!=(AlignedAllocator /*other*/) const { return false; }
};

using Bytes = std::vector<Byte, AlignedAllocator<Byte>>;

// Every target is little-endian.
inline Bits read_bits(const Byte* bytes, unsigned size) {
  Bits bits = 0;
  for (unsigned i = size; i > 0; --i) bits = bits << 8 | bytes[i - 1];
  return bits;
}

inline void write_bits(Byte* bytes, unsigned size, Bits bits) {
  for (unsigned i = 0; i < size; ++i, bits >>= 8) bytes[i] = static_cast<Byte>(bits);
}

class Subject {
 public:
  Subject(const Type& type, const Row& row, const Cells& cells = {});

  const Type& type() const { return *type_; }
  const Row& row() const { return *row_; }
  const Cells& cells() const { return cells_; }
  Operation operation() const { return row_->operation; }
  unsigned size() const { return offsets_.back(); }
  std::size_t component_count() const { return type_->components.size(); }
  unsigned offset_of(std::size_t component) const { return offsets_[component]; }

  Bits component(const Byte* value, std::size_t index) const {
    return read_bits(value + offsets_[index], type_->components[index].size);
  }
  void set_component(Byte* value, std::size_t index, Bits bits) const {
    write_bits(value + offsets_[index], type_->components[index].size, bits);
  }

  // Appends the value whose components are bits_of(scalar, index).
  template <class BitsOf>
  void append(Bytes& values, BitsOf bits_of) const {
    values.resize(values.size() + size());
    for (std::size_t i = 0; i < component_count(); ++i) {
      set_component(&values[values.size() - size()], i, bits_of(type_->components[i], i));
    }
  }
  void append_value(Bytes& values, const Value& value) const;

  bool is_atomic_as_a_whole() const;
  unsigned alignment() const { return is_atomic_as_a_whole() ? size() : cells_.alignment; }
  bool returns_old(Form form) const { return operation() != Operation::store && !is_store_form(form); }
  bool adds() const { return operation() == Operation::add || operation() == Operation::sub; }
  bool obeys(Law law) const;

  // Whether compare_exchange must succeed. Any other operation does.
  bool succeeds(const Byte* old, const Byte* expected) const;

  // The value that a successful call leaves in memory.
  void apply(const Byte* old, const Byte* operand, Byte* result) const;

  // Gives every NaN the same bits, where the payload is unspecified.
  void normalize(Byte* value) const;

  // Whether the contract lets a call leave `stored`, when the model gives `result`.
  bool allows(Form form, const Byte* old, const Byte* operand, const Byte* result, const Byte* stored) const;

  std::string describe(const Byte* value) const;
  std::string describe(Form form) const;

 private:
  bool keeps_nan_payloads() const;

  const Type* type_;
  const Row* row_;
  Cells cells_;
  std::vector<unsigned> offsets_;  // of each component, then of the end
};

}  // namespace atomsmith_test
