// Gaussian-splat backward. An update is one splat in one tile. Both contenders keep a splat's nine sums side
// by side, where gsplat has four arrays.
#include "../../examples/workloads/splat_backward.cuh"
#include "workload_trial.cuh"

namespace bench {
namespace {

namespace example = workloads::splatting;

// As gsplat does.
struct WarpSumThenOneLane {
  example::gradient* sums;

  __device__ void operator()(int id, example::gradient part) const {
#pragma unroll
    for (float& sum : part.items) {
#pragma unroll
      for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0U, sum, distance);
    }
    if (threadIdx.x % 32 != 0) return;
#pragma unroll
    for (std::size_t c = 0; c < example::gradient::size(); ++c) atomicAdd(&sums[id][c], part[c]);
  }
};

template <class Adder>
void backward(const example::problem& input, example::gradient* sums) {
  example::backward(input.view, Adder{sums});
}

Trial prepare(const std::string& /*pattern*/) {
  open_device();
  const example::problem input(1'000'000);
  const workloads::device_array<example::gradient> sums(input.view.splats.size());
  return {input.view.entries.size(),
          sums.size(),
          {solving(input, sums, "atomsmith::warp", Role::ours, backward<example::with_atomsmith>),
           solving(input, sums, "warp sum, then one lane", Role::peer, backward<WarpSumThenOneLane>)}};
}

const Registration registration([] {
  add_row({"workloads/splat backward", "f32x9, 1M splats", {"1920x1088"}, prepare});
});

}  // namespace
}  // namespace bench
