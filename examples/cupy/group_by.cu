// Compiled at run time, after the single header of atomics.yaml.

// Gives each key its maximum, count and sum, and each value its own place among those of its key.
extern "C" __global__ void group_by(const int* keys, const atomics::float16* values, int n, int groups,
                                    atomics::float16* maxima, int* counts, int* places, double* sums) {
  using accumulator = atomics::block::accumulator<double, atomics::op::add, 1024>;
  __shared__ accumulator::storage storage;
  const accumulator block_sums(storage, sums, groups);

  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomics::store_max(maxima + keys[i], values[i]);
    places[i] = atomics::warp::fetch_add(counts + keys[i], 1);
    block_sums.update(keys[i], static_cast<float>(values[i]));
  }
  block_sums.flush();
}
