#include "splat_backward.cuh"

using namespace workloads;
using namespace workloads::splatting;

int main() {
  return run_on_gpu([] {
    const problem input(1'000'000);
    const device_array<gradient> sums(input.view.splats.size());
    backward(input.view, with_atomsmith{sums.data()});
    return report("splat gradients", input.is_solved_by(sums.data()));
  });
}
