// The backward pass of a multi-resolution hash encoding: a thread for each sample and level spreads the
// gradient of two features over the eight corners of its cell.
#pragma once

#include <cuda_fp16.h>

#include <atomsmith/warp.hpp>

#include "support.cuh"

namespace workloads::hash_grid {

inline constexpr unsigned levels = 16;
inline constexpr unsigned level_entries = 1 << 19;
inline constexpr unsigned batch_size = 1 << 18;

struct corner {
  unsigned entry;
  __half2 part;
};

// Samples along a ray share cells on the coarser levels, and the two ends of an edge along x mostly lie side
// by side in the table.
struct with_atomsmith {
  __half2* table;
  __device__ void operator()(corner left, corner right) const {
    atomsmith::warp::store_add(table + left.entry, left.part, table + right.entry, right.part);
  }
};

template <class Add>
__device__ void spread(float3 position, __half2 gradient, unsigned level, const Add& add) {
  // 16, and half as fine again on each level.
  const unsigned side = __float2uint_rn(16 * exp2f(0.5849625F * static_cast<float>(level)));
  const bool is_dense = side <= 80;  // 80^3 entries fit
  const auto scale = static_cast<float>(side - 1);
  const float3 at{position.x * scale, position.y * scale, position.z * scale};
  const float3 cell{floorf(at.x), floorf(at.y), floorf(at.z)};
  const auto corner_at = [&](unsigned dx, unsigned dy, unsigned dz) -> corner {
    const unsigned x = static_cast<unsigned>(cell.x) + dx;
    const unsigned y = static_cast<unsigned>(cell.y) + dy;
    const unsigned z = static_cast<unsigned>(cell.z) + dz;
    const float weight = (dx != 0 ? at.x - cell.x : 1 - (at.x - cell.x)) *
                         (dy != 0 ? at.y - cell.y : 1 - (at.y - cell.y)) *
                         (dz != 0 ? at.z - cell.z : 1 - (at.z - cell.z));
    const unsigned entry = is_dense ? x + side * (y + side * z) : x ^ y * 2654435761U ^ z * 805459861U;
    return {level * level_entries + entry % level_entries, __hmul2(__float2half2_rn(weight), gradient)};
  };
#pragma unroll
  for (unsigned edge = 0; edge < 4; ++edge)
    add(corner_at(0, edge % 2, edge / 2), corner_at(1, edge % 2, edge / 2));
}

struct batch {
  device_array<float3> positions{batch_size};            // in the unit cube
  device_array<__half2> gradients{levels * batch_size};  // level by level
};

template <class Add>
void backward(const batch& samples, Add add) {
  for_each(samples.gradients.size(),
           [add, positions = samples.positions.data(), gradients = samples.gradients.data()] __device__(
               unsigned i) { spread(positions[i % batch_size], gradients[i], i / batch_size, add); });
}

// The input and the reference.

// Each ray takes steps of 1/1024 of the cube's diagonal. With one sample for each, they are all unrelated.
inline batch make_batch(unsigned samples_per_ray) {
  const batch made;
  for_each(batch_size, [=, positions = made.positions.data()] __device__(unsigned i) {
    const unsigned ray = i / samples_per_ray;
    const auto random = [=](float low, float high, int stream) {
      return random_between(low, high, ray, stream);
    };
    const float3 direction{random(-1, 1, 0), random(-1, 1, 1), random(-1, 1, 2)};
    const float length = static_cast<float>(i % samples_per_ray) * sqrtf(3) / 1024 *
                         rnorm3df(direction.x, direction.y, direction.z);
    const auto wrap = [](float x) { return fminf(x - floorf(x), 0.999999F); };
    positions[i] = {wrap(random(0, 1, 3) + length * direction.x),
                    wrap(random(0, 1, 4) + length * direction.y),
                    wrap(random(0, 1, 5) + length * direction.z)};
  });
  for_each(made.gradients.size(), [gradients = made.gradients.data()] __device__(unsigned i) {
    gradients[i] = __floats2half2_rn(random_between(-1, 1, i, 6), random_between(-1, 1, i, 7));
  });
  return made;
}

struct in_double {
  double* table;
  __device__ void operator()(corner left, corner right) const {
    const corner ends[] = {left, right};
    for (const auto& [entry, part] : ends) {
      atomicAdd(table + 2 * entry, static_cast<double>(__low2float(part)));
      atomicAdd(table + 2 * entry + 1, static_cast<double>(__high2float(part)));
    }
  }
};

struct problem {
  batch samples;
  device_array<double> reference{2 * levels * level_entries};

  explicit problem(unsigned samples_per_ray) : samples(make_batch(samples_per_ray)) {
    backward(samples, in_double{reference.data()});
  }
  // A coarse entry takes some 600 additions, each rounded to 11 bits.
  bool is_solved_by(const __half2* table) const { return relative_error<__half>(table, reference) < 5e-3; }
};

}  // namespace workloads::hash_grid
