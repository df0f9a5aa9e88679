#include "workload.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <random>
#include <utility>

namespace levels {
namespace {

std::uint64_t key_of(const shape& input, std::uint64_t i) {
  const std::uint64_t random = mix(i);
  const std::uint64_t last = input.slots - 1;
  switch (input.pattern) {
    case keys::one:
      return last;
    case keys::few:
      return mix(random % 5);
    case keys::hot:
      return mix(random % 256);
    case keys::zipf:
      return mix(random >> (63 - random % 20));
    case keys::runs:
      return i >> (1 + i / 128 % 6);
    case keys::rising_runs:
      return i / 64 * 64 + (i % 64 + 3) / (1 + mix(i / 64) % 40);
    case keys::falling_runs:
      return key_of({keys::rising_runs, input.slots, input.updates}, input.updates - i);
    case keys::ragged_runs:
      return i / 256 * 3 + (i + 3) / (1 + mix(i / 64) % 40) % 7;
    case keys::uniform:
      return random;
    case keys::linear:
      return i;
    case keys::low_bits:
      return random % 509 * 1024;
    case keys::drift:
      return mix(random % 256 + i / 128);
    case keys::window:
      return input.slots / 3 + random % (input.slots / 64 + 1);
    case keys::band:
      return i / 6 + (random % 2 == 0 ? 0 : random / 2 % 3000);
    case keys::phases: {
      constexpr std::array phases{keys::uniform, keys::uniform, keys::uniform,
                                  keys::uniform, keys::hot,     keys::window};
      return key_of({phases[mix(i / 9001) % phases.size()], input.slots, input.updates}, i);
    }
    case keys::ends:
      return last * 3 + random % 6 + input.slots;
  }
  return 0;
}

std::vector<std::uint32_t> count_updates(const workload& work) {
  std::vector<std::uint32_t> crowds(work.slots);
  for (std::size_t i = 0; i < work.index.size(); ++i) {
    if (work.is_good(i)) ++crowds[work.index[i]];
  }
  return crowds;
}

word fragile_bits(std::size_t bytes, std::uint64_t random) {
  const word sign = word{1} << (8 * bytes - 1);
  const word signalling_nan = bytes == 2   ? (random & 4 ? 0x7c01 : 0x7f81)
                              : bytes == 4 ? 0x7f800001
                                           : 0x7ff0000000000001;
  // A byte may be a bool.
  return bytes == 1 ? random % 2 : std::array<word, 4>{sign, signalling_nan, 1, random}[random % 4];
}

std::string hex(word bits) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%llx'%016llx", static_cast<unsigned long long>(bits >> 64),
                static_cast<unsigned long long>(bits));
  return text.data();
}

word truncated(word bits, std::size_t bytes) { return bits & ~word{0} >> (128 - 8 * bytes); }

// Every value that was left must have been reached as often, and by a step that changed something.
bool is_one_chain(word initial, word final, const std::vector<std::pair<word, word>>& steps) {
  std::vector<word> left{final};
  std::vector<word> reached{initial};
  for (const auto& [old, next] : steps) {
    if (old == next) continue;
    left.push_back(old);
    reached.push_back(next);
  }
  std::sort(left.begin(), left.end());
  std::sort(reached.begin(), reached.end());
  return left == reached && std::all_of(steps.begin(), steps.end(), [&](const auto& step) {
           return std::binary_search(reached.begin(), reached.end(), step.first);
         });
}

}  // namespace

std::string describe(const shape& input) {
  return std::to_string(input.updates) + " updates, " + std::to_string(input.slots) + " slots, width " +
         std::to_string(input.width) + ", keys #" + std::to_string(static_cast<int>(input.pattern));
}

std::vector<std::int64_t> make_indices(const shape& input) {
  std::vector<std::int64_t> index(input.updates);
  for (std::size_t i = 0; i < index.size(); ++i) index[i] = key_of(input, i) % input.slots;
  return index;
}

word components::operator[](std::size_t i) const {
  word bits = 0;
  std::memcpy(&bits, &bytes_[i * size_], size_);
  return bits;
}

