#include "hash_grid_backward.cuh"

using namespace workloads;
using namespace workloads::hash_grid;

int main() {
  return run_on_gpu([] {
    const problem input(/*samples_per_ray=*/27);
    const device_array<__half2> table(levels * level_entries);
    backward(input.samples, with_atomsmith{table.data()});
    return report("hash-grid gradients", input.is_solved_by(table.data()));
  });
}
