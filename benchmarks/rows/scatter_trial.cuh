// A trial whose indices and values lie in memory. Every value is a whole number, so CUDA's integer
// atomics give the exact result, whatever the order of the updates.
#pragma once

#include <cuda_bf16.h>

#include <algorithm>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "../harness/device.cuh"
#include "../harness/operations.hpp"
#include "../harness/row.hpp"

namespace bench {

// The slot of update i: one of the seven patterns, or one of two that are hard on a cache of hot keys.
struct Keys {
  enum class Twist : std::uint8_t { none, low_bits, drift };
  Indexer indexer;
  Twist twist = Twist::none;

  static Keys named(const std::string& name, std::uint32_t slot_bits) {
    if (name == "low bits") return {{Pattern::hot256, slot_bits}, Twist::low_bits};
    if (name == "drift") return {{Pattern::hot256, slot_bits}, Twist::drift};
    return {{pattern_named(name), slot_bits}};
  }

  __device__ std::uint32_t operator()(std::uint32_t i) const {
    if (twist == Twist::low_bits) return indexer(i) << (indexer.slot_bits - 8);
    // Each hot key lives for 2^17 updates, and one of the 256 is replaced at every 512th.
    if (twist == Twist::drift) return scramble(indexer(i) + i / 512) >> (32 - indexer.slot_bits);
    return indexer(i);
  }
};

// What a contender is given. `updates` and `slots` count rows of `width` values.
template <class T, class Index>
struct Scatter {
  T* out;
  std::size_t slots;
  Index* index;
  T* values;
  std::size_t updates;
  std::uint32_t width;
};

// A histogram's operation.
struct Count : Add {};

template <class T, class Op>
__device__ int whole_operand(std::size_t element) {
  const auto bits = static_cast<int>(scramble(static_cast<std::uint32_t>(element)));
  // Odd, and as often negative as positive, which keeps a float's partial sums small and so exact.
  constexpr int dropped_bits = std::is_same_v<Op, Max> ? 8
                               : is_integer<T>         ? 16
                               : is_narrow_float<T>    ? 30
                                                       : 28;
  return std::is_same_v<Op, Count> ? 1 : bits >> dropped_bits | 1;
}

template <class Op>
inline constexpr int whole_initial = std::is_same_v<Op, Max> ? -(1 << 24) : 0;

template <class Index>
__global__ void index_kernel(Index* index, std::size_t updates, Keys keys) {
  if (thread_number() < updates) index[thread_number()] = static_cast<Index>(keys(thread_number()));
}

template <class T, class Index>
__global__ void count_kernel(Scatter<T, Index> job, unsigned* counts) {
  if (thread_number() < job.updates) atomicAdd(counts + job.index[thread_number()], 1);
}

// Given `counts`, all but some 500 of a slot's values are zero, so that a 16-bit float holds every partial
// sum.
template <class Op, class T, class Index>
__global__ void value_kernel(Scatter<T, Index> job, const unsigned* counts) {
  const std::size_t element = thread_number();
  if (element >= job.updates * job.width) return;
  const bool dropped = counts != nullptr && __umulhi(scramble(scramble(element) + 1),
                                                     counts[job.index[element / job.width]]) >= 500;
  job.values[element] = static_cast<T>(dropped ? 0 : whole_operand<T, Op>(element));
}

template <class Op, class T, class Index>
__global__ void exact_kernel(Scatter<T, Index> job, int* exact) {
  const std::size_t element = thread_number();
  if (element >= job.updates * job.width) return;
  int* slot =
      exact + static_cast<std::size_t>(job.index[element / job.width]) * job.width + element % job.width;
  const auto value = static_cast<int>(job.values[element]);
  if constexpr (std::is_same_v<Op, Max>) {
    atomicMax(slot, value);
  } else if (value != 0) {
    atomicAdd(slot, value);
  }
}

template <class T>
__global__ void differs_kernel(const T* actual, const int* exact, std::size_t count, unsigned* differs) {
  const std::size_t i = thread_number();
  if (i < count && !(actual[i] == static_cast<T>(exact[i]))) *differs = 1;
}

// The compiler cannot know that `sink` is null.
template <class Word>
__global__ void read_kernel(const Word* words, unsigned* sink) {
  const Word word = words[thread_number()];
  if ((word.x ^ word.y ^ word.z ^ word.w) == 1 && sink != nullptr) *sink = 1;
}

// Otherwise a later run would find part of its input in the cache.
inline void evict_cache() {
  static const std::size_t count = 2 * std::size_t(open_device().l2CacheSize) / sizeof(uint4);
  static const DeviceArray<uint4> words = allocate<uint4>(count);
  read_kernel<<<count / block_threads, block_threads>>>(words.get(), nullptr);
}

template <class T, class Op, class Index>
class ScatterTrial {
 public:
  using Job = Scatter<T, Index>;
  using Launch = std::function<void(const Job&)>;