void components::set(std::size_t i, word bits) { std::memcpy(&bytes_[i * size_], &bits, size_); }

workload make_workload(const model& math, std::size_t slots, std::size_t row,
                       std::vector<std::int64_t> index) {
  const std::size_t updates = index.size();
  workload work{slots, row, std::move(index), {math.bytes, slots * row}, {math.bytes, updates * row}};
  const std::vector<std::uint32_t> crowds = count_updates(work);
  // A table with few busy components would otherwise leave the ordinary mood, 0, to chance.
  const auto mood = [&](std::size_t slot, std::size_t c) {
    return crowds[slot] > updates / 4 && c == 0 ? 0 : mix((slot * row + c) ^ updates << 32);
  };
  for (std::size_t slot = 0; slot < slots; ++slot) {
    for (std::size_t c = 0; c < row; ++c) {
      const draw d{mix(~(slot * row + c)), mood(slot, c), crowds[slot] + 1};
      work.initial.set(slot * row + c,
                       crowds[slot] == 0 ? fragile_bits(math.bytes, d.random) : math.initial(d));
    }
  }
  for (std::size_t i = 0; i < updates; ++i) {
    const std::size_t slot = work.is_good(i) ? work.index[i] : 0;
    for (std::size_t c = 0; c < row; ++c) {
      work.values.set(i * row + c, math.operand({mix(mix(i * row + c)), mood(slot, c), crowds[slot] + 1}));
    }
  }
  return work;
}

workload shuffled(const workload& work, std::uint64_t seed) {
  std::vector<std::size_t> order(work.index.size());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
  workload result = work;
  for (std::size_t i = 0; i < order.size(); ++i) {
    result.index[i] = work.index[order[i]];
    for (std::size_t c = 0; c < work.row; ++c)
      result.values.set(i * work.row + c, work.values[order[i] * work.row + c]);
  }
  return result;
}

std::string compare_bits(const components& actual, const components& expected) {
  if (std::equal(actual.data(), actual.data() + actual.bytes(), expected.data())) return all_well;
  std::size_t wrong = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < actual.count(); ++i) {
    if (actual[i] != expected[i] && wrong++ == 0) first = i;
  }
  return std::to_string(wrong) + " components differ; component " + std::to_string(first) + " is " +
         hex(actual[first]) + ", not " + hex(expected[first]);
}

std::string compare_with_serial(const model& math, const workload& work, const components& table) {
  components expected = work.initial;
  for (std::size_t i = 0; i < work.index.size(); ++i) {
    for (std::size_t c = 0; c < work.row && work.is_good(i); ++c) {
      const std::size_t at = work.index[i] * work.row + c;
      expected.set(at, math.apply(expected[at], work.values[i * work.row + c]));
    }
  }
  if (compare_bits(table, expected).empty()) return all_well;

  const std::vector<std::uint32_t> crowds = count_updates(work);
  for (std::size_t at = 0; at < table.count(); ++at) {
    const bool alike = math.canonical(table[at]) == math.canonical(expected[at]);
    // A 16-bit float's add may pair with a neighbour, which keeps its value but not a NaN's payload.
    const bool may_be_paired = math.bytes == 2 && math.canonical(expected[at]) != 0;
    if (alike && (crowds[at / work.row] != 0 || may_be_paired)) expected.set(at, table[at]);
  }
  return compare_bits(table, expected);
}

std::string check_old_values(const model& math, const workload& work, const components& olds,
                             const components& table) {
  std::vector<std::vector<std::pair<word, word>>> steps(table.count());
  for (std::size_t i = 0; i < olds.count(); ++i) {
    const word next = truncated(math.apply(olds[i], work.values[i]), math.bytes);
    steps[work.index[i / work.row] * work.row + i % work.row].emplace_back(math.canonical(olds[i]),
                                                                           math.canonical(next));
  }
  for (std::size_t at = 0; at < steps.size(); ++at) {
    if (!is_one_chain(math.canonical(work.initial[at]), math.canonical(table[at]), steps[at])) {
      return "no order of the updates of component " + std::to_string(at) + " gives their old values";
    }
  }
  return all_well;
}

}  // namespace levels
