// A list of calls on guarded objects, and the places where it can run.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "subject.hpp"

namespace atomsmith_test {

using Failures = std::vector<std::string>;

struct Place {
  std::string name;
  std::function<void(const Batch&)> run;
  unsigned blocks;  // that can reach the same object
};

struct Script {
  unsigned tile_bytes = 0;
  std::vector<unsigned> offsets;  // of each call's object, the same in every tile
  Bytes memory;
  Bytes operands;
  Bytes expected;  // read by compare_exchange only
  bool contended = false;

  // Fills the tiles with guard bytes, among which the caller puts its objects.
  void allocate(std::size_t tiles, unsigned least_tile_bytes);
  std::size_t object_of(std::size_t call) const {
    return (call / offsets.size() * tile_bytes) + offsets[call % offsets.size()];
  }
};

// What one form made of a script.
struct Outcome {
  Form form;
  Byte* memory;
  const Byte* olds;
  const Byte* succeeded;
};

// Says what is wrong with an outcome, or nothing.
using Judge = std::function<std::string(const Outcome&)>;

// Runs the script through each of `forms`, as one batch.
void perform(const Subject& subject, const Script& script, Forms forms, const Place& place, unsigned blocks,
             const Judge& judge, Failures& failures);

// Says where `found` first differs from `wanted`, once the objects in it have been judged and made equal.
std::string changed_guard(const Bytes& wanted, const Byte* found);

void check_values(const Subject& subject, const std::vector<Place>& places, Failures& failures);
void check_contention(const Subject& subject, const std::vector<Place>& places, Failures& failures);
Failures check_cells(const Subject& subject, const std::vector<Place>& places);
Failures check_claims(const Subject& subject);

// The failures of each row.
std::vector<Failures> failures_on_host(const Type& type, const Cells* table);
std::vector<Failures> failures_on_device(const Type& type);

}  // namespace atomsmith_test
