// Runs a trial's contenders side by side, and reduces their times to rates and ratios.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "row.hpp"

namespace bench {

struct Rate {
  std::string name;
  Role role;
  bool correct;
  double billions_per_second;  // Of updates, in the median run.
  double spread;               // The interquartile range of the times over their median.
  std::size_t samples;
};

struct Measurement {
  std::string pattern;
  std::uint64_t updates;
  std::uint64_t slots;
  std::vector<Rate> rates;
  std::string best_peer;
  double ratio;  // Our rate over the best peer's.
  bool correct;  // False if any contender but an inexact peer failed its check.
};

struct RowResult {
  std::string group;
  std::string name;
  std::vector<Measurement> measurements;
};

// A contender stops repeating once its timed runs have taken `budget_seconds`.
Measurement measure(const std::string& pattern, const Trial& trial, double budget_seconds);

// NaN when there are no values.
double geometric_mean(const std::vector<double>& values);

// Over the patterns other than `one`.
double mean_ratio(const RowResult& row);

// Over all patterns.
double worst_ratio(const RowResult& row);

bool is_correct(const RowResult& row);

}  // namespace bench
