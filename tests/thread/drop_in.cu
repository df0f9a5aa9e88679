// One program, written for cuda::atomic_ref, built with its names and with ours.
#include <cuda/atomic>

#include "machine.hpp"

struct cuda_names {
  template <class T>
  using device_ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
  using block_counter = cuda::atomic<int, cuda::thread_scope_block>;
  static constexpr auto relaxed = cuda::memory_order_relaxed, acquire = cuda::memory_order_acquire,
                        acq_rel = cuda::memory_order_acq_rel;
};

struct our_names {
  template <class T>
  using device_ref = as::atomic_ref<T, as::scope::device>;
  using block_counter = as::atomic<int, as::scope::block>;
  static constexpr auto relaxed = as::order::relaxed, acquire = as::order::acquire,
                        acq_rel = as::order::acq_rel;
};

constexpr int blocks = 8, threads = 64;

struct statistics {
  double sum;
  long long least, balance;
  unsigned residues;
  int odd, greatest, head, finished, list_length;
  int next[blocks * threads];
};

// Gathers statistics of the thread ids, and pushes each id on a list that the last thread walks.
template <class Names>
struct gather {
  statistics* all;

  template <class T>
  __device__ static auto ref(T& x) {
    return typename Names::template device_ref<T>(x);
  }

  __device__ void operator()(int id) const {
    __shared__ typename Names::block_counter odd;
    if (threadIdx.x == 0) odd.store(0, Names::relaxed);
    __syncthreads();
    if (id % 2 == 1) odd++;
    __syncthreads();
    if (threadIdx.x == 0) ref(all->odd) += odd.load();

    ref(all->sum).fetch_add(id * 0.5, Names::relaxed);
    ref(all->least).fetch_min(-id, Names::relaxed);
    ref(all->greatest).fetch_max(id);
    ref(all->balance) -= 3;
    ref(all->residues) |= 1U << id % 5;

    const auto head = ref(all->head);
    int top = head.load(Names::relaxed);
    do {
      all->next[id] = top;
    } while (!head.compare_exchange_weak(top, id + 1, Names::acq_rel, Names::acquire));

    if (ref(all->finished).fetch_add(1, Names::acq_rel) != blocks * threads - 1) return;
    for (int node = head.exchange(0); node != 0 && all->list_length <= blocks * threads;
         node = all->next[node - 1]) {
      ++all->list_length;
    }
  }
};

template <class Names>
void check_statistics() {
  const object<statistics> all;
  launch(blocks, threads, gather<Names>{all.get()});
  const statistics found = all.read();
  CHECK(found.sum == 65408);
  CHECK(found.least == -511);
  CHECK(found.greatest == 511);
  CHECK(found.balance == -1536);
  CHECK(found.residues == 31);
  CHECK(found.odd == 256);
  CHECK(found.list_length == 512);
}

TEST_CASE("a program for cuda::atomic_ref runs with only the names changed") {
  skip_without_machine();
  check_statistics<cuda_names>();
  check_statistics<our_names>();
}
