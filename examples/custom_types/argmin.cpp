// The least cost, and the first index that has it.
#include <limits>

#include "run.hpp"

namespace {

CUSTOM_HOST_DEVICE float cost_of(unsigned index) { return static_cast<float>(noise(~index) % 10000) - 0.5F; }

struct Offer {
  CUSTOM_HOST_DEVICE void operator()(custom::candidate& best, unsigned index) const {
    custom::store_argmin(&best, custom::candidate{cost_of(index), index});
  }
};

}  // namespace

int main() {
  const custom::candidate none{std::numeric_limits<float>::infinity(), ~0U};

  custom::candidate expected = none;
  for (unsigned index = 0; index < item_count; ++index) {
    if (cost_of(index) < expected.cost) expected = {cost_of(index), index};
  }
  return run<Offer>(none, expected);
}
