// Runs one cell in every address space, and from every kind of warp, through a pointer whose space is known
// only at run time.
#pragma once

#include <cooperative_groups.h>

#include <random>

#include "history.hpp"

namespace spaces {

// Shared memory is the first block's, so to the second block of the cluster it is cluster-shared.
enum space : unsigned char { global, mapped, shared, local, space_count };

constexpr int blocks = MACHINE_HAS_CLUSTERS ? 2 : 1;
constexpr int threads = 77;  // the last warp is partial
constexpr int rounds = 3;
constexpr int objects = 10;  // in each space; the first and the last are guards

struct job {
  bool active, returns;
  space where;
  int index;
};

struct plan {
  const char* name;
  job (*job_of)(int id, unsigned random);
};

inline int any_object(unsigned random) { return 1 + static_cast<int>(random >> 8) % (objects - 2); }

inline const plan plans[] = {
    {"one global object", [](int, unsigned) { return job{true, true, global, 1}; }},
    {"runs of lanes", [](int id, unsigned) { return job{true, true, global, 1 + id / 5 % 8}; }},
    {"interleaved lanes", [](int id, unsigned) { return job{true, true, global, 1 + id % 2 * 4}; }},
    {"some lanes sit out", [](int, unsigned r) { return job{r % 3 != 0, true, global, any_object(r)}; }},
    {"the last lane of each warp", [](int id, unsigned) { return job{id % 32 == 31, true, global, 3}; }},
    {"lanes in different branches",
     [](int, unsigned r) { return job{true, r % 2 == 0, global, any_object(r)}; }},
    {"mapped host memory", [](int, unsigned r) { return job{true, true, mapped, any_object(r)}; }},
    {"shared and cluster-shared memory",
     [](int, unsigned r) { return job{true, true, shared, any_object(r)}; }},
    {"local memory", [](int, unsigned r) { return job{true, true, local, any_object(r)}; }},
    {"lanes in different spaces",
     [](int id, unsigned) { return job{true, true, id % 8 < 4 ? global : shared, 1}; }},
    {"no results, in any space",
     [](int, unsigned r) { return job{true, false, space(r % space_count), any_object(r)}; }},
};

__device__ inline void wait_for_all() {
#if MACHINE_HAS_CLUSTERS
  cooperative_groups::this_cluster().sync();
#else
  __syncthreads();
#endif
}

// A Cell has `scalar`, `width`, `type`, `operand(random)`, `model(old, value)`, `fetch` and `store`.
template <class Cell, class T = typename Cell::type>
struct run_jobs {
  const job* jobs;
  T initial;
  T* values;  // each job's operand, and then its old value
  T *in_global, *in_mapped;
  T* finals;  // the objects of each space, and then each thread's local ones

  __device__ void operator()(int id) const {
    __shared__ T own_shared[objects];
    T in_local[objects];
    T* in_shared = own_shared;
#if MACHINE_HAS_CLUSTERS
    if (blockIdx.x != 0) in_shared = cooperative_groups::this_cluster().map_shared_rank(in_shared, 0);
#endif
    T* const bases[] = {in_global, in_mapped, in_shared, in_local};
    const int first_owned = id == blocks * threads - 1 ? 0 : local * objects;

    wait_for_all();
#pragma unroll 1
    for (int i = first_owned; i < space_count * objects; ++i)
      as::store(bases[i / objects] + i % objects, initial);
    wait_for_all();
#pragma unroll 1
    for (int i = id * rounds; i < (id + 1) * rounds; ++i) {
      if (!jobs[i].active) continue;
      T* const at = bases[jobs[i].where] + jobs[i].index;
      if (jobs[i].returns) {
        values[i] = Cell::fetch(at, values[i]);
      } else {
        Cell::store(at, values[i]);
      }
    }
    wait_for_all();
#pragma unroll 1
    for (int i = first_owned; i < space_count * objects; ++i) {
      finals[i < local * objects ? i : i + id * objects] = as::load(bases[i / objects] + i % objects);
    }
    wait_for_all();
  }
};

// Judges each component of each object. Operands are such that any order gives the same result, if
// Cell::commutes.
template <class Cell, class Scalar = typename Cell::scalar>
void judge(const std::vector<job>& jobs, Scalar initial, const std::vector<Scalar>& operands,
           const std::vector<Scalar>& olds, const std::vector<Scalar>& finals) {
  std::vector<Scalar> wanted(finals.size(), initial);
  std::vector<bool> all_returned(finals.size(), true);
  std::vector<history<Scalar>> histories;
  for (const Scalar last : finals) histories.emplace_back(initial, last);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::size_t number = i / Cell::width;
    const job& done = jobs[number];
    if (!done.active) continue;
    const std::size_t bank = done.where + (done.where == local ? number / rounds : 0);
    const std::size_t place = (bank * objects + done.index) * Cell::width + i % Cell::width;
    wanted[place] = Cell::model(wanted[place], operands[i]);
    histories[place].add(olds[i], Cell::model(olds[i], operands[i]));
    if (!done.returns || !Cell::returns) all_returned[place] = false;
  }
  int wrong_results = 0, wrong_histories = 0;
  for (std::size_t place = 0; place < finals.size(); ++place) {
    wrong_results += Cell::commutes && bits(finals[place]) != bits(wanted[place]) ? 1 : 0;
    wrong_histories += all_returned[place] && !histories[place].balances() ? 1 : 0;
  }
  CHECK(wrong_results == 0);
  CHECK(wrong_histories == 0);
}

