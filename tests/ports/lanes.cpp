// The library's own lane code, in lock step on the CPU, against serial references.
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <random>
#include <set>
#include <vector>

#include "emulated_lanes.hpp"

namespace {

namespace as = atomsmith;
using mask = as::warp::lane_mask;

constexpr int width = WAVE_WIDTH;
constexpr wave::mask everyone = ~wave::mask{0} >> (64 - width);
constexpr wave::mask upper_half = everyone & everyone << width / 2;

using keys = std::array<int, width>;  // each below `width`

template <class Key>
keys keys_by(const Key& key) {
  keys made{};
  for (int lane = 0; lane < width; ++lane) made[lane] = key(lane);
  return made;
}

keys runs_of(int length) {
  return keys_by([&](int lane) { return lane / length; });
}

bool has(wave::mask set, int lane) { return (set >> lane & 1) != 0; }

// Calls check(lanes, keys) for whole and partial waves, with keys in runs, in turns and at random.
template <class Check>
void for_each_pattern(const Check& check) {
  std::mt19937_64 random(width);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  std::vector<keys> patterns;
  for (const int length : {1, 2, 5, 8, 16, width / 2, width}) patterns.push_back(runs_of(length));
  patterns.push_back(keys_by([](int lane) { return lane % 3; }));
  patterns.push_back(keys_by([](int lane) { return (width - 1 - lane) / 4; }));
  patterns.push_back(keys_by([&](int /*lane*/) { return static_cast<int>(random() % width); }));
  for (const wave::mask lanes :
       {everyone, upper_half, everyone >> 3, everyone & random(), everyone ^ everyone >> 1}) {
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
      CAPTURE(lanes, pattern);
      check(lanes, patterns[pattern]);
    }
  }
}

// Two waves add positive numbers. On each slot, every result must be what the add before it left.
template <class T, class Add>
wave::counts check_history(wave::mask lanes, const keys& key, const Add& add) {
  alignas(8) std::array<T, width> slots{};
  std::array<std::multimap<int, int>, width> history;
  const wave::counts counted = wave::run({lanes, lanes}, [&](int wave, int lane) {
    const int value = 1 + (wave + lane) % 2;
    const T old = add(&slots[key[lane]], static_cast<T>(value));
    history[key[lane]].emplace(static_cast<int>(old), value);
  });
  for (int slot = 0; slot < width; ++slot) {
    int total = 0;
    for (const auto& [old, value] : history[slot]) {
      REQUIRE(old == total);
      total += value;
    }
    REQUIRE(static_cast<int>(slots[slot]) == total);
  }
  return counted;
}

const auto thread_add = [](auto* object, auto value) { return as::fetch_add(object, value); };
const auto warp_add = [](auto* object, auto value) { return as::warp::fetch_add(object, value); };

template <std::size_t N>
void check_array_sums(wave::mask lanes, const keys& key) {
  const auto component = [](int lane, std::size_t c) {
    return 1000.0 * lane * lane + static_cast<double>(c) + 1;
  };
  std::array<std::array<double, N>, width> found{};
  auto expected = found;
  std::set<int> slots;
  for (int lane = 0; lane < width; ++lane) {
    if (!has(lanes, lane)) continue;
    slots.insert(key[lane]);
    for (std::size_t c = 0; c < N; ++c) expected[key[lane]][c] += component(lane, c);
  }
  const wave::counts counted = wave::run({lanes}, [&](int /*wave*/, int lane) {
    std::array<double, N> value{};
    for (std::size_t c = 0; c < N; ++c) value[c] = component(lane, c);
    as::warp::store_add(&found[key[lane]], value);
  });
  REQUIRE(found == expected);
  REQUIRE(counted.swaps <= static_cast<int>(slots.size() * N));
}

// Each lane has an object of its own, so the old values are known.
template <std::size_t N>
void check_transposed_fetch() {
  std::array<std::array<int, N>, width> objects{};
  for (std::size_t i = 0; i < width * N; ++i) objects[i / N][i % N] = static_cast<int>(i) + 1;
  const auto before = objects;
  auto olds = objects;
  const wave::counts counted = wave::run({everyone}, [&](int /*wave*/, int lane) {
    const int slot = lane * 5 % width;
    std::array<int, N> value = before[slot];
    for (int& component : value) component *= 1000;
    olds[slot] = as::fetch_add(&objects[slot], value);
  });
  CHECK(counted.shuffles > 0);
  CHECK(olds == before);
  for (std::size_t i = 0; i < width * N; ++i) REQUIRE(objects[i / N][i % N] == 1001 * before[i / N][i % N]);
}

}  // namespace

