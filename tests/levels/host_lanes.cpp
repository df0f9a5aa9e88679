// On the host, a thread is a warp of one lane.
#include <catch2/catch_test_macros.hpp>
#include <thread>
#include <vector>

#include "harness/library.hpp"

namespace levels {
namespace {

TEST_CASE("warp functions are atomic on the host") {
  constexpr int threads = 4, rounds = 5000;
  double sums[3] = {};
  int next = 0;
  std::vector<int> taken(threads * rounds);
  std::vector<std::thread> workers(threads);
  for (std::thread& worker : workers) {
    worker = std::thread([&] {
      const double step[3] = {1, 2, 3};
      for (int round = 0; round < rounds; ++round) {
        as::warp::store_add(&sums, step);
        ++taken.at(as::warp::fetch_add(as::warp::active(), &next, 1));
      }
    });
  }
  for (std::thread& worker : workers) worker.join();
  for (int c = 0; c < 3; ++c) CHECK(sums[c] == threads * rounds * (c + 1));
  CHECK(taken == std::vector<int>(threads * rounds, 1));
}

TEST_CASE("a host thread makes both of two updates") {
  int first = 1, second = 2;
  as::warp::store_sub(&first, 10, &second, 20);
  as::warp::store_mul(&first, 2, &first, 3);
  CHECK((first == -54 && second == -18));
}

TEST_CASE("a host thread is its own only peer") {
  float value = 3;
  const as::warp::lane_mask mask = as::warp::active();
  CHECK(as::warp::peers(mask, &value) == mask);
  CHECK(as::warp::shuffle(mask, value, 0) == 3);
  CHECK(as::warp::reduce(as::op::add{}, mask, mask, value));
  CHECK(value == 3);
}

}  // namespace
}  // namespace levels
