// Counting keys, beside CUB.
#include <atomsmith/scatter.hpp>
#include <cub/device/device_histogram.cuh>

#include "scatter_trial.cuh"

namespace bench {
namespace {

// CUB clears the bins itself, so our time includes that too.
template <class Key>
void count_with_scatter(const Scatter<int, Key>& job) {
  check_cuda(cudaMemsetAsync(job.out, 0, job.slots * sizeof(int)));
  check_cuda(atomsmith::device::scatter(atomsmith::op::add{}, job.out, job.slots, job.index,
                                        atomsmith::constant<int>{1}, job.updates));
}

// With no scratch, this only sets `bytes`.
template <class Key>
void count_with_cub(void* scratch, std::size_t& bytes, const Scatter<int, Key>& job) {
  const auto bins = static_cast<int>(job.slots);
  check_cuda(cub::DeviceHistogram::HistogramEven(scratch, bytes, job.index, job.out, bins + 1, 0, bins,
                                                 static_cast<int>(job.updates)));
}

template <class Key>
void add_bins(const std::string& name, std::uint32_t bin_bits) {
  add_row(
      {"histogram", name, seven_patterns(), [bin_bits](const std::string& pattern) {
         constexpr std::size_t updates = 1 << 24;
         const Keys keys = Keys::named(pattern, bin_bits);
         const ScatterTrial<int, Count, Key> trial(keys, updates);
         std::size_t bytes = 0;
         count_with_cub<Key>(nullptr, bytes, {nullptr, keys.indexer.slots(), nullptr, nullptr, updates, 1});
         const auto peer = [scratch = allocate<char>(bytes), bytes](const Scatter<int, Key>& job) mutable {
           count_with_cub(scratch.get(), bytes, job);
         };
         return trial.between(
             {trial.contender("atomsmith::device::scatter", Role::ours, count_with_scatter<Key>),
              trial.contender("cub::DeviceHistogram", Role::peer, peer)});
       }});
}

const Registration registration([] {
  add_bins<int>("256 bins, 32-bit keys", 8);
  add_bins<int>("4,096 bins, 32-bit keys", 12);
  add_bins<unsigned char>("256 bins, 8-bit keys", 8);
});

}  // namespace
}  // namespace bench