TEST_CASE("the emulation reports lanes that wait for an absent one") {
  CHECK_THROWS(wave::run({1}, [](int /*wave*/, int /*lane*/) { as::warp::shuffle(3, 0, 0); }));
}

TEST_CASE("peers are the lanes with the same address, in all of its bits") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    for (const int shift : {3, 32}) {
      std::array<wave::mask, width> found{};
      auto expected = found;
      wave::run({lanes}, [&](int /*wave*/, int lane) {
        found[lane] = as::detail::lanes::peers(static_cast<mask>(lanes), wave::mask(key[lane]) << shift);
        for (int other = 0; other < width; ++other) {
          if (has(lanes, other) && key[other] == key[lane]) expected[lane] |= wave::mask{1} << other;
        }
      });
      REQUIRE(found == expected);
    }
  });
}

TEST_CASE("combined adds return what a serial order would (FBGEMM 5830)") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    check_history<unsigned>(lanes, key, warp_add);
    check_history<double>(lanes, key, warp_add);
  });
}

TEST_CASE("the compare-and-swap loop returns what a serial order would") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    check_history<double>(lanes, key, thread_add);
    check_history<as::float16>(lanes, key, thread_add);
  });
}

TEST_CASE("lanes that crowd one word retry together") {
  const wave::counts counted = check_history<double>(everyone, runs_of(width), thread_add);
  CHECK(counted.shuffles > 0);
  CHECK(counted.swaps < 6 * width);  // left to themselves they would take about 2 * width * width
}

TEST_CASE("bytes that share a word retry together, as on a GPU") {
  using loop = as::detail::whole_loop<as::detail::formats::u32>;
  using byte_add =
      as::detail::call_on<unsigned char, as::op::add, as::scope::device, as::order::acq_rel, true>;
  for_each_pattern([](wave::mask lanes, const keys& key) {
    check_history<unsigned char>(lanes, key,
                                 [](void* object, auto value) { return loop::run<byte_add>(object, value); });
  });
}

// Long runs are folded, and the rest of a whole wave is transposed.
TEST_CASE("arrays are summed with one write for each component") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    check_array_sums<3>(lanes, key);
    check_array_sums<4>(lanes, key);
    check_array_sums<6>(lanes, key);
  });
}

TEST_CASE("a whole wave transposes short vectors, and their old values back") {
  check_transposed_fetch<2>();
  check_transposed_fetch<3>();
  check_transposed_fetch<4>();
}

// The stack and the heap differ in the high half of their addresses, which takes another way.
TEST_CASE("two updates from each lane reach their own slots") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    std::array<int, width> near{};
    std::vector<int> far(width);
    for (int* const seconds : {near.data(), far.data()}) {
      near = {};
      std::map<int*, int> expected;
      wave::run({lanes}, [&](int /*wave*/, int lane) {
        int* const second = seconds + (key[lane] + lane / 6) % width;
        expected[&near[key[lane]]] += lane + 1;
        expected[second] += 10'000 * (lane + 1);
        as::warp::store_add(&near[key[lane]], lane + 1, second, 10'000 * (lane + 1));
      });
      for (int slot = 0; slot < width; ++slot) {
        REQUIRE(near[slot] == expected[&near[slot]]);
        REQUIRE(far[slot] == expected[&far[slot]]);
      }
    }
  });
}

TEST_CASE("assembled_value takes the wave's own mask") {
  for_each_pattern([](wave::mask lanes, const keys& key) {
    std::array<assembled_value<int>, width> slots{};
    std::array<int, width> found{};
    auto expected = found;
    wave::run({lanes}, [&](int /*wave*/, int lane) {
      const auto among = static_cast<cs_hip_mask_t>(lanes);
      assembled_value<int> own(lane + 1);
      expected[key[lane]] += lane + 1;
      if (own.reduce_add(among, slots[key[lane]].conflict_mask(among))) found[key[lane]] += own.get();
      slots[key[lane]].conflict_free_add(among, lane + 1);
    });
    REQUIRE(found == expected);
    for (int slot = 0; slot < width; ++slot) REQUIRE(slots[slot].get() == expected[slot]);
  });
}
