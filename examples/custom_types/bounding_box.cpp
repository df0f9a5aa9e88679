// The box around a cloud of points. geometry::point is `like` f32x3, so min and max work on each coordinate.
#include <algorithm>

#include "geometry.hpp"
#include "run.hpp"

namespace {

struct Box {
  geometry::point low, high;
};

CUSTOM_HOST_DEVICE float coordinate(unsigned seed) { return static_cast<float>(noise(seed) >> 8) - 5e6F; }

CUSTOM_HOST_DEVICE geometry::point point_at(unsigned index) {
  return {coordinate(3 * index), coordinate((3 * index) + 1), coordinate((3 * index) + 2)};
}

struct Enclose {
  CUSTOM_HOST_DEVICE void operator()(Box& box, unsigned index) const {
    custom::store_min(&box.low, point_at(index));
    custom::store_max(&box.high, point_at(index));
  }
};

}  // namespace

int main() {
  const Box first{point_at(0), point_at(0)};

  Box expected = first;
  auto& [low, high] = expected;
  for (unsigned index = 0; index < item_count; ++index) {
    const auto [east, north, up] = point_at(index);
    low = {std::min(low.east, east), std::min(low.north, north), std::min(low.up, up)};
    high = {std::max(high.east, east), std::max(high.north, north), std::max(high.up, up)};
  }
  return run<Enclose>(first, expected);
}
