#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <map>
#include <sstream>
#include <string>

namespace bench {
namespace {

constexpr int name_width = 32;

void print_name(std::ostream& out, const std::string& name) {
  out << std::left << std::setw(name_width) << name << std::right;
}

void print_cell(std::ostream& out, const std::string& heading, const std::string& text) {
  out << ' ' << std::setw(std::max(static_cast<int>(heading.size()), 5)) << text;
}

std::string three_figures(double value) {
  if (std::isnan(value)) return "-";
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 3);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string pattern_headings(const RowResult& row) {
  std::ostringstream text;
  for (const Measurement& cell : row.measurements) print_cell(text, cell.pattern, cell.pattern);
  return text.str();
}

struct Summary {
  std::vector<double> means;
  double worst = std::numeric_limits<double>::infinity();

  void add(double mean, double lowest) {
    if (!std::isnan(mean)) means.push_back(mean);
    worst = std::min(worst, lowest);
  }
};

void print_mean_and_worst(std::ostream& out, double mean, double worst) {
  print_cell(out, "mean", three_figures(mean));
  print_cell(out, "worst", three_figures(worst));
}

void print_summaries(std::ostream& out, const std::vector<RowResult>& rows) {
  std::map<std::string, Summary> groups;
  for (const RowResult& row : rows) groups[row.group].add(mean_ratio(row), worst_ratio(row));
  std::map<std::string, Summary> groups_and_families = groups;
  for (const auto& [name, group] : groups) {
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos) continue;
    groups_and_families[name.substr(0, slash) + "/*"].add(geometric_mean(group.means), group.worst);
  }
  out << '\n';
  print_name(out, "group");
  out << "  mean worst\n";
  for (const auto& [name, summary] : groups_and_families) {
    print_name(out, name);
    print_mean_and_worst(out, geometric_mean(summary.means), summary.worst);
    out << '\n';
  }
}

}  // namespace

void print_rates(std::ostream& out, const RowResult& row) {
  std::map<std::string, std::ostringstream> lines;
  for (const Measurement& cell : row.measurements) {
    for (const Rate& rate : cell.rates) {
      std::ostringstream text;
      text << std::setprecision(4) << rate.billions_per_second << (rate.correct ? "" : "!");
      lines[rate.name] << "  " << cell.pattern << ' ' << std::left << std::setw(9) << text.str();
    }
  }
  for (const auto& [name, line] : lines) {
    print_name(out, "  " + name);
    out << line.str() << '\n';
  }
}

void print_ratios(std::ostream& out, const std::vector<RowResult>& rows) {
  out << "\nOur rate over the best peer's. The geometric mean leaves out `one`; the worst does not.\n";
  const RowResult* previous = nullptr;
  for (const RowResult& row : rows) {
    if (previous == nullptr || previous->group != row.group ||
        pattern_headings(*previous) != pattern_headings(row)) {
      out << '\n';
      print_name(out, "[" + row.group + "]");
      out << pattern_headings(row) << "  mean worst\n";
    }
    print_name(out, row.name);
    for (const Measurement& cell : row.measurements) print_cell(out, cell.pattern, three_figures(cell.ratio));
    print_mean_and_worst(out, mean_ratio(row), worst_ratio(row));
    out << (is_correct(row) ? "\n" : " WRONG\n");
    previous = &row;
  }
  print_summaries(out, rows);
}

}  // namespace bench
