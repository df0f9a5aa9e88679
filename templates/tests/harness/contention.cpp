// Many threads on four neighbouring objects. The old values that they get back must form one valid sequence.
#include <algorithm>
#include <array>

#include "samples.hpp"
#include "script.hpp"

namespace atomsmith_test {
namespace {

constexpr unsigned object_count = 4;
constexpr unsigned call_count = 512;
constexpr unsigned calls_per_object = call_count / object_count;
constexpr unsigned warp_size = 32;

// Operands that keep changing an object, so that a lost update shows.
class Workload {
 public:
  explicit Workload(const Subject& subject) : subject_(&subject) {}

  Bits initial(Scalar type, unsigned object) {
    if (is_tiny(type, object)) return 1;
    switch (effect_on(type)) {
      case Operation::compare_exchange:
        return operand(type, object, 0);
      case Operation::mul:
        return random_.ordinary(type) | 1;
      case Operation::div:
        return type.is_float() ? random_.ordinary(type) : type.sign() - 1;
      case Operation::min:
        return ramp(type, call_count);
      case Operation::max:
        return ramp(type, 0);
      case Operation::bit_and:
        return type.all_ones();
      case Operation::bit_or:
        return 0;
      default:
        return random_.ordinary(type);
    }
  }

  Bits operand(Scalar type, unsigned object, unsigned call) {
    if (is_tiny(type, object)) return 1 + random_.below(7);
    // Often enough to touch about every bit of an object once.
    const bool now = random_.below(calls_per_object) < type.width();
    const Bits one_bit = now ? Bits{1} << random_.below(type.width()) : 0;
    switch (effect_on(type)) {
      case Operation::compare_exchange:
        return call % 2 == 0 ? type.all_ones() : 0;
      case Operation::mul:
        return type.is_float() ? near_one(type) : random_.any(type) | 1;
      case Operation::div:
        if (type.is_float()) return near_one(type);
        return now && call % 2 == 0 ? 2 : 1;
      case Operation::min:
        return ramp(type, call_count - 1 - call);
      case Operation::max:
        return ramp(type, call + 1);
      case Operation::bit_and:
        return type.all_ones() ^ one_bit;
      case Operation::bit_or:
        return one_bit;
      default:
        return random_.ordinary(type);
    }
  }

  // Whether every order of different operands ends at the same bits.
  bool ignores_order() const {
    const Scalar type = subject_->type().components[0];
    switch (effect_on(type)) {
      case Operation::add:
      case Operation::sub:
      case Operation::mul:
      case Operation::div:
        return !type.is_float();
      case Operation::inc:
      case Operation::dec:
        return false;
      case Operation::user_defined:
        return subject_->obeys(Law::associative) && subject_->obeys(Law::commutative) &&
               subject_->obeys(Law::idempotent);
      default:
        return true;
    }
  }

 private:
  // One name for the operations that do the same to these operands.
  Operation effect_on(Scalar type) const {
    const bool boolean = type.kind == Kind::boolean;
    switch (subject_->operation()) {
      case Operation::add:
        return boolean ? Operation::bit_or : Operation::add;
      case Operation::mul:
        return boolean ? Operation::bit_and : Operation::mul;
      case Operation::min:
      case Operation::fminimum:
      case Operation::fminimum_num:
        return boolean ? Operation::bit_and : Operation::min;
      case Operation::max:
      case Operation::fmaximum:
      case Operation::fmaximum_num:
        return boolean ? Operation::bit_or : Operation::max;
      default:
        return subject_->operation();
    }
  }

  // One object sums subnormals, which take a path of their own.
  bool is_tiny(Scalar type, unsigned object) const {
    return object == 0 && type.is_float() && subject_->adds() &&
           subject_->type().subnormals == Subnormals::keep;
  }

  Bits near_one(Scalar type) { return model::from_double(type, 1 + ((random_.below(64) - 31.5) / 600)); }

  // Rises with `step` through most of the type's range, and through zero.
  static Bits ramp(Scalar type, unsigned step) {
    if (type.is_float()) return model::from_double(type, step - (call_count / 2.0));
    const Bits height = type.size == 1 ? step * 255 / call_count : type.all_ones() / call_count * step;
    return type.kind == Kind::signed_integer ? height ^ type.sign() : height;
  }

