#include "subject.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace atomsmith_test {

Subject::Subject(const Type& type, const Row& row, const Cells& cells)
    : type_(&type), row_(&row), cells_(cells), offsets_{0} {
  for (const Scalar& scalar : type.components) offsets_.push_back(offsets_.back() + scalar.size);
}

void Subject::append_value(Bytes& values, const Value& value) const {
  append(values, [&](Scalar /*scalar*/, std::size_t i) { return value[i]; });
}

bool Subject::is_atomic_as_a_whole() const {
  if (operation() == Operation::mul || operation() == Operation::div) return type_->shape == Shape::complex;
  return operation() == Operation::compare_exchange || operation() == Operation::user_defined;
}

bool Subject::obeys(Law law) const {
  const UserOperation* user = row_->user;
  return user != nullptr && std::find(user->laws.begin(), user->laws.end(), law) != user->laws.end();
}

bool Subject::succeeds(const Byte* old, const Byte* expected) const {
  return operation() != Operation::compare_exchange || std::memcmp(old, expected, size()) == 0;
}

void Subject::apply(const Byte* old, const Byte* operand, Byte* result) const {
  if (const UserOperation* user = row_->user) {
    user->apply(old, operand, result);
  } else if (is_atomic_as_a_whole() && operation() != Operation::compare_exchange) {
    const auto parts = [&](const Byte* z) { return model::Complex{component(z, 0), component(z, 1)}; };
    const auto [real, imaginary] =
        model::apply(operation(), type_->components[0], parts(old), parts(operand));
    set_component(result, 0, real);
    set_component(result, 1, imaginary);
  } else {
    const unsigned step = adds() ? cells_.pointee_size : 1;
    for (std::size_t i = 0; i < component_count(); ++i) {
      const Scalar scalar = type_->components[i];
      set_component(result, i,
                    model::apply(operation(), scalar, component(old, i), component(operand, i) * step));
    }
  }
}

bool Subject::keeps_nan_payloads() const {
  constexpr std::array on_bits = {
      Operation::load,    Operation::store,  Operation::exchange, Operation::compare_exchange,
      Operation::bit_and, Operation::bit_or, Operation::bit_xor};
  return std::find(on_bits.begin(), on_bits.end(), operation()) != on_bits.end();
}

void Subject::normalize(Byte* value) const {
  for (std::size_t i = 0; i < component_count(); ++i) {
    const Scalar scalar = type_->components[i];
    if (scalar.is_nan(component(value, i)) && !keeps_nan_payloads())
      set_component(value, i, scalar.quiet_nan());
  }
}

bool Subject::allows(Form form, const Byte* old, const Byte* operand, const Byte* result,
                     const Byte* stored) const {
  const bool may_skip_zero = adds() && is_store_form(form) && order_of(form) == Order::relaxed;
  const bool may_flush = adds() && type_->subnormals == Subnormals::flush;
  for (std::size_t i = 0; i < component_count(); ++i) {
    const Scalar scalar = type_->components[i];
    const Bits found = component(stored, i);
    if (found == component(result, i)) continue;
    if (!scalar.is_float() || keeps_nan_payloads()) return false;
    if (scalar.is_nan(found) && scalar.is_nan(component(result, i))) continue;

    const Bits before = component(old, i);
    const Bits value = component(operand, i);
    if (may_skip_zero && scalar.magnitude(value) == 0 && found == before) continue;
    if (may_flush && scalar.size == 4 && found == model::apply_flushing(operation(), scalar, before, value))
      continue;
    return false;
  }
  return true;
}

std::string Subject::describe(const Byte* value) const {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << '(';
  for (std::size_t i = 0; i < component_count(); ++i) {
    text << (i == 0 ? "0x" : ", 0x");
    for (unsigned end = offsets_[i + 1]; end > offsets_[i]; --end) text << std::setw(2) << +value[end - 1];
  }
  text << ')';
  return text.str();
}

std::string Subject::describe(Form form) const {
  constexpr std::array scopes = {"thread", "block", "cluster", "device", "system"};
  constexpr std::array orders = {"relaxed", "acquire", "release", "acq_rel", "seq_cst"};
  return type_->name + (is_store_form(form) ? " store_" : " ") + row_->name + '<' +
         scopes.at(static_cast<std::size_t>(scope_of(form))) + ", " +
         orders.at(static_cast<std::size_t>(order_of(form))) + '>';
}

}  // namespace atomsmith_test
