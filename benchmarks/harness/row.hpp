// What a file in rows/ gives the harness. Nothing here depends on CUDA or on what is measured.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace bench {

enum class Role : std::uint8_t {
  ours,
  peer,
  inexact_peer,  // Known to give another result on this input, so a failed check does not fail the run.
};

struct Contender {
  std::string name;
  Role role;
  std::function<double()> run;  // Resets the output, does the work, and returns the work's seconds.
  std::function<bool()> check;  // Called straight after the first run.
};

// One row on one pattern. Exactly one contender is ours, and at least one is a peer.
struct Trial {
  std::uint64_t updates;
  std::uint64_t slots;
  std::vector<Contender> contenders;
};

struct Row {
  std::string group;  // "family/group" also counts towards the mean of its family.
  std::string name;
  std::vector<std::string> patterns;  // The columns: any names. `one` is left out of means.
  std::function<Trial(const std::string& pattern)> prepare;
};

// Thrown by `prepare` when this machine cannot run the row, which is then skipped.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void add_row(Row row);

// At namespace scope in a row file: main calls `add_rows`, so no list names the files.
struct Registration {
  explicit Registration(void (*add_rows)()) noexcept;
};

// Runs every registration. The rows are sorted by group, and keep their order within one.
std::vector<Row> collect_rows();

// What the JSON says about the machine, such as facts()["gpu"].
std::map<std::string, std::string>& facts();

}  // namespace bench
