// Results as the JSON that benchmarks/report reads.
#pragma once

#include <ostream>
#include <vector>

#include "measure.hpp"

namespace bench {

void write_json(std::ostream& out, const std::vector<RowResult>& rows);

}  // namespace bench
