// A kernel of the user's own that sends its updates through the block accumulator.
#include <atomsmith/block.hpp>

#include "scatter_plain.cuh"

namespace bench {
namespace {

constexpr unsigned threads = 512;
constexpr unsigned blocks_per_multiprocessor = 4;
constexpr unsigned batch = 4;  // Loads in flight in each thread.

template <class Op, class T>
__global__ void __launch_bounds__(threads) accumulate_kernel(Scatter<T, int> job) {
  using Accumulator = atomsmith::block::accumulator<T, OurOp<Op>, 2048>;
  __shared__ typename Accumulator::storage storage;
  Accumulator sums(storage, job.out, job.slots);
  for (std::size_t first = blockIdx.x * threads * batch + threadIdx.x; first < job.updates;
       first += gridDim.x * threads * batch) {
    int index[batch];
    T values[batch];
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) {
      index[k] = job.index[first + k * threads];
      values[k] = job.values[first + k * threads];
    }
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) sums.update(index[k], values[k]);
  }
  sums.flush();
}

template <class T, class Op>
Trial prepare(Keys keys) {
  const ScatterTrial<T, Op, int> trial(keys, 1 << 24);
  const auto ours = [](const Scatter<T, int>& job) {
    accumulate_kernel<Op><<<open_device().multiProcessorCount * blocks_per_multiprocessor, threads>>>(job);
  };
  return trial.between({trial.contender("atomsmith::block", Role::ours, ours), plain_peer(trial, keys)});
}

template <class T, class Op>
void add_rows(const std::string& name) {
  std::vector<std::string> patterns = seven_patterns();
  add_row({"block/dense, 2^10 slots", name, patterns,
           [](const std::string& pattern) { return prepare<T, Op>(Keys::named(pattern, 10)); }});
  patterns.insert(patterns.end(), {"low bits", "drift"});
  add_row({"block/hashed, 2^20 slots", name, patterns,
           [](const std::string& pattern) { return prepare<T, Op>(Keys::named(pattern, 20)); }});
}

const Registration registration([] {
  add_rows<float, Add>("f32 add");
  add_rows<unsigned long long, Add>("u64 add");
  add_rows<float, Max>("f32 max");
});

}  // namespace
}  // namespace bench
