// The sample of greatest magnitude in each channel, with its sign.
#include <algorithm>

#include "run.hpp"

namespace {

constexpr unsigned channel_count = 64;

struct Peaks {
  float channels[channel_count];
};

CUSTOM_HOST_DEVICE float sample_at(unsigned index) {
  return static_cast<float>(noise(index) % 20001) - 10000;
}

struct Measure {
  CUSTOM_HOST_DEVICE void operator()(Peaks& peaks, unsigned index) const {
    custom::store_absmax(&peaks.channels[index % channel_count], sample_at(index));
  }
};

}  // namespace

int main() {
  Peaks expected{};
  for (unsigned channel = 0; channel < channel_count; ++channel) {
    float lowest = 0;
    float highest = 0;
    for (unsigned index = channel; index < item_count; index += channel_count) {
      lowest = std::min(lowest, sample_at(index));
      highest = std::max(highest, sample_at(index));
    }
    expected.channels[channel] = -lowest > highest ? lowest : highest;
  }
  return run<Measure>(Peaks{}, expected);
}
