#include "script.hpp"

#include <algorithm>
#include <array>

namespace atomsmith_test {
namespace {

Bytes repeated(const Bytes& bytes, unsigned times) {
  Bytes copies(bytes.size() * times);
  for (unsigned i = 0; i < times; ++i) std::memcpy(&copies[i * bytes.size()], bytes.data(), bytes.size());
  return copies;
}

}  // namespace

void Script::allocate(std::size_t tiles, unsigned least_tile_bytes) {
  // Neighbouring bytes spell -0 and NaNs, which a careless packed float add would change, and 0x00 and 0xff,
  // which pass a borrow or a carry on. An odd count puts each beside every position.
  constexpr std::array<Byte, 11> guards = {0x00, 0x80, 0x01, 0x7e, 0xff, 0xff, 0xa5, 0x00, 0x00, 0xc1, 0x7f};
  tile_bytes = (least_tile_bytes + largest_alignment - 1) / largest_alignment * largest_alignment;
  memory.resize(tiles * tile_bytes);
  for (std::size_t i = 0; i < memory.size(); ++i) memory[i] = guards[i % guards.size()];
}

void perform(const Subject& subject, const Script& script, Forms forms, const Place& place, unsigned blocks,
             const Judge& judge, Failures& failures) {
  Batch batch{};
  std::vector<Form> run_forms;
  for (int i = 0; i < count(subject.cells().forms); ++i) {
    const Form form = nth(subject.cells().forms, i);
    if ((forms >> form & 1) == 0) continue;
    run_forms.push_back(form);
    batch.cells[batch.runs++] = subject.cells().cells[i];
  }
  if (batch.runs == 0) return;

  const std::size_t calls = script.operands.size() / subject.size();
  Bytes memory = repeated(script.memory, batch.runs);
  Bytes olds = repeated(script.expected, batch.runs);
  Bytes succeeded(calls * batch.runs);
  batch.tiles = static_cast<unsigned>(script.memory.size() / script.tile_bytes);
  batch.tile_bytes = script.tile_bytes;
  batch.calls_per_tile = static_cast<unsigned>(script.offsets.size());
  batch.value_bytes = subject.size();
  batch.blocks = blocks;
  batch.contended = script.contended;
  batch.offsets = script.offsets.data();
  batch.operands = script.operands.data();
  batch.memory = memory.data();
  batch.olds = olds.data();
  batch.succeeded = succeeded.data();
  place.run(batch);

  for (unsigned run = 0; run < batch.runs; ++run) {
    const std::string fault = judge({run_forms[run], batch.tile_memory(run, 0),
                                     &olds[run * script.expected.size()], &succeeded[run * calls]});
    if (fault.empty()) continue;
    failures.push_back(subject.describe(run_forms[run]) + " in " + place.name +
                       (script.contended ? ", contended: " : ": ") + fault);
  }
}

std::string changed_guard(const Bytes& wanted, const Byte* found) {
  if (std::memcmp(wanted.data(), found, wanted.size()) == 0) return {};
  const auto [want, got] = std::mismatch(wanted.begin(), wanted.end(), found);
  return "guard byte " + std::to_string(got - found) + " changed from " + std::to_string(*want) + " to " +
         std::to_string(*got);
}

Failures check_cells(const Subject& subject, const std::vector<Place>& places) {
  Failures failures;
  if (subject.cells().forms == 0) return failures;
  check_values(subject, places, failures);
  check_contention(subject, places, failures);
  return failures;
}

}  // namespace atomsmith_test
