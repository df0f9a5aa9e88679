// Hash-grid backward, on unrelated points and on samples along rays.
#include <atomsmith/block.hpp>  // CANDIDATE
#include "../../examples/workloads/hash_grid_backward.cuh"
#include "workload_trial.cuh"

namespace bench {
namespace {

namespace example = workloads::hash_grid;

// As tiny-cuda-nn does.
struct HandWrittenRed {
  __half2* table;

  __device__ void operator()(unsigned entry, __half2 part) const {
    const __half2_raw raw = part;
    asm volatile(
        "red.relaxed.gpu.global.add.noftz.f16x2 [%0], %1;" ::"l"(__cvta_generic_to_global(table + entry)),
        "r"(raw.x | unsigned{raw.y} << 16));
  }
};

template <class Adder>
void backward(const example::problem& input, __half2* table) {
  example::backward(input.samples, Adder{table});
}

// CANDIDATE BEGIN
struct ThreadLevel {
  __half2* table;
  __device__ void operator()(unsigned entry, __half2 part) const {
    atomsmith::store_add(table + entry, part);
  }
};

// The coarsest level, of 16^3 entries, goes through shared memory, in the first 128 blocks.
__global__ void __launch_bounds__(512)
    coarsest_in_block(const float3* positions, const __half2* gradients, __half2* table) {
  using accumulator = atomsmith::block::accumulator<__half2, atomsmith::op::add, 4096>;
  __shared__ accumulator::storage storage;
  if (blockIdx.x >= 128) {
    const unsigned i = example::batch_size + (blockIdx.x - 128) * 512 + threadIdx.x;
    example::spread(positions[i % example::batch_size], gradients[i], i / example::batch_size,
                    example::with_atomsmith{table});
    return;
  }
  const accumulator sums(storage, table, 4096);
  for (unsigned i = blockIdx.x * 512 + threadIdx.x; i < example::batch_size; i += 128 * 512)
    example::spread(positions[i], gradients[i], 0,
                    [&](unsigned entry, __half2 part) { sums.update(entry, part); });
  sums.flush();
}

void with_block(const example::problem& input, __half2* table) {
  coarsest_in_block<<<128 + (example::levels - 1) * example::batch_size / 512, 512>>>(
      input.samples.positions.data(), input.samples.gradients.data(), table);
}
// CANDIDATE END

Trial prepare(const std::string& pattern) {
  open_device();
  // An odd number, so that rays do not line up with warps.
  const example::problem input(pattern == "rays" ? 27 : 1);
  const workloads::device_array<__half2> table(example::levels * example::level_entries);
  return {8 * input.samples.gradients.size(),
          table.size(),
          {
              solving(input, table, "candidate: thread", Role::ours, backward<ThreadLevel>),  // CANDIDATE
              solving(input, table, "candidate: block + warp", Role::ours, with_block),       // CANDIDATE
              solving(input, table, "atomsmith::warp", Role::ours, backward<example::with_atomsmith>),
              solving(input, table, "red.f16x2", Role::peer, backward<HandWrittenRed>),
          }};
}

const Registration registration([] {
  add_row({"workloads/hash-grid backward", "f16x2, 2^18 samples", {"points", "rays"}, prepare});
});

}  // namespace
}  // namespace bench
