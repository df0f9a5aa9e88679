#include "row.hpp"

#include <algorithm>
#include <utility>

namespace bench {
namespace {

std::vector<void (*)()>& registrations() {
  static std::vector<void (*)()> all;
  return all;
}

std::vector<Row>& added_rows() {
  static std::vector<Row> all;
  return all;
}

}  // namespace

Registration::Registration(void (*add_rows)()) noexcept { registrations().push_back(add_rows); }

void add_row(Row row) { added_rows().push_back(std::move(row)); }

std::vector<Row> collect_rows() {
  for (auto* add_rows : registrations()) add_rows();
  std::vector<Row> rows = std::exchange(added_rows(), {});
  std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.group < b.group; });
  return rows;
}

std::map<std::string, std::string>& facts() {
  static std::map<std::string, std::string> all;
  return all;
}

}  // namespace bench
