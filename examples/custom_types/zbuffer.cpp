// A z-buffer whose depth and triangle id change together.
#include "run.hpp"

namespace {

constexpr unsigned pixel_count = 32 * 32;

struct Image {
  custom::fragment pixels[pixel_count];
};

CUSTOM_HOST_DEVICE unsigned pixel_of(unsigned triangle) { return noise(triangle) % pixel_count; }
CUSTOM_HOST_DEVICE unsigned depth_of(unsigned triangle) { return noise(~triangle) % 100; }

struct Draw {
  CUSTOM_HOST_DEVICE void operator()(Image& image, unsigned triangle) const {
    custom::store_nearest(&image.pixels[pixel_of(triangle)], custom::fragment{depth_of(triangle), triangle});
  }
};

}  // namespace

int main() {
  Image blank{};
  for (custom::fragment& pixel : blank.pixels) pixel = {~0U, ~0U};

  Image expected = blank;
  for (unsigned triangle = 0; triangle < item_count; ++triangle) {
    custom::fragment& pixel = expected.pixels[pixel_of(triangle)];
    if (depth_of(triangle) < pixel.depth) pixel = {depth_of(triangle), triangle};
  }
  return run<Draw>(blank, expected);
}
