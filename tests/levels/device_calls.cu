// How device::scatter is called: streams, graphs, scratch memory, long inputs and errors.
#include <catch2/catch_test_macros.hpp>
#include <cstdio>
#include <cstdlib>

#include "gpu.cuh"
#include "harness/scatter_checks.hpp"
#include "harness/scatter_subject.hpp"
#include "stops.hpp"

namespace levels {
namespace {

// The three kinds of call that may want scratch memory.
struct call_kind {
  subject tested;
  bool reproducible;
};

subject sum() { return device_scatter<float, as::op::add, std::int64_t>("f32 add", float_add(f32)); }

std::vector<call_kind> call_kinds() {
  return {{sum(), false},
          {sum(), true},
          {device_scatter<unsigned char, as::op::add>("u8 add", integer_add(1)), false}};
}

// Calls `action(tested, work, buffers)` for each kind and path.
template <class Action>
void for_each_call(const Action& action) {
  for (const auto& [tested, reproducible] : call_kinds()) {
    for (const shape& input : every_path(tested)) {
      INFO(tested.name << (reproducible ? ", reproducible, " : ", ") << describe(input));
      setup how;
      how.reproducible = reproducible;
      how.misalignment = 1;
      const workload work = make_workload(tested, input);
      staged buffers(tested, work, how);
      action(tested, work, buffers);
    }
  }
}

std::shared_ptr<CUstream_st> make_stream(unsigned flags) {
  support::skip_without_gpu();
  cudaStream_t stream = nullptr;
  CUDA_REQUIRE(cudaStreamCreateWithFlags(&stream, flags));
  return {stream, cudaStreamDestroy};
}

// Work on another stream, and any wait for the device, would spoil the capture.
std::shared_ptr<CUgraphExec_st> capture(const subject& tested, request arguments, cudaStream_t stream) {
  arguments.stream = stream;
  cudaGraph_t graph = nullptr;
  CUDA_REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  const int status = tested.call(arguments);
  CUDA_REQUIRE(cudaStreamEndCapture(stream, &graph));
  REQUIRE(status == cudaSuccess);
  cudaGraphExec_t runnable = nullptr;
  CUDA_REQUIRE(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  CUDA_REQUIRE(cudaGraphDestroy(graph));
  return {runnable, cudaGraphExecDestroy};
}

// First in this file, so that running it alone shows that a first call may be captured too.
TEST_CASE("a captured scatter does nothing at first, then replays on new data") {
  const auto stream = make_stream(cudaStreamDefault);
  for_each_call([&](const subject& tested, const workload& work, staged& buffers) {
    const auto graph = capture(tested, buffers.arguments, stream.get());
    CHECK(compare_bits(buffers.table(), work.initial) == all_well);
    const workload other =
        make_workload(tested, {keys::few, work.slots, work.index.size(), buffers.arguments.width});
    for (const workload* replayed : {&work, &other}) {
      buffers.load(*replayed);
      CUDA_REQUIRE(cudaGraphLaunch(graph.get(), stream.get()));
      CHECK(compare_with_serial(tested.math, *replayed, buffers.table()) == all_well);
    }
  });
}

TEST_CASE("scatters on several streams at once do not share scratch memory") {
  const subject tested = sum();
  const workload work = make_workload(tested, {keys::uniform, 100'003, enough_to_partition});
  std::vector<std::shared_ptr<CUstream_st>> streams;
  std::vector<staged> calls;
  for (int i = 0; i < 4; ++i) {
    streams.push_back(make_stream(cudaStreamNonBlocking));
    calls.emplace_back(tested, work);
    calls.back().arguments.stream = streams.back().get();
    calls.back().arguments.reproducible = i % 2 == 0;
  }
  for (const staged& call : calls) REQUIRE(tested.call(call.arguments) == cudaSuccess);
  for (const staged& call : calls) CHECK(compare_with_serial(tested.math, work, call.table()) == all_well);
}

TEST_CASE("the caller's scratch memory may be dirty and misaligned, but not short") {
  int wanted_scratch = 0;
  for_each_call([&](const subject& tested, const workload& work, staged& buffers) {
    const std::size_t bytes = tested.scratch_bytes(buffers.arguments);
    const guarded scratch(device_memory, 256 + 3, bytes, 256);
    CUDA_REQUIRE(cudaMemset(scratch.data(), 0xa5, bytes));
    buffers.arguments.scratch = scratch.data();
    if (bytes > 0) {
      ++wanted_scratch;
      buffers.arguments.scratch_bytes = bytes - 1;
      CHECK(tested.call(buffers.arguments) == cudaErrorInvalidValue);
      CHECK(compare_bits(buffers.table(), work.initial) == all_well);
    }
    buffers.arguments.scratch_bytes = bytes;
    REQUIRE(tested.call(buffers.arguments) == cudaSuccess);
    CHECK(compare_with_serial(tested.math, work, buffers.table()) == all_well);
    scratch.check_guards();
  });
  CHECK(wanted_scratch > 0);
}

TEST_CASE("partitioning, with buffers and scratch memory of the exact size", "[sanitizer]") {
  support::skip_without_gpu();
  const subject tested = sum();
  const workload work = make_workload(tested, {keys::phases, 100'003, enough_to_partition});
  CHECK(check_exact_scratch(tested, work) > 0);
}

TEST_CASE("a launch that fails is reported, and spoils no later call") {
  const auto stream = make_stream(cudaStreamDefault);
  const subject tested = sum();
  for (const shape& input : every_path(tested)) {
    INFO(describe(input));
    const workload work = make_workload(tested, input);
    const staged buffers(tested, work);
    // While a blocking stream is being captured, nothing may be put on the default stream.
    CUDA_REQUIRE(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal));
    CHECK(tested.call(buffers.arguments) != cudaSuccess);
    cudaGraph_t graph = nullptr;
    cudaStreamEndCapture(stream.get(), &graph);
    cudaGetLastError();
    REQUIRE(tested.call(buffers.arguments) == cudaSuccess);
    CHECK(compare_with_serial(tested.math, work, buffers.table()) == all_well);
  }
}

// Ends the program if the stream fails as it should, and a later call says so too.
void scatter_with_bad_index(const shape& input, std::int64_t bad, bool reproducible) {
  const subject tested = sum();
  std::vector<std::int64_t> index = make_indices(input);
  index[index.size() - 2] = bad;
  staged buffers(tested, make_workload(tested.math, input.slots, input.width, index));
  buffers.arguments.reproducible = reproducible;
  tested.call(buffers.arguments);
  if (cudaDeviceSynchronize() == cudaErrorAssert && tested.call(buffers.arguments) != cudaSuccess) {
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
  }
}

TEST_CASE("a bad index stops the device with a message that names it") {
  support::skip_without_gpu();
  const subject tested = sum();
  const std::int64_t bad_indices[] = {-12345, 98765, (std::int64_t{1} << 32) + 5, -4242, 777'777};
  for (std::size_t path = 0; path < every_path(tested).size(); ++path) {
    const std::int64_t bad = bad_indices[path % std::size(bad_indices)];
    support::check_stops(std::to_string(path), std::to_string(bad),
                         [&] { scatter_with_bad_index(every_path(tested)[path], bad, false); });
  }
  support::check_stops("short rows", "-2718", [] {
    scatter_with_bad_index({keys::uniform, 70'001, enough_to_cache, 4}, -2718, false);
  });
  support::check_stops("reproducible", "-31415",
                       [] { scatter_with_bad_index({keys::uniform, 70'001, 300'007}, -31415, true); });
}

}  // namespace
}  // namespace levels
