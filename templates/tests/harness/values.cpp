// Uncontended calls: the stored and returned bits against the model, with guard bytes round every object.
#include <algorithm>

#include "samples.hpp"
#include "script.hpp"

namespace atomsmith_test {
namespace {

constexpr unsigned word_bytes = 4;
constexpr unsigned most_calls_per_tile = 128;
constexpr unsigned most_tile_bytes = 32768;
constexpr int random_cases = 64;

#ifdef ATOMSMITH_TEST_SAMPLE
constexpr unsigned sweep_step = 61;
#else
constexpr unsigned sweep_step = 1;
#endif

struct Cases {
  Bytes olds;
  Bytes operands;
};

// Every component meets every pair of its edge values, out of step with its neighbours.
Cases edge_cases(const Subject& subject) {
  std::vector<std::vector<Bits>> edges;
  std::size_t most = 0;
  for (const Scalar& scalar : subject.type().components) {
    edges.push_back(edge_values(scalar));
    most = std::max(most, edges.back().size());
  }
  Cases cases;
  const auto append_edge = [&](Bytes& values, std::size_t first, std::size_t step) {
    subject.append(values,
                   [&](Scalar, std::size_t i) { return edges[i][(first + (i * step)) % edges[i].size()]; });
  };
  for (std::size_t pair = 0; pair < most * most; ++pair) {
    append_edge(cases.olds, pair / most, 3);
    append_edge(cases.operands, pair % most, 1);
  }

  Random random;
  for (int i = 0; i < random_cases; ++i) {
    for (Bytes* values : {&cases.olds, &cases.operands}) {
      subject.append(*values, [&](Scalar type, std::size_t) {
        return i % 2 == 0 ? random.any(type) : random.ordinary(type);
      });
    }
  }
  if (const UserOperation* user = subject.row().user) {
    for (const Example& example : user->examples) {
      subject.append_value(cases.olds, example.old);
      subject.append_value(cases.operands, example.operand);
    }
  }
  return cases;
}

// Every pair of values for 8-bit components, and every stored value against the edges for a 16-bit scalar.
Cases sweep_cases(const Subject& subject) {
  const auto& components = subject.type().components;
  Cases cases;
  if (std::all_of(components.begin(), components.end(), [](Scalar type) { return type.width() == 8; })) {
    for (unsigned pair = 0; pair < 0x10000; pair += sweep_step) {
      subject.append(cases.olds, [&](Scalar, std::size_t i) { return ((pair >> 8) + (85 * i)) & 0xff; });
      subject.append(cases.operands, [&](Scalar, std::size_t i) { return (pair + (37 * i)) & 0xff; });
    }
  } else if (components.size() == 1 && components[0].width() == 16) {
    for (const Bits operand : edge_values(components[0])) {
      for (unsigned old = 0; old < 0x10000; old += sweep_step) {
        subject.append(cases.olds, [&](Scalar, std::size_t) { return old; });
        subject.append(cases.operands, [&](Scalar, std::size_t) { return operand; });
      }
    }
  }
  return cases;
}

// The first plain form and the first store_ form, at device scope where there is one.
Forms sweep_forms(Forms compiled) {
  Forms chosen = 0;
  for (const int store : {0, 1}) {
    for (int step = 0; step < form_count; step += 2) {
      const Form form = (form_of(Scope::device, Order::relaxed) + store + step) % form_count;
      if ((compiled >> form & 1) == 0) continue;
      chosen |= Forms{1} << form;
      break;
    }
  }
  return chosen;
}

class ValueCheck {
 public:
  // Each case is made at `positions` objects in a row.
  ValueCheck(const Subject& subject, const Cases& cases, unsigned positions) : subject_(&subject) {
    const unsigned size = subject.size();
    const unsigned alignment = subject.alignment();
    // An odd number of alignments apart, objects visit every position of every wider word.
    const unsigned stride = (((size / alignment) + 1) | 1) * alignment;
    const unsigned per_tile = std::clamp(most_tile_bytes / stride, 1U, most_calls_per_tile);
    for (unsigned i = 0; i < per_tile; ++i) script_.offsets.push_back(alignment + (i * stride));

    const unsigned variants = subject.operation() == Operation::compare_exchange ? 2 : 1;
    const std::size_t case_count = cases.olds.size() / size;
    const std::size_t tiles = ((case_count * positions * variants) + per_tile - 1) / per_tile;
    calls_ = tiles * per_tile;
    script_.allocate(tiles, alignment + (per_tile * stride));
    for (Bytes* values : {&olds_, &script_.operands, &script_.expected}) values->resize(calls_ * size);
    wanted_ = script_.memory;
    for (std::size_t call = 0; call < calls_; ++call) {
      const std::size_t at = call / positions / variants % case_count * size;
      set_up(call, &cases.olds[at], &cases.operands[at], call / positions % variants == 1);
    }
  }

