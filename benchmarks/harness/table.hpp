// Results as text for a terminal.
#pragma once

#include <ostream>
#include <vector>

#include "measure.hpp"

namespace bench {

// Every contender's rate in one row. `!` marks a failed check.
void print_rates(std::ostream& out, const RowResult& row);

// Every row's ratios, then the mean of each group and family. `rows` is sorted by group.
void print_ratios(std::ostream& out, const std::vector<RowResult>& rows);

}  // namespace bench