template <class Cell>
void check_cell() {
  using T = typename Cell::type;
  using Scalar = typename Cell::scalar;
  const buffer<T> in_global(objects), in_mapped(objects, support::memory::mapped);
  const buffer<Scalar> finals((local + blocks * threads) * objects * Cell::width);
  std::mt19937 random(1);
  for (const plan& chosen : plans) {
    INFO(chosen.name << ": " << __PRETTY_FUNCTION__);
    std::vector<job> jobs;
    std::vector<Scalar> operands;
    for (int i = 0; i < blocks * threads * rounds; ++i) {
      jobs.push_back(chosen.job_of(i / rounds, random()));
      for (int component = 0; component < Cell::width; ++component)
        operands.push_back(Cell::operand(random()));
    }
    as::array<Scalar, Cell::width> initial;
    std::fill(initial.begin(), initial.end(), Cell::operand(random()));

    const buffer<job> device_jobs(jobs);
    const buffer<Scalar> values(operands);
    launch(blocks, threads,
           run_jobs<Cell>{device_jobs.data(), same_bytes<T>(initial), reinterpret_cast<T*>(values.data()),
                          in_global.data(), in_mapped.data(), reinterpret_cast<T*>(finals.data())},
           blocks);
    judge<Cell>(jobs, initial[0], operands, values.read(), finals.read());
  }
}

template <class... Cells>
void check_cells() {
  skip_without_machine();
  (check_cell<Cells>(), ...);
}

// Odd, so that products never reach zero. Floats get small integers of either sign, whose sums are exact.
template <class Scalar, int Width>
struct cell {
  using scalar = Scalar;
  using type = std::conditional_t<Width == 1, Scalar, as::vector<Scalar, Width>>;
  static constexpr int width = Width;
  static constexpr bool commutes = true, returns = true;

  static Scalar operand(unsigned random) {
    if constexpr (std::is_floating_point_v<Scalar> || std::is_class_v<Scalar>) {
      return static_cast<float>(static_cast<int>(random % 16) * 2 - 15);
    } else {
      return static_cast<Scalar>(random * (as::uint128{0x9E3779B97F4A7C15} << 64 | 0xF39CC0605CEDC835) | 1);
    }
  }
};

#define SPACES_CELL(name, operation, result)                                                        \
  template <class Scalar, int Width = 1>                                                            \
  struct name : cell<Scalar, Width> {                                                               \
    using type = typename cell<Scalar, Width>::type;                                                \
    static Scalar model(Scalar old, Scalar value) { return static_cast<Scalar>(result); }           \
    __device__ static type fetch(type* at, type value) { return as::fetch_##operation(at, value); } \
    __device__ static void store(type* at, type value) { as::store_##operation(at, value); }        \
  }
SPACES_CELL(sum, add, old + value);
SPACES_CELL(difference, sub, old - value);
SPACES_CELL(product, mul, 1U * old * value);
SPACES_CELL(least, min, value < old ? value : old);
SPACES_CELL(greatest, max, old < value ? value : old);
SPACES_CELL(greatest_or_nan, fmaximum, old < value ? value : old);
SPACES_CELL(common_bits, and, (old & value));
SPACES_CELL(parity, xor, old ^ value);
#undef SPACES_CELL

}  // namespace spaces
