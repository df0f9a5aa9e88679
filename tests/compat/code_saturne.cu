// assembled_value across the lanes of a warp.
#include <cuda_fp16.h>

#include <atomsmith/compat/code_saturne.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <vector>

#include "gpu.cuh"

namespace {

using support::buffer;
using Tensor = assembled_value<double, 3, 3>;
constexpr int components = 9;

__host__ __device__ int cell_of(int face, int cells) { return (face * face + face / 3) % cells; }
__host__ __device__ int flux_of(int face, int component) { return face % 11 * (component + 1) + 1; }

__device__ Tensor flux(int face) {
  Tensor value;
  for (int k = 0; k < components; ++k) value[k / 3][k % 3].get() = flux_of(face, k);
  return value;
}

// The barrier keeps the lanes past the bound alive, so that waiting for them would never end.
__global__ void assemble(double (*tensors)[3][3], float* scalars, int cells, int faces) {
  const int face = blockIdx.x * blockDim.x + threadIdx.x;
  if (face < faces) {
    const int cell = cell_of(face, cells);
    Tensor::ref(tensors[cell]).conflict_free_add(-1u, flux(face));
    if (face % 3 == 0) assembled_value<float>::ref(scalars[cell]).conflict_free_add(-1u, flux_of(face, 0));
  }
  __syncthreads();
}

struct lane_record {
  cs_hip_mask_t peers;
  bool leads;
  double shuffled[components], sum[components];
};

// The lanes outside `present` leave at once.
__global__ void use_building_blocks(double (*tensors)[3][3], int cells, cs_hip_mask_t present,
                                    cs_hip_mask_t mask, unsigned source, lane_record* records) {
  const int lane = threadIdx.x;
  if ((present >> lane & 1) == 0) return;
  lane_record& record = records[lane];
  Tensor value = flux(lane);
  const Tensor shuffled = value.shuffle(mask, source);
  record.peers = Tensor::ref(tensors[cell_of(lane, cells)]).conflict_mask(mask);
  record.leads = value.reduce_add(mask, record.peers);
  for (int k = 0; k < components; ++k) {
    record.shuffled[k] = *shuffled[k / 3][k % 3];
    record.sum[k] = *value[k / 3][k % 3];
  }
}

}  // namespace

TEST_CASE("code_saturne: a full mask is right inside a bounds check and in a partial warp") {
  support::skip_without_gpu();
  const int cells = GENERATE(1, 7, 1000);
  const int threads = GENERATE(20, 77, 128);
  constexpr int faces = 1003;
  CAPTURE(cells, threads);
  std::vector<double> expected_tensors(cells * components);
  std::vector<float> expected_scalars(cells);
  for (int face = 0; face < faces; ++face) {
    const int cell = cell_of(face, cells);
    for (int k = 0; k < components; ++k) expected_tensors[cell * components + k] += flux_of(face, k);
    if (face % 3 == 0) expected_scalars[cell] += flux_of(face, 0);
  }
  const buffer<double> tensors(cells * components);
  const buffer<float> scalars(cells);
  assemble<<<faces / threads + 1, threads>>>(reinterpret_cast<double (*)[3][3]>(tensors.data()),
                                             scalars.data(), cells, faces);
  CHECK(tensors.read() == expected_tensors);
  CHECK(scalars.read() == expected_scalars);
}

TEST_CASE("code_saturne: shuffle, conflict_mask and reduce_add") {
  support::skip_without_gpu();
  constexpr int lanes = 32;
  constexpr int source = 5;
  const int cells = GENERATE(1, 5, 1000);
  const cs_hip_mask_t present = GENERATE(0xffffffffU, 0x000fffffU, 0xa5a5a5a5U);
  const bool names_absent_lanes = GENERATE(false, true);
  CAPTURE(cells, present, names_absent_lanes);
  const buffer<double> tensors(cells * components);
  const buffer<lane_record> output(lanes);
  use_building_blocks<<<1, lanes>>>(reinterpret_cast<double (*)[3][3]>(tensors.data()), cells, present,
                                    names_absent_lanes ? -1u : present, source, output.data());
  const auto records = output.read();
  for (int lane = 0; lane < lanes; ++lane) {
    if ((present >> lane & 1) == 0) continue;
    CAPTURE(lane);
    cs_hip_mask_t peers = 0;
    int leaders = 0;
    double sum[components] = {};
    for (int other = 0; other < lanes; ++other) {
      if ((present >> other & 1) == 0 || cell_of(other, cells) != cell_of(lane, cells)) continue;
      peers |= 1U << other;
      leaders += records[other].leads ? 1 : 0;
      for (int k = 0; k < components; ++k) sum[k] += flux_of(other, k);
    }
    CHECK(records[lane].peers == peers);
    CHECK(leaders == 1);
    for (int k = 0; k < components; ++k) {
      CHECK(records[lane].shuffled[k] == flux_of(source, k));
      if (records[lane].leads) CHECK(records[lane].sum[k] == sum[k]);
    }
  }
}
