// Inputs for any level, and what a serial loop makes of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model.hpp"

namespace levels {

enum class keys {
  one,  // the last slot
  few,  // five slots, in no order
  hot,  // 256 slots, spread over the table
  zipf,
  runs,          // of 2, 4, 8, 16, 32 and 64 in turn, aligned to warps
  rising_runs,   // of 1 to 40
  falling_runs,  // the same, backwards
  ragged_runs,   // of 1 to 40, and a key may come back
  uniform,
  linear,
  low_bits,  // keys that agree in their low bits
  drift,     // hot keys that change along the input
  window,    // uniform in a sixty-fourth of the table
  band,      // a narrow range that moves on, and wraps at the table's end
  phases,    // mostly uniform, but every few thousand updates may be hot, or in a window
  ends,      // the first and last three slots
};

struct shape {
  keys pattern;
  std::size_t slots;
  std::size_t updates;
  std::size_t width = 1;
};

std::string describe(const shape& input);
std::vector<std::int64_t> make_indices(const shape& input);

// Components of one size, packed as they are in memory.
class components {
 public:
  components(std::size_t bytes, std::size_t count) : size_(bytes), bytes_(bytes * count) {}

  word operator[](std::size_t i) const;
  void set(std::size_t i, word bits);
  std::size_t count() const { return bytes_.size() / size_; }
  std::size_t bytes() const { return bytes_.size(); }
  unsigned char* data() { return bytes_.data(); }
  const unsigned char* data() const { return bytes_.data(); }

 private:
  std::size_t size_;
  std::vector<unsigned char> bytes_;
};

struct workload {
  std::size_t slots;
  std::size_t row;  // Components in each slot.
  std::vector<std::int64_t> index;
  components initial;
  components values;

  bool is_good(std::size_t update) const { return static_cast<std::uint64_t>(index[update]) < slots; }
};

// Slots that get no update hold bits that arithmetic would alter, such as -0 and signalling NaNs.
workload make_workload(const model& math, std::size_t slots, std::size_t row,
                       std::vector<std::int64_t> index);

// The same updates in another order.
workload shuffled(const workload& work, std::uint64_t seed);

// Each of the rest says what is wrong, or returns this.
inline constexpr const char* all_well = "";
std::string compare_bits(const components& actual, const components& expected);
std::string compare_with_serial(const model& math, const workload& work, const components& table);
// Whether, in each component, some order of the updates leads through the old values to the final one.
std::string check_old_values(const model& math, const workload& work, const components& olds,
                             const components& table);

}  // namespace levels
