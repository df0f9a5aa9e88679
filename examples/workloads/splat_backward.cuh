// The backward pass of a Gaussian-splat rasteriser: a block for each tile, a thread for each pixel.
#pragma once

#include <atomsmith/warp.hpp>

#include "splat_scene.cuh"

namespace workloads::splatting {

// Of the colour (3), the conic (3), the position (2) and the opacity.
using gradient = atomsmith::array<float, 9>;

// All the lanes of a warp add to one splat, and pass the nine values in one call.
struct with_atomsmith {
  gradient* sums;
  __device__ void operator()(int id, const gradient& part) const {
    atomsmith::warp::store_add(sums + id, part);
  }
};

// Four blocks for each multiprocessor leave enough registers that nothing spills.
template <class Add>
__global__ void __launch_bounds__(tile_pixels, 4)
    backward_kernel(const splat* splats, const int* list_starts, const int* entries, const pixel* pixels,
                    Add add) {
  __shared__ splat batch[tile_pixels];
  const int tile = blockIdx.x, thread = threadIdx.x;
  const float2 centre = pixel_centre(tile, thread);
  const pixel own = pixels[tile * tile_pixels + thread];
  int warp_end = own.end;
  for (int distance = 16; distance > 0; distance /= 2)
    warp_end = max(warp_end, __shfl_xor_sync(~0U, warp_end, distance));

  float transmittance = own.transmittance;
  float behind = 0;  // the colour that further splats gave, times the pixel's gradient
  const int start = list_starts[tile];
  for (int end = list_starts[tile + 1]; end > start; end -= tile_pixels) {
    const int size = min(tile_pixels, end - start);
    __syncthreads();
    if (thread < size) batch[thread] = splats[entries[end - 1 - thread]];
    __syncthreads();

    for (int k = max(0, end - warp_end); k < size; ++k) {
      const splat& next = batch[k];
      const float dx = next.x - centre.x, dy = next.y - centre.y;
      float falloff = next.falloff(dx, dy);
      const bool seen = end - k <= own.end && next.opacity * falloff >= least_alpha;
      if (!__any_sync(~0U, seen)) continue;
      if (!seen) falloff = 0;

      const float alpha = next.opacity * falloff;
      const float undo = __fdividef(1, 1 - alpha);
      transmittance *= undo;
      const float weight = alpha * transmittance;
      const float (&by_colour)[3] = own.colour_gradient;
      const float shade =
          next.colour[0] * by_colour[0] + next.colour[1] * by_colour[1] + next.colour[2] * by_colour[2];
      const float by_alpha = shade * transmittance - behind * undo;
      const float by_exponent = -alpha * by_alpha;
      behind += shade * weight;
      add(next.id,
          gradient{{weight * by_colour[0], weight * by_colour[1], weight * by_colour[2],
                    0.5F * by_exponent * dx * dx, by_exponent * dx * dy, 0.5F * by_exponent * dy * dy,
                    by_exponent * (next.conic[0] * dx + next.conic[1] * dy),
                    by_exponent * (next.conic[1] * dx + next.conic[2] * dy), falloff * by_alpha}});
    }
  }
}

template <class Add>
void backward(const scene& view, Add add) {
  backward_kernel<<<tile_count, tile_pixels>>>(view.splats.data(), view.list_starts.data(),
                                               view.entries.data(), view.pixels.data(), add);
  check(cudaGetLastError());
}

// The reference.

struct in_double {
  double* sums;
  __device__ void operator()(int id, const gradient& part) const {
    for (std::size_t c = 0; c < gradient::size(); ++c) {
      if (part[c] != 0) atomicAdd(sums + id * gradient::size() + c, static_cast<double>(part[c]));
    }
  }
};

struct problem {
  scene view;
  device_array<double> reference{view.splats.size() * gradient::size()};

  explicit problem(int splat_count) : view(make_scene(splat_count)) {
    backward(view, in_double{reference.data()});
  }
  bool is_solved_by(const gradient* sums) const { return relative_error<float>(sums, reference) < 1e-4; }
};

}  // namespace workloads::splatting
