// What the generated cases say about a type, and the checks that they run on it.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "batch.hpp"
#include "model.hpp"

namespace atomsmith_test {

// The bit pattern of each component.
using Value = std::vector<Bits>;

constexpr Bits wide(unsigned long long high, unsigned long long low) { return Bits{high} << 64 | low; }

struct Example {
  Value old;
  Value operand;
  Value result;
};

enum class Law { associative, commutative, idempotent };

// A user's `result`, compiled as a plain function, is the reference for that operation.
template <class T, T (*Result)(T, T)>
void on_bytes(const Byte* old, const Byte* operand, Byte* result) {
  const T next = Result(*reinterpret_cast<const T*>(old), *reinterpret_cast<const T*>(operand));
  std::memcpy(result, &next, sizeof(T));
}

struct UserOperation {
  void (*apply)(const Byte* old, const Byte* operand, Byte* result);
  std::vector<Law> laws;
  std::optional<Value> identity;
  std::vector<Example> examples;
};

struct Row {
  const char* name;
  Operation operation;
  const UserOperation* user = nullptr;
};

enum class Shape { plain, complex };
enum class Subnormals { keep, flush };

struct Type {
  std::string name;
  Shape shape;
  std::vector<Scalar> components;
  Subnormals subnormals;
  std::vector<Row> rows;  // in the order of the type's table of cells
};

// Each of these reports to Catch2.
void check_on_host(const Type& type, const Cells* table);
void check_on_device(const Type& type);
void check_user_operations(const Type& type);

}  // namespace atomsmith_test
