#include "measure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::size_t usual_samples = 7;
// The timer's jitter is a visible part of a short run, and more of them cost little.
constexpr std::size_t short_run_samples = 15;
constexpr double short_run_seconds = 250e-6;

struct Samples {
  std::vector<double> seconds;
  bool correct = false;
};

Samples warm_up(const Contender& contender, double budget_seconds) {
  Samples samples;
  const double first = contender.run();
  samples.correct = contender.check();
  // A run this long owes nothing to cold caches, and is too dear to throw away.
  if (first >= budget_seconds) samples.seconds.push_back(first);
  return samples;
}

bool wants_more(const std::vector<double>& seconds, double budget_seconds) {
  if (seconds.empty()) return true;
  const std::size_t wanted = seconds.front() < short_run_seconds ? short_run_samples : usual_samples;
  return seconds.size() < wanted && std::accumulate(seconds.begin(), seconds.end(), 0.0) < budget_seconds;
}

Rate summarise(const Contender& contender, Samples samples, std::uint64_t updates) {
  std::vector<double>& seconds = samples.seconds;
  std::sort(seconds.begin(), seconds.end());
  const std::size_t count = seconds.size();
  const double median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2;
  const double spread = (seconds[count - 1 - count / 4] - seconds[count / 4]) / median;
  const double rate = static_cast<double>(updates) / median / 1e9;
  return {contender.name, contender.role, samples.correct, rate, spread, count};
}

void compare_with_best_peer(Measurement& measurement) {
  double ours = 0;
  double best = 0;
  for (const Rate& rate : measurement.rates) {
    if (!rate.correct && rate.role != Role::inexact_peer) measurement.correct = false;
    if (rate.role == Role::ours) {
      ours = rate.billions_per_second;
    } else if (rate.billions_per_second > best) {
      best = rate.billions_per_second;
      measurement.best_peer = rate.name;
    }
  }
  if (ours == 0 || best == 0) throw std::logic_error("a trial needs updates, our contender and a peer");
  measurement.ratio = ours / best;
}

}  // namespace

Measurement measure(const std::string& pattern, const Trial& trial, double budget_seconds) {
  const std::size_t count = trial.contenders.size();
  std::vector<Samples> samples;
  samples.reserve(count);
  for (const Contender& contender : trial.contenders) samples.push_back(warm_up(contender, budget_seconds));

  // Contenders take turns, so that a drifting clock rate touches them all alike.
  for (std::size_t round = 0; round < short_run_samples; ++round) {
    for (std::size_t turn = 0; turn < count; ++turn) {
      const std::size_t next = (round + turn) % count;
      std::vector<double>& seconds = samples[next].seconds;
      if (wants_more(seconds, budget_seconds)) seconds.push_back(trial.contenders[next].run());
    }
  }

  Measurement measurement{pattern, trial.updates, trial.slots, {}, {}, 0, true};
  for (std::size_t i = 0; i < count; ++i) {
    measurement.rates.push_back(summarise(trial.contenders[i], samples[i], trial.updates));
  }
  compare_with_best_peer(measurement);
  return measurement;
}

double geometric_mean(const std::vector<double>& values) {
  if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

double mean_ratio(const RowResult& row) {
  std::vector<double> ratios;
  for (const Measurement& measurement : row.measurements) {
    if (measurement.pattern != "one") ratios.push_back(measurement.ratio);
  }
  return geometric_mean(ratios);
}

double worst_ratio(const RowResult& row) {
  double worst = std::numeric_limits<double>::infinity();
  for (const Measurement& measurement : row.measurements) worst = std::min(worst, measurement.ratio);
  return worst;
}

bool is_correct(const RowResult& row) {
  return std::all_of(row.measurements.begin(), row.measurements.end(),
                     [](const Measurement& measurement) { return measurement.correct; });
}

}  // namespace bench
