#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/matchers/catch_matchers_vector.hpp>
#include <limits>
#include <numeric>
#include <vector>

#include "call_sites.hpp"
#include "gpu.cuh"
#include "stops.hpp"

namespace {

using call_sites::battery_calls;
using rust_cuda::Ordering;
using support::buffer;

constexpr int blocks = 8;
constexpr int threads = 96;

// One copy of the calls serves every address space.
template <class Calls>
__noinline__ __device__ int run_on(typename Calls::object& object) {
  return Calls::run(object);
}

template <class Calls>
__global__ void run_everywhere(int* results) {
  static __device__ typename Calls::object in_global;
  typename Calls::object in_local;
  results[0] = run_on<Calls>(in_global);
  results[1] = run_on<Calls>(in_local);
  // clang refuses a __shared__ variable of a class that starts at zero.
  if constexpr (std::is_trivially_default_constructible_v<typename Calls::object>) {
    __shared__ typename Calls::object in_shared;
    results[2] = run_on<Calls>(in_shared);
  } else {
    __shared__ long long storage;
    results[2] = run_on<Calls>(reinterpret_cast<typename Calls::object&>(storage));
  }
}

__device__ rust_cuda::AtomicF64 grid_total(0.5);
__device__ cugar::AtomicInt64 blocks_done;

__global__ void sum_by_block(double* result) {
  __shared__ rust_cuda::BlockAtomicF32 block_total;
  if (threadIdx.x == 0) block_total.store(0, Ordering::Relaxed);
  __syncthreads();
  block_total.fetch_add(threadIdx.x, Ordering::AcqRel);
  __syncthreads();
  if (threadIdx.x != 0) return;
  grid_total.fetch_add(block_total.into_inner(), Ordering::Relaxed);
  if (++blocks_done == blocks) *result = grid_total.load(Ordering::Relaxed);
}

__global__ void load_with(const rust_cuda::SystemAtomicF64* value, Ordering order) { value->load(order); }
__global__ void store_with(const rust_cuda::BlockAtomicF32* value, Ordering order) { value->store(1, order); }

// Thread t of each block is an owner of object t.
__global__ void drop_references(int* owners, int* notes, cugar::uint64* seen) {
  int* const own_notes = notes + threadIdx.x * blocks;
  own_notes[blockIdx.x] = 1;
  if (cugar::atomic_decrement(owners + threadIdx.x) != 1) return;
  for (int block = 0; block < blocks; ++block) cugar::atomic_add(seen, own_notes[block]);
}

using Grid = battery::atomic_memory_grid;

__global__ void swap_tokens(Grid::atomic_type<int>* held) {
  const int token = blockIdx.x * threads + threadIdx.x + 1;
  Grid::store(held[token], Grid::exchange(held[0], token));
}

// CUDA's own float2 overload wins from sm_90, and traps on shared memory. `<>` names ours.
template <class Pair>
__device__ Pair add_pair(Pair* sum, Pair step) {
  if constexpr (std::is_same_v<Pair, float2>) {
    if (__isShared(sum)) return atomicAdd<>(sum, step);
  }
  return atomicAdd(sum, step);
}

// Each thread adds (1, -3) to the middle of three pairs, and keeps the x that it got back.
template <class Pair>
__global__ void add_pairs(Pair* pairs, int* tickets, bool through_shared) {
  __shared__ Pair copies[3];
  if (through_shared && threadIdx.x < 3) copies[threadIdx.x] = pairs[threadIdx.x];
  __syncthreads();
  tickets[threadIdx.x] = static_cast<int>(add_pair(through_shared ? copies + 1 : pairs + 1, Pair{1, -3}).x);
  __syncthreads();
  if (through_shared && threadIdx.x < 3) pairs[threadIdx.x] = copies[threadIdx.x];
}

__global__ void offer_each(float* stored, float* offers) {
  offers[threadIdx.x] = atomicMax(stored + threadIdx.x, offers[threadIdx.x]);
}

__global__ void offer_together(float* greatest) {
  __shared__ float in_block;
  if (threadIdx.x == 0) in_block = -1e9F;
  __syncthreads();
  atomicMax(&in_block, -1.0F - static_cast<float>((threadIdx.x * 37 + 5) % threads + blockIdx.x));
  __syncthreads();
  atomicMax(greatest, in_block);
}

}  // namespace

TEMPLATE_TEST_CASE(
    "each member gives its result in global, shared and local memory", "", SHARED_CALL_SITES,
    (battery_calls<battery::atomic_memory_block>), (battery_calls<battery::atomic_memory_multi_grid>),
    (battery_calls<battery::atomic_memory_scoped<cuda::thread_scope_device, cuda::memory_order_acq_rel>>),
    (call_sites::battery_member_calls<Grid, cuda::memory_order_relaxed, cuda::memory_order_acquire,
                                      cuda::memory_order_release>)) {
  support::skip_without_gpu();
  const buffer<int> results(3);
  run_everywhere<TestType><<<1, 1>>>(results.data());
  CHECK(results.read() == std::vector<int>(3, call_sites::passed));
}

