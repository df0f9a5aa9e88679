// Sums a column of 128-bit decimals by key.
#include "group_by.cuh"

using namespace workloads;
using namespace workloads::group_by;
using decimal = atomsmith::int128;

int main() {
  return run_on_gpu([] {
    const table<decimal> rows = make_table<decimal>(/*row_count=*/2'000'000, /*key_count=*/129);
    const device_array<decimal> sums(rows.key_count);
    aggregate(atomsmith::op::add{}, rows, sums.data());

    std::vector<decimal> reference(rows.key_count);
    const std::vector<unsigned> keys = rows.keys.to_host();
    for (std::size_t row = 0; row < keys.size(); ++row) reference[keys[row]] += value_in_row<decimal>(row);
    return report("sums by key", sums.to_host() == reference);
  });
}
