// Hash-grid backward, on unrelated points and on samples along rays.
#include "../../examples/workloads/hash_grid_backward.cuh"
#include "workload_trial.cuh"

namespace bench {
namespace {

namespace example = workloads::hash_grid;

// As tiny-cuda-nn does.
struct HandWrittenRed {
  __half2* table;

  __device__ void operator()(example::corner left, example::corner right) const {
    add(left.entry, left.part);
    add(right.entry, right.part);
  }

  __device__ void add(unsigned entry, __half2 part) const {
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

Trial prepare(const std::string& pattern) {
  open_device();
  // An odd number, so that rays do not line up with warps.
  const example::problem input(pattern == "rays" ? 27 : 1);
  const workloads::device_array<__half2> table(example::levels * example::level_entries);
  return {8 * input.samples.gradients.size(),
          table.size(),
          {
              solving(input, table, "atomsmith::warp", Role::ours, backward<example::with_atomsmith>),
              solving(input, table, "red.f16x2", Role::peer, backward<HandWrittenRed>),
          }};
}

const Registration registration([] {
  add_row({"workloads/hash-grid backward", "f16x2, 2^18 samples", {"points", "rays"}, prepare});
});

}  // namespace
}  // namespace bench