TEST_CASE("rust_cuda and cugar: __shared__ and __device__ variables make a sum") {
  support::skip_without_gpu();
  const buffer<double> result(1);
  sum_by_block<<<blocks, threads>>>(result.data());
  CHECK(result.read()[0] == 0.5 + 0.5 * blocks * threads * (threads - 1));
}

TEST_CASE("rust_cuda: an invalid order stops the kernel") {
  support::skip_without_gpu();
  support::check_stops("load", "a load is", [] {
    const buffer<rust_cuda::SystemAtomicF64> value(1);
    load_with<<<1, 1>>>(value.data(), Ordering::Release);
    support::finish();
  });
  support::check_stops("store", "a store is", [] {
    const buffer<rust_cuda::BlockAtomicF32> value(1);
    store_with<<<1, 1>>>(value.data(), Ordering::AcqRel);
    support::finish();
  });
}

TEST_CASE("cugar: the last owner, and it alone, sees what every owner wrote") {
  support::skip_without_gpu();
  const buffer<int> owners(std::vector<int>(threads, blocks));
  const buffer<int> notes(blocks * threads);
  const buffer<cugar::uint64> seen(1);
  drop_references<<<blocks, threads>>>(owners.data(), notes.data(), seen.data());
  CHECK(seen.read()[0] == blocks * threads);
}

TEST_CASE("battery: exchanges across a grid lose no token") {
  support::skip_without_gpu();
  const buffer<Grid::atomic_type<int>> held(blocks * threads + 1);
  swap_tokens<<<blocks, threads>>>(held.data());
  const auto atomics = held.read();
  std::vector<int> tokens(atomics.begin(), atomics.end());
  std::sort(tokens.begin(), tokens.end());
  std::vector<int> expected(tokens.size());
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(tokens == expected);
}

TEMPLATE_TEST_CASE("quda: atomicAdd sums each component, and leaves the neighbours", "", double2, float2,
                   int2, short2, char2) {
  support::skip_without_gpu();
  using Scalar = decltype(TestType::x);
  for (const bool through_shared : {false, true}) {
    CAPTURE(through_shared);
    // x passes through -1, whose carry must not reach y. A char's y wraps. The fourth pair completes a word.
    const buffer<TestType> pairs(std::vector<TestType>{{1, 2}, {-40, 5}, {3, 4}, {}});
    const buffer<int> tickets(threads);
    add_pairs<<<1, threads>>>(pairs.data(), tickets.data(), through_shared);
    const auto sums = pairs.read();
    CHECK(sums[1].x == threads - 40);
    CHECK(sums[1].y == static_cast<Scalar>(5 - 3 * threads));
    CHECK((sums[0].x == 1 && sums[0].y == 2 && sums[2].x == 3 && sums[2].y == 4));
    std::vector<int> expected(threads);
    std::iota(expected.begin(), expected.end(), -40);
    CHECK_THAT(tickets.read(), Catch::Matchers::UnorderedEquals(expected));
  }
}

TEST_CASE("quda: atomicMax orders every pair of floats, ignores NaN, and returns the old bits") {
  support::skip_without_gpu();
  // In rising order, after the NaNs: -inf, -5, -2, -subnormal, -0, +0, two subnormals, 1, inf.
  const std::vector<unsigned> ranked = {0xffc00000, 0x7fc00000, 0xff800000, 0xc0a00000,
                                        0xc0000000, 0x80000001, 0x80000000, 0,
                                        1,          2,          0x3f800000, 0x7f800000};
  constexpr std::size_t nans = 2;
  const std::size_t count = ranked.size();
  std::vector<unsigned> before, offered;
  for (std::size_t pair = 0; pair < count * count; ++pair) {
    before.push_back(ranked[pair / count]);
    offered.push_back(ranked[pair % count]);
  }
  const buffer<unsigned> stored(before), offers(offered);
  offer_each<<<1, count * count>>>(reinterpret_cast<float*>(stored.data()),
                                   reinterpret_cast<float*>(offers.data()));
  CHECK(offers.read() == before);
  const auto after = stored.read();
  for (std::size_t pair = 0; pair < count * count; ++pair) {
    CAPTURE(before[pair], offered[pair]);
    const std::size_t winner = std::max(pair / count, pair % count);
    CHECK((winner < nans ? (after[pair] & 0x7fffffffU) > 0x7f800000U : after[pair] == ranked[winner]));
  }
}

TEST_CASE("quda: atomicMax finds the greatest of negative offers, starting from NaN") {
  support::skip_without_gpu();
  const buffer<float> greatest(std::vector<float>{std::numeric_limits<float>::quiet_NaN()});
  offer_together<<<blocks, threads>>>(greatest.data());
  CHECK(greatest.read()[0] == -1);
}
