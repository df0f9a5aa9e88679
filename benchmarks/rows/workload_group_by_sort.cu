#include "workload_group_by_sort.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cuda/std/bit>

#include "../harness/device.cuh"
#include "../harness/operations.hpp"

namespace bench {

using workloads::device_array;
using workloads::group_by::table;

template <class Op>
struct Apply {
  template <class T>
  __device__ T operator()(T left, T right) const {
    return Op::apply(left, right);
  }
};

template <class Op, class T>
std::function<void(T*)> sort_and_reduce(const table<T>& rows) {
  const auto count = static_cast<int>(rows.keys.size());
  const device_array<unsigned> keys(count), unique_keys(rows.key_count), runs(1);
  const device_array<T> values(count);

  // With null scratch, each only sets `bytes`.
  const auto sort = [=](void* scratch, std::size_t& bytes) {
    // One sort serves all types of a size, and it reads only the bits that keys use.
    using Word = Wrapping<T>;
    check_cuda(cub::DeviceRadixSort::SortPairs(scratch, bytes, rows.keys.data(), keys.data(),
                                               reinterpret_cast<const Word*>(rows.values.data()),
                                               reinterpret_cast<Word*>(values.data()), count, 0,
                                               static_cast<int>(cuda::std::bit_width(rows.key_count - 1))));
  };
  const auto reduce = [=](void* scratch, std::size_t& bytes, T* results) {
    check_cuda(cub::DeviceReduce::ReduceByKey(scratch, bytes, keys.data(), unique_keys.data(), values.data(),
                                              results, runs.data(), Apply<Op>{}, count));
  };
  std::size_t sort_bytes = 0, reduce_bytes = 0;
  sort(nullptr, sort_bytes);
  reduce(nullptr, reduce_bytes, nullptr);
  const device_array<char> scratch(std::max(sort_bytes, reduce_bytes));
  return [=](T* results) {
    std::size_t bytes = scratch.size();
    sort(scratch.data(), bytes);
    reduce(scratch.data(), bytes, results);
  };
}

#define BENCH_INSTANTIATE(T)                                              \
  template std::function<void(T*)> sort_and_reduce<Add>(const table<T>&); \
  template std::function<void(T*)> sort_and_reduce<Min>(const table<T>&); \
  template std::function<void(T*)> sort_and_reduce<Max>(const table<T>&)

BENCH_INSTANTIATE(long long);
BENCH_INSTANTIATE(double);
BENCH_INSTANTIATE(Int128);

}  // namespace bench