  const Subject* subject_;
  Random random_;
};

struct Step {
  Bits from;
  Bits to;
};

// Whether the steps can be put in an order that leads from `first` to `last`: an Euler path.
bool is_one_sequence(Bits first, std::vector<Step> steps, Bits last) {
  steps.push_back({last, first});
  std::sort(steps.begin(), steps.end(), [](const Step& a, const Step& b) { return a.from < b.from; });
  std::vector<std::size_t> taken(steps.size());  // of the steps from each value, at the first of them
  std::vector<Bits> path = {first};
  std::size_t walked = 0;
  // Hierholzer's walk. Each excursion must come to a stop where it started.
  while (!path.empty()) {
    const Bits start = path.back();
    path.pop_back();
    Bits at = start;
    while (true) {
      const auto group = static_cast<std::size_t>(
          std::partition_point(steps.begin(), steps.end(), [&](const Step& s) { return s.from < at; }) -
          steps.begin());
      const std::size_t next = group < steps.size() ? group + taken[group] : group;
      if (next >= steps.size() || steps[next].from != at) break;
      ++taken[group];
      ++walked;
      at = steps[next].to;
      path.push_back(at);
    }
    if (at != start) return false;
  }
  return walked == steps.size();
}

class ContentionCheck {
 public:
  // With one operand for each object, the final value is known whatever the operation.
  ContentionCheck(const Subject& subject, bool one_operand_each) : subject_(&subject) {
    const unsigned size = subject.size();
    Workload workload(subject);
    Bytes initial;
    Bytes fixed_operands;
    script_.contended = true;
    script_.allocate(1, (2 * largest_alignment) + (object_count * size));
    for (unsigned object = 0; object < object_count; ++object) {
      subject.append(initial, [&](Scalar type, std::size_t) { return workload.initial(type, object); });
      subject.append(fixed_operands,
                     [&](Scalar type, std::size_t) { return workload.operand(type, object, 0); });
    }
    std::copy(initial.begin(), initial.end(), &script_.memory[offset_of(0)]);

    Random random;
    for (unsigned call = 0; call < call_count; ++call) {
      // In every other warp, all lanes share an object. In the rest they are spread over the neighbours.
      const unsigned warp = call / warp_size;
      const unsigned object = warp % 2 == 0 ? warp / 2 % object_count : random.below(object_count);
      calls_on_[object].push_back(call);
      script_.offsets.push_back(offset_of(object));
      const bool guesses = subject.operation() == Operation::compare_exchange;
      for (Bytes* values : {&script_.operands, &script_.expected}) {
        const unsigned turn = guesses ? random.below(2) : call;
        subject.append(*values, [&](Scalar type, std::size_t i) {
          return one_operand_each ? subject.component(&fixed_operands[object * size], i)
                                  : workload.operand(type, object, turn);
        });
      }
    }

    in_call_order_ = script_.memory;
    for (unsigned call = 0; call < call_count; ++call) {
      Byte* object = &in_call_order_[script_.offsets[call]];
      subject.apply(object, operand_of(call), object);
      subject.normalize(object);
    }
  }

  void run(bool store_forms, const std::vector<Place>& places, Failures& failures) const {
    Forms within_block = 0;
    Forms across_blocks = 0;
    for (Form form = store_forms ? 1 : 0; form < form_count; form += 2) {
      if (scope_of(form) == Scope::thread) continue;
      (scope_of(form) < Scope::device ? within_block : across_blocks) |= Forms{1} << form;
    }
    const Judge judge = [this](const Outcome& outcome) { return fault_in(outcome); };
    for (const Place& place : places) {
      if (place.blocks > 1) perform(*subject_, script_, across_blocks, place, place.blocks, judge, failures);
      perform(*subject_, script_, place.blocks > 1 ? within_block : within_block | across_blocks, place, 1,
              judge, failures);
    }
  }

 private:
  unsigned offset_of(unsigned object) const { return largest_alignment + (object * subject_->size()); }
  const Byte* operand_of(unsigned call) const {
    return &script_.operands[std::size_t{call} * subject_->size()];
  }

  std::string fault_in(const Outcome& outcome) const {
    const Subject& subject = *subject_;
    for (unsigned object = 0; object < object_count; ++object) {
      Byte* last = outcome.memory + offset_of(object);
      const Byte* in_order = &in_call_order_[offset_of(object)];
      subject.normalize(last);
      std::string fault;
      if (subject.returns_old(outcome.form)) {
        fault = fault_in_sequence(outcome, object);
      } else if (subject.operation() == Operation::store) {
        if (!was_stored(object, last)) fault = "which no call stored";
      } else if (std::memcmp(last, in_order, subject.size()) != 0) {
        fault = "not " + subject.describe(in_order);
      }
      if (!fault.empty()) {
        return "object " + std::to_string(object) + " ended as " + subject.describe(last) + ", " + fault;
      }
      std::memcpy(last, &script_.memory[offset_of(object)], subject.size());
    }
    return changed_guard(script_.memory, outcome.memory);
  }

  bool was_stored(unsigned object, const Byte* last) const {
    for (std::size_t i = 0; i < subject_->component_count(); ++i) {
      const auto stored_it = [&](unsigned call) {
        return subject_->component(operand_of(call), i) == subject_->component(last, i);
      };
      if (std::none_of(calls_on_[object].begin(), calls_on_[object].end(), stored_it)) return false;
    }
    return true;
  }

  std::string fault_in_sequence(const Outcome& outcome, unsigned object) const {
    const Subject& subject = *subject_;
    const unsigned size = subject.size();
    const bool whole = subject.is_atomic_as_a_whole();
    const auto part_of = [&](const Byte* value, std::size_t i) {
      return whole ? read_bits(value, size) : subject.component(value, i);
    };

    std::vector<std::vector<Step>> steps(whole ? 1 : subject.component_count());
    Bytes from(size);
    Bytes to(size);
    for (const unsigned call : calls_on_[object]) {
      std::memcpy(from.data(), outcome.olds + (std::size_t{call} * size), size);
      const bool succeeds = subject.succeeds(from.data(), &script_.expected[std::size_t{call} * size]);
      if (succeeds != (outcome.succeeded[call] == 1)) return "after a call that was wrong about its success";
      subject.normalize(from.data());
      subject.apply(from.data(), operand_of(call), to.data());
      subject.normalize(to.data());
      for (std::size_t i = 0; i < steps.size(); ++i) {
        steps[i].push_back({part_of(from.data(), i), part_of(succeeds ? to.data() : from.data(), i)});
      }
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Bits first = part_of(&script_.memory[offset_of(object)], i);
      if (!is_one_sequence(first, std::move(steps[i]), part_of(outcome.memory + offset_of(object), i))) {
        return "and the old values form no sequence";
      }
    }
    return {};
  }

  const Subject* subject_;
  Script script_;
  std::array<std::vector<unsigned>, object_count> calls_on_;
  Bytes in_call_order_;
};

}  // namespace

void check_contention(const Subject& subject, const std::vector<Place>& places, Failures& failures) {
  ContentionCheck(subject, false).run(false, places, failures);
  ContentionCheck(subject, !Workload(subject).ignores_order()).run(true, places, failures);
}

}  // namespace atomsmith_test
