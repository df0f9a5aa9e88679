// The command line: chooses rows, runs them and reports.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <regex>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "json.hpp"
#include "measure.hpp"
#include "row.hpp"
#include "table.hpp"

namespace bench {
namespace {

constexpr const char* usage = R"(usage: atomsmith_bench [options]
  --rows REGEX      run the rows whose "group name" contains a match
  --patterns REGEX  run the patterns whose name contains a match
  --json FILE       also write every rate and ratio to FILE
  --budget-ms N     stop repeating a contender on a pattern after N ms (default 30)
  --list            name the chosen rows, and run nothing
Exit status: 0, or 1 after a wrong result or a failed run, or 2 for bad options.
)";

struct Options {
  std::regex rows{""};
  std::regex patterns{""};
  std::string json;
  double budget_seconds = 0.03;
  bool list = false;
  bool help = false;
};

double parse_budget(const std::string& text) {
  char* end = nullptr;
  const double milliseconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && milliseconds > 0) return milliseconds / 1e3;
  throw std::invalid_argument("--budget-ms needs a positive number, not '" + text + "'");
}

Options parse_options(const std::vector<std::string>& arguments) {
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& option = arguments[i];
    const auto value = [&] {
      if (++i == arguments.size()) throw std::invalid_argument(option + " needs a value");
      return arguments[i];
    };
    if (option == "--rows") {
      options.rows = value();
    } else if (option == "--patterns") {
      options.patterns = value();
    } else if (option == "--json") {
      options.json = value();
    } else if (option == "--budget-ms") {
      options.budget_seconds = parse_budget(value());
    } else if (option == "--list") {
      options.list = true;
    } else if (option == "--help") {
      options.help = true;
    } else {
      throw std::invalid_argument("unknown option '" + option + "'; try --help");
    }
  }
  return options;
}

std::string title(const Row& row) { return row.group + " " + row.name; }

std::vector<Row> choose_rows(const Options& options) {
  std::vector<Row> chosen;
  for (Row& row : collect_rows()) {
    std::erase_if(row.patterns, [&](const auto& name) { return !std::regex_search(name, options.patterns); });
    if (!row.patterns.empty() && std::regex_search(title(row), options.rows))
      chosen.push_back(std::move(row));
  }
  if (chosen.empty()) throw std::invalid_argument("no row and pattern match; try --list");
  return chosen;
}

RowResult run_row(const Row& row, double budget_seconds) {
  RowResult result{row.group, row.name, {}};
  for (const std::string& pattern : row.patterns) {
    result.measurements.push_back(measure(pattern, row.prepare(pattern), budget_seconds));
  }
  return result;
}

struct Outcome {
  std::vector<RowResult> results;
  std::set<std::string> skips;
  std::string failure;
};

// Stops at the first failure, since a CUDA error spoils every later call, but keeps the rows before it.
Outcome run_rows(const std::vector<Row>& rows, double budget_seconds) {
  Outcome outcome;
  const auto start = std::chrono::steady_clock::now();
  std::cout << "Billions of updates a second. `!` marks a result that differs from the reference.\n";
  for (std::size_t i = 0; i < rows.size() && outcome.failure.empty(); ++i) {
    const auto elapsed = (std::chrono::steady_clock::now() - start) / std::chrono::seconds(1);
    std::cout << '[' << i + 1 << '/' << rows.size() << ", " << elapsed << " s] " << title(rows[i]) << '\n'
              << std::flush;
    try {
      outcome.results.push_back(run_row(rows[i], budget_seconds));
      print_rates(std::cout, outcome.results.back());
    } catch (const Unavailable& reason) {
      outcome.skips.insert(reason.what());
    } catch (const std::exception& error) {
      outcome.failure = title(rows[i]) + ": " + error.what();
    }
  }
  return outcome;
}

int run(const Options& options) {
  if (options.help) {
    std::cout << usage;
    return 0;
  }
  const std::vector<Row> rows = choose_rows(options);
  if (options.list) {
    for (const Row& row : rows) std::cout << title(row) << '\n';
    return 0;
  }
  // Appending finds a bad path before the run, and leaves earlier results whole until there are new ones.
  if (!options.json.empty() && !std::ofstream(options.json, std::ios::app)) {
    throw std::invalid_argument("cannot write " + options.json);
  }

  Outcome outcome = run_rows(rows, options.budget_seconds);
  if (!options.json.empty() && !outcome.results.empty()) {
    std::ofstream file(options.json);
    write_json(file, outcome.results);
    if (!file.flush()) outcome.failure = "cannot write " + options.json;
  }
  print_ratios(std::cout, outcome.results);
  for (const std::string& reason : outcome.skips) std::cout << "Rows were skipped: " << reason << '\n';
  const auto wrong = std::ranges::count(outcome.results, false, is_correct);
  if (wrong > 0) std::cout << "FAILED: rows with a wrong result: " << wrong << '\n';
  if (!outcome.failure.empty()) std::cout << "FAILED: " << outcome.failure << '\n';
  return wrong == 0 && outcome.failure.empty() ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run(bench::parse_options({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::cerr << "atomsmith_bench: " << error.what() << '\n';
    return 2;
  }
}