  ScatterTrial(Keys keys, std::size_t updates, std::uint32_t width = 1)
      : elements_(std::size_t{keys.indexer.slots()} * width),
        index_((open_device(), allocate<Index>(updates))),
        values_(allocate<T>(updates * width)),
        job_{reused<T>(Buffer::output, elements_),
             keys.indexer.slots(),
             index_.get(),
             values_.get(),
             updates,
             width} {
    index_kernel<<<blocks_for(updates), block_threads>>>(job_.index, updates, keys);
    make_values(nullptr);
  }

  // A contender too slow for the whole input does the first `limit` updates, and its time is scaled up.
  [[nodiscard]] Contender contender(const std::string& name, Role role, const Launch& launch,
                                    std::size_t limit = ~std::size_t{0}) const {
    Job job = job_;
    job.updates = std::min(limit, job.updates);
    const double scale = static_cast<double>(job_.updates) / static_cast<double>(job.updates);
    return {name, role, [*this, launch, job, scale] { return scale * run(launch, job); },
            [*this, launch, job] { return check(launch, job); }};
  }

  [[nodiscard]] Trial between(std::vector<Contender> contenders) const {
    return {job_.updates, job_.slots, std::move(contenders)};
  }

 private:
  void make_values(const unsigned* counts) const {
    value_kernel<Op><<<blocks_for(job_.updates * job_.width), block_threads>>>(job_, counts);
  }

  double run(const Launch& launch, const Job& job) const {
    evict_cache();
    fill(job.out, elements_, static_cast<T>(whole_initial<Op>));
    return device_seconds([&] { launch(job); });
  }

  bool check(const Launch& launch, const Job& job) const {
    if (!is_narrow_float<T>) return is_exact(job);
    auto* counts = reused<unsigned>(Buffer::expected, job.slots);
    fill(counts, job.slots, 0U);
    count_kernel<<<blocks_for(job.updates), block_threads>>>(job, counts);
    make_values(counts);
    run(launch, job);
    const bool exact = is_exact(job);
    make_values(nullptr);
    return exact;
  }

  [[nodiscard]] bool is_exact(const Job& job) const {
    int* exact = reused<int>(Buffer::expected, elements_);
    auto* flag = reused<unsigned>(Buffer::flag, 1);
    fill(exact, elements_, whole_initial<Op>);
    fill(flag, 1, 0U);
    exact_kernel<Op><<<blocks_for(job.updates * job.width), block_threads>>>(job, exact);
    differs_kernel<<<blocks_for(elements_), block_threads>>>(job.out, exact, elements_, flag);
    check_cuda(cudaGetLastError());
    unsigned differs = 1;
    check_cuda(cudaMemcpy(&differs, flag, sizeof differs, cudaMemcpyDeviceToHost));
    return differs == 0;
  }

  std::size_t elements_;
  DeviceArray<Index> index_;
  DeviceArray<T> values_;
  Job job_;
};

}  // namespace bench
