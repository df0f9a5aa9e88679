#include "json.hpp"

#include <iomanip>

namespace bench {
namespace {

template <class Items, class Write>
void write_joined(std::ostream& out, const Items& items, const char* separator, Write write) {
  const char* before = "";
  for (const auto& item : items) {
    out << before;
    write(out, item);
    before = separator;
  }
}

void write_rate(std::ostream& out, const Rate& rate) {
  out << R"({"name": )" << std::quoted(rate.name) << R"(, "ours": )" << (rate.role == Role::ours)
      << R"(, "correct": )" << rate.correct << R"(, "rate": )" << rate.billions_per_second
      << R"(, "spread": )" << rate.spread << R"(, "samples": )" << rate.samples << '}';
}

void write_measurement(std::ostream& out, const Measurement& cell) {
  out << R"(  {"pattern": )" << std::quoted(cell.pattern) << R"(, "updates": )" << cell.updates
      << R"(, "slots": )" << cell.slots << R"(, "ratio": )" << cell.ratio << R"(, "best_peer": )"
      << std::quoted(cell.best_peer) << R"(, "correct": )" << cell.correct << R"(, "contenders": [)";
  write_joined(out, cell.rates, ", ", write_rate);
  out << "]}";
}

void write_row(std::ostream& out, const RowResult& row) {
  out << R"( {"group": )" << std::quoted(row.group) << R"(, "name": )" << std::quoted(row.name)
      << ", \"measurements\": [\n";
  write_joined(out, row.measurements, ",\n", write_measurement);
  out << "]}";
}

}  // namespace

void write_json(std::ostream& out, const std::vector<RowResult>& rows) {
  out << std::boolalpha << std::setprecision(4) << R"({"facts": {)";
  write_joined(out, facts(), ", ", [](std::ostream& stream, const auto& fact) {
    stream << std::quoted(fact.first) << ": " << std::quoted(fact.second);
  });
  out << "},\n\"rows\": [\n";
  write_joined(out, rows, ",\n", write_row);
  out << "\n]}\n";
}

}  // namespace bench
