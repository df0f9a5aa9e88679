// The building blocks of the warp level, its memory orders, and addresses that must not combine.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <numeric>
#include <vector>

#include "gpu.cuh"
#include "harness/library.hpp"
#include "harness/model.hpp"

namespace levels {
namespace {

using support::buffer;

constexpr unsigned masks[] = {~0U,        1,          1U << 31,   0xffff0000, 0x55555555,
                              0x80000001, 0x0ff00ff0, 0xfffffffe, 0x9e3779b9};

struct lane_result {
  unsigned active;
  unsigned peers;
  bool holds_total;
  double total[3];
  bool holds_greatest;
  int greatest;
  as::array<unsigned char, 7> from_first_peer;
};

__host__ __device__ int number_of(unsigned lane) { return static_cast<int>(lane * 37 % 32) - 20; }

// The addresses are only compared.
__global__ void use_building_blocks(unsigned mask, const std::uint64_t* addresses, lane_result* results) {
  const unsigned lane = threadIdx.x;
  if ((mask >> lane & 1) == 0) return;
  lane_result result{};
  result.active = as::warp::active();
  result.peers = as::warp::peers(mask, reinterpret_cast<const void*>(addresses[lane]));
  for (int c = 0; c < 3; ++c) result.total[c] = number_of(lane) + c;
  result.holds_total = as::warp::reduce(as::op::add{}, mask, result.peers, result.total);
  result.greatest = number_of(lane);
  result.holds_greatest = as::warp::reduce(as::op::max{}, mask, result.peers, result.greatest);
  as::array<unsigned char, 7> own;
  for (unsigned c = 0; c < 7; ++c) own[c] = lane * 7 + c;
  result.from_first_peer = as::warp::shuffle(mask, own, __ffs(result.peers) - 1);
  results[lane] = result;
}

void check_lane(unsigned lane, unsigned mask, const std::vector<std::uint64_t>& addresses,
                const std::vector<lane_result>& results) {
  unsigned peers = 0;
  int sum = 0;
  int greatest = -100;
  int totals = 0;
  int greatests = 0;
  for (unsigned other = 0; other < 32; ++other) {
    if ((mask >> other & 1) == 0 || addresses[other] != addresses[lane]) continue;
    peers |= 1U << other;
    sum += number_of(other);
    greatest = std::max(greatest, number_of(other));
    totals += results[other].holds_total;
    greatests += results[other].holds_greatest;
  }
  const lane_result& result = results[lane];
  REQUIRE((result.active >> lane & 1) == 1);
  REQUIRE((result.active & ~mask) == 0);
  REQUIRE(result.peers == peers);
  REQUIRE((totals == 1 && greatests == 1));
  if (result.holds_greatest) REQUIRE(result.greatest == greatest);
  for (int c = 0; c < 3 && result.holds_total; ++c)
    REQUIRE(result.total[c] == sum + c * __builtin_popcount(peers));
  for (unsigned c = 0; c < 7; ++c) REQUIRE(result.from_first_peer[c] == __builtin_ctz(peers) * 7 + c);
}

TEST_CASE("peers, reduce and shuffle") {
  support::skip_without_gpu();
  // From bit 32 up, a hash of the low half sees no difference.
  for (const int shift : {0, 3, 23, 32, 44}) {
    for (const unsigned distinct : {1, 2, 5, 20, 100'000}) {
      std::vector<std::uint64_t> addresses(32);
      for (unsigned lane = 0; lane < 32; ++lane)
        addresses[lane] = 0x7000 + (mix(lane + shift) % distinct << shift);
      const buffer<std::uint64_t> on_device(addresses);
      const buffer<lane_result> output(32);
      for (const unsigned mask : masks) {
        use_building_blocks<<<1, 32>>>(mask, on_device.data(), output.data());
        const std::vector<lane_result> results = output.read();
        for (unsigned lane = 0; lane < 32; ++lane) {
          CAPTURE(shift, distinct, mask, lane);
          if ((mask >> lane & 1) != 0) check_lane(lane, mask, addresses, results);
        }
      }
    }
  }
}

// Every lane's local variable has the same address. The choice is made at run time, so the pointer is
// generic.
__global__ void add_in_three_spaces(unsigned spaces, float* global, float* results) {
  __shared__ float shared;
  float local = 0;
  if (threadIdx.x == 0) shared = 0;
  __syncthreads();
  const unsigned space = threadIdx.x % spaces;
  float* const target = space == 0 ? &local : space == 1 ? &shared : global;
  as::warp::store_add(target, 1.0F + threadIdx.x);
  as::warp::fetch_add(target, 100.0F);
  __syncthreads();
  results[threadIdx.x] = *target;
}

TEST_CASE("local addresses never combine, even beside shared and global ones", "[sanitizer]") {
  support::skip_without_gpu();
  constexpr unsigned threads = 70;
  for (const unsigned spaces : {1, 2, 3}) {
    const buffer<float> global(1);
    const buffer<float> results(threads);
    add_in_three_spaces<<<1, threads>>>(spaces, global.data(), results.data());
    std::vector<float> expected(threads);
    for (unsigned thread = 0; thread < threads; ++thread) {
      for (unsigned other = 0; other < threads; ++other) {
        const bool same_object = thread % spaces == 0 ? other == thread : other % spaces == thread % spaces;
        if (same_object) expected[thread] += 101.0F + other;
      }
    }
    CHECK(results.read() == expected);
  }
}

struct cursor {
  int* end;
};

__global__ void append_odd_squares(cursor* queue) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread * thread % 7 % 2 == 1) *as::warp::fetch_add(&queue->end, 1) = thread;
}

TEST_CASE("tickets from a pointer fill a queue with no gap") {
  support::skip_without_gpu();
  constexpr int blocks = 100, threads = 96;
  std::vector<int> expected;
  for (int thread = 0; thread < blocks * threads; ++thread) {
    if (thread * thread % 7 % 2 == 1) expected.push_back(thread);
  }
  const buffer<int> queue(expected.size());
  const buffer<cursor> end(std::vector<cursor>{{queue.data()}});
  append_odd_squares<<<blocks, threads>>>(end.data());
  CHECK(end.read().front().end == queue.data() + expected.size());
  std::vector<int> appended = queue.read();
  std::sort(appended.begin(), appended.end());
  CHECK(appended == expected);
}

constexpr unsigned teams = 509, members = 64;

// A team has four lanes in each of sixteen warps. Whoever counts last reads what all wrote; nobody waits.
template <as::order Order>
__global__ void last_member_sums(unsigned* notes, unsigned* counts, unsigned* sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= teams * members) return;
  const unsigned team = thread / 4 % teams;
  notes[thread] = thread + 1;
  if (as::warp::fetch_add<as::scope::device, Order>(counts + team, 1U) != members - 1) return;
  for (unsigned member = 0; member < members; ++member)
    sums[team] += notes[(member / 4 * teams + team) * 4 + member % 4];
}

template <as::order Order>
void check_publication() {
  std::vector<unsigned> expected(teams);
  for (unsigned thread = 0; thread < teams * members; ++thread) expected[thread / 4 % teams] += thread + 1;
  for (int round = 0; round < 10; ++round) {
    const buffer<unsigned> notes(teams * members), counts(teams), sums(teams);
    last_member_sums<Order><<<teams * members / 128 + 1, 128>>>(notes.data(), counts.data(), sums.data());
    REQUIRE(sums.read() == expected);
  }
}

TEST_CASE("a combined update publishes and acquires for every lane") {
  support::skip_without_gpu();
  check_publication<as::order::acq_rel>();
  check_publication<as::order::seq_cst>();
}

}  // namespace
}  // namespace levels
