// Group-by on 20M rows. The columns are the numbers of keys.
#pragma once

#include <map>

#include "../../examples/workloads/group_by.cuh"
#include "../harness/callers.cuh"
#include "../harness/reference.cuh"
#include "scatter_trial.cuh"
#include "workload_carry.cuh"
#include "workload_group_by_sort.cuh"

namespace bench {

inline constexpr std::size_t group_by_rows = 20'000'000;
inline constexpr unsigned most_shared_keys = 128;

template <class T, class Op>
struct Aggregation : Case<T, Op> {
  // Beyond every value in the table.
  static T initial() {
    const T bound = static_cast<T>(sizeof(T) == 16 ? 0x1p100 : 0x1p60);
    return std::is_same_v<Op, Add> ? 0 : std::is_same_v<Op, Min> ? bound : -bound;
  }
  __device__ static T operand(std::uint32_t row) { return workloads::group_by::value_in_row<T>(row); }
};

// cuda::atomic_ref has no arithmetic on 128 bits.
template <class Op, cuda::thread_scope scope, class T>
__device__ void update_by_reference(T* results, unsigned key, T value) {
  if constexpr (sizeof(T) == 8) {
    Names<Op>::fetch_member(cuda::atomic_ref<T, scope>(results[key]), value, cuda::memory_order_relaxed);
  } else if constexpr (std::is_same_v<Op, Add>) {
    add_with_carry<scope>(results + key, value);
  } else {
    CasLoop::update<Case<T, Op>, Form::store>(Place<T>{results, 0, key}, value);
  }
}

template <class Op, class T>
__global__ void global_table_kernel(const unsigned* keys, const T* values, T* results) {
  const std::size_t row = thread_number();
  if (row < group_by_rows)
    update_by_reference<Op, cuda::thread_scope_device>(results, keys[row], values[row]);
}

// What cuDF does for up to 128 keys.
template <class Op, class T>
__global__ void shared_table_kernel(const unsigned* keys, const T* values, T* results, unsigned key_count,
                                    T initial) {
  __shared__ T partials[most_shared_keys];
  if (threadIdx.x < key_count) partials[threadIdx.x] = initial;
  __syncthreads();
  for (std::size_t row = thread_number(); row < group_by_rows; row += std::size_t{gridDim.x} * blockDim.x)
    update_by_reference<Op, cuda::thread_scope_block>(partials, keys[row], values[row]);
  __syncthreads();
  if (threadIdx.x < key_count)
    update_by_reference<Op, cuda::thread_scope_device>(results, threadIdx.x, partials[threadIdx.x]);
}

// The keys depend on their number alone, so all types share this.
inline const UpdatesBySlot& rows_by_key(const workloads::device_array<unsigned>& keys,
                                        std::size_t key_count) {
  static std::map<std::size_t, UpdatesBySlot> known;
  if (known.count(key_count) == 0) known[key_count] = group_by_slot(keys.to_host(), key_count);
  return known[key_count];
}

template <class T, class Op, class OurOp>
class GroupByTrial {
 public:
  explicit GroupByTrial(const std::string& key_count)
      : rows_((open_device(), workloads::group_by::make_table<T>(group_by_rows, std::stoul(key_count)))),
        expected_(expected_table<Aggregation<T, Op>>(rows_by_key(rows_.keys, rows_.key_count))) {}

  [[nodiscard]] Trial beside_global_peers() const {
    const auto atomics = [rows = rows_](T* results) {
      global_table_kernel<Op>
          <<<blocks_for(group_by_rows), block_threads>>>(rows.keys.data(), rows.values.data(), results);
    };
    const bool by_loop = sizeof(T) == 16 && !std::is_same_v<Op, Add>;
    return beside({contender(by_loop ? CasLoop::name() : CudaAtomicRef::name(), Role::peer, atomics),
                   contender("CUB sort, reduce by key", Role::peer, sort_and_reduce<Op>(rows_))});
  }

  [[nodiscard]] Trial beside_shared_tables() const {
    return beside({contender("shared tables", Role::peer, [rows = rows_](T* results) {
      shared_table_kernel<Op><<<8 * open_device().multiProcessorCount, block_threads>>>(
          rows.keys.data(), rows.values.data(), results, rows.key_count, Aggregation<T, Op>::initial());
    })});
  }

 private:
  [[nodiscard]] Trial beside(std::vector<Contender> contenders) const {
    contenders.push_back(contender("atomsmith::device::scatter", Role::ours, [rows = rows_](T* results) {
      workloads::group_by::aggregate(OurOp{}, rows, results);
    }));
    return {group_by_rows, rows_.key_count, std::move(contenders)};
  }

  Contender contender(const std::string& name, Role role, const std::function<void(T*)>& work) const {
    const auto key_count = static_cast<std::uint32_t>(rows_.key_count);
    T* results = reused<T>(Buffer::output, key_count);
    const auto run = [=] {
      evict_cache();
      fill(results, key_count, Aggregation<T, Op>::initial());
      return device_seconds([&] { work(results); });
    };
    return {name, role, run,
            [=, expected = expected_] { return tables_match<Case<T, Op>>(results, expected, key_count); }};
  }

  workloads::group_by::table<T> rows_;
  const T* expected_;
};

template <class T, class Op, class OurOp>
void add_aggregation(const std::string& name) {
  using Made = GroupByTrial<T, Op, OurOp>;
  add_row({"workloads/group-by", name, {"20", "128", "129", "10000", "1000000"}, [](const std::string& keys) {
             return Made(keys).beside_global_peers();
           }});
  if constexpr (sizeof(T) == 8 || std::is_same_v<Op, Add>) {
    add_row({"group-by beside shared tables", name, {"20", "128"}, [](const std::string& keys) {
               return Made(keys).beside_shared_tables();
             }});
  }
}

template <class T>
void add_group_by_rows(const std::string& type) {
  add_aggregation<T, Add, as::op::add>(type + " sum");
  add_aggregation<T, Min, as::op::min>(type + " min");
  add_aggregation<T, Max, as::op::max>(type + " max");
}

}  // namespace bench
