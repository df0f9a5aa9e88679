// Rows that make one call for each update: a space, a case, our caller and its peers.
#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

#include "callers.cuh"
#include "reference.cuh"
#include "row.hpp"
#include "spaces.cuh"

namespace bench {

// Marks a peer that is known to give another result in this row.
template <class Caller>
struct Inexact : Caller {};

template <class Caller>
inline constexpr Role peer_role = Role::peer;
template <class Caller>
inline constexpr Role peer_role<Inexact<Caller>> = Role::inexact_peer;

// The trial of one case on one pattern.
template <class Space, class Case>
class CallTrial {
 public:
  using T = typename Case::Value;

  CallTrial(Pattern pattern, Sizes sizes)
      : indexer_{pattern, Space::slot_bits},
        updates_(sizes.updates(pattern)),
        checked_updates_(Case::long_sums_round ? std::min(updates_, Space::short_sum_sizes.updates(pattern))
                                               : updates_),
        all_slots_(std::size_t{Space::tables()} * indexer_.slots()),
        output_(reused<T>(Buffer::output, all_slots_)),
        expected_(expected_table<Case>(group_by_slot(indexer_, checked_updates_, Space::period))) {}

  template <Form form, class OurCaller, class... Peers>
  [[nodiscard]] Trial between() const {
    return {std::uint64_t{updates_} * Space::tables(),
            indexer_.slots(),
            {contender(OurCaller::name(), Role::ours, &Space::template launch<Case, form, OurCaller, T>),
             contender(Peers::name(), peer_role<Peers>, &Space::template launch<Case, form, Peers, T>)...}};
  }

 private:
  using Launch = void (*)(T*, Indexer, std::uint32_t);

  double run(Launch launch, std::uint32_t updates) const {
    fill(output_, all_slots_, Case::initial());
    return device_seconds([&] { launch(output_, indexer_, updates); });
  }

  bool check(Launch launch) const {
    if (checked_updates_ != updates_) run(launch, checked_updates_);
    return tables_match<Case>(output_, expected_, indexer_.slots(), Space::tables());
  }

  Contender contender(const std::string& name, Role role, Launch launch) const {
    return {name, role, [*this, launch] { return run(launch, updates_); },
            [*this, launch] { return check(launch); }};
  }

  Indexer indexer_;
  std::uint32_t updates_;
  std::uint32_t checked_updates_;
  std::size_t all_slots_;
  T* output_;
  const T* expected_;
};

// Adds rows to one group, with the same callers and sizes.
template <class Space, class OurCaller, class... Peers>
struct CallRows {
  std::string group;
  Sizes sizes = Space::sizes;
  std::vector<std::string> patterns = seven_patterns();

  template <class Case, Form form>
  void add(const std::string& name) const {
    add_row({group, name, patterns, [row_sizes = sizes](const std::string& pattern) {
               open_device();
               const CallTrial<Space, Case> trial(pattern_named(pattern), row_sizes);
               return trial.template between<form, OurCaller, Peers...>();
             }});
  }

  // The fetch_ and store_ rows of each operation on T.
  template <class T, class... Ops>
  void add_both(const std::string& type) const {
    (add_both_of<Case<T, Ops>>(type), ...);
  }

  template <class Case>
  void add_both_of(const std::string& type) const {
    add<Case, Form::fetch>(type + " fetch_" + Case::Op::name);
    add<Case, Form::store>(type + " store_" + Case::Op::name);
  }
};

}  // namespace bench