  void run(Forms forms, const std::vector<Place>& places, Failures& failures) const {
    for (const Place& place : places) {
      perform(
          *subject_, script_, forms, place, 1, [this](const Outcome& outcome) { return judge(outcome); },
          failures);
    }
  }

 private:
  void set_up(std::size_t call, const Byte* old, const Byte* operand, bool expects_other_bits) {
    const Subject& subject = *subject_;
    const unsigned size = subject.size();
    const std::size_t object = script_.object_of(call);
    Byte* expected = &script_.expected[call * size];
    std::memcpy(&olds_[call * size], old, size);
    std::memcpy(&script_.memory[object], old, size);
    std::memcpy(&script_.operands[call * size], operand, size);

    // Other operations overwrite `expected` with the old value, so it must start as something else.
    std::memcpy(expected, subject.operation() == Operation::compare_exchange ? old : operand, size);
    if (expects_other_bits) {
      const std::size_t differing = call / 8 % subject.component_count();
      subject.set_component(expected, differing, subject.component(operand, differing));
    }
    std::memcpy(&wanted_[object], old, size);
    succeeds_.push_back(subject.succeeds(old, expected) ? 1 : 0);
    if (succeeds_.back() == 1) subject.apply(old, operand, &wanted_[object]);
  }

  std::string judge(const Outcome& outcome) const {
    const Subject& subject = *subject_;
    const unsigned size = subject.size();
    const bool returns = subject.returns_old(outcome.form);
    if (std::memcmp(outcome.memory, wanted_.data(), wanted_.size()) == 0 &&
        std::memcmp(outcome.succeeded, succeeds_.data(), calls_) == 0 &&
        (!returns || std::memcmp(outcome.olds, olds_.data(), olds_.size()) == 0)) {
      return {};
    }
    for (std::size_t call = 0; call < calls_; ++call) {
      const std::size_t object = script_.object_of(call);
      const Byte* old = &olds_[call * size];
      const Byte* operand = &script_.operands[call * size];
      const Byte* returned = outcome.olds + (call * size);
      Byte* stored = outcome.memory + object;
      std::string fault;
      if (outcome.succeeded[call] != succeeds_[call]) {
        fault = "was wrong about success, expecting " + subject.describe(&script_.expected[call * size]);
      } else if (returns && std::memcmp(returned, old, size) != 0) {
        fault = "returned " + subject.describe(returned);
      } else if (std::memcmp(stored, &wanted_[object], size) == 0) {
        continue;
      } else if (!subject.allows(outcome.form, old, operand, &wanted_[object], stored)) {
        fault = "stored " + subject.describe(stored) + ", not " + subject.describe(&wanted_[object]);
      }
      if (!fault.empty()) {
        return "old " + subject.describe(old) + " at byte " + std::to_string(object) + " with operand " +
               subject.describe(operand) + " " + fault;
      }
      std::memcpy(stored, &wanted_[object], size);
    }
    return changed_guard(wanted_, outcome.memory);
  }

  const Subject* subject_;
  std::size_t calls_ = 0;
  Script script_;
  Bytes olds_;
  Bytes succeeds_;
  Bytes wanted_;
};

}  // namespace

void check_values(const Subject& subject, const std::vector<Place>& places, Failures& failures) {
  const unsigned positions = std::max(word_bytes / subject.alignment(), 1U);
  ValueCheck(subject, edge_cases(subject), positions).run(subject.cells().forms, places, failures);

  const Cases sweep = sweep_cases(subject);
  if (!sweep.olds.empty())
    ValueCheck(subject, sweep, 1).run(sweep_forms(subject.cells().forms), places, failures);
}

}  // namespace atomsmith_test
