// A histogram whose 16-bit bins stop at 65535 and do not wrap.
#include <algorithm>
#include <cstdint>

#include "run.hpp"

namespace {

constexpr unsigned bin_count = 256;

struct Histogram {
  std::uint16_t bins[bin_count];
};

// Uneven, so that some bins fill and others do not.
CUSTOM_HOST_DEVICE unsigned bin_of(unsigned item) { return (noise(item) & noise(~item)) % bin_count; }
CUSTOM_HOST_DEVICE std::uint16_t weight_of(unsigned item) { return item % 100; }

struct Count {
  CUSTOM_HOST_DEVICE void operator()(Histogram& histogram, unsigned item) const {
    custom::store_add_sat(&histogram.bins[bin_of(item)], weight_of(item));
  }
};

}  // namespace

int main() {
  Histogram expected{};
  for (unsigned item = 0; item < item_count; ++item) {
    std::uint16_t& bin = expected.bins[bin_of(item)];
    bin = static_cast<std::uint16_t>(std::min(bin + weight_of(item), 65535));
  }
  return run<Count>(Histogram{}, expected);
}
