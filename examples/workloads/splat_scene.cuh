// A made-up scene of projected Gaussian splats, binned into tiles and rendered, ready for the backward pass.
#pragma once

#include <algorithm>
#include <numeric>
#include <random>

#include "support.cuh"

namespace workloads::splatting {

inline constexpr int tile_side = 16;
inline constexpr int tile_pixels = tile_side * tile_side;
inline constexpr int tiles_across = 120;
inline constexpr int tiles_down = 68;
inline constexpr int tile_count = tiles_across * tiles_down;
inline constexpr float least_alpha = 1.0F / 255;

struct alignas(16) splat {
  float x, y, opacity;
  int id;
  float conic[3];  // the inverse of the covariance: xx, xy, yy
  float colour[3];

  __device__ float falloff(float dx, float dy) const {
    return __expf(-0.5F * (conic[0] * dx * dx + conic[2] * dy * dy) - conic[1] * dx * dy);
  }
};

// What the forward pass and the loss leave for a pixel. Pixels are stored tile by tile.
struct pixel {
  float transmittance;
  int end;  // of the entries in its tile's list that it has used
  float colour_gradient[3];
};

struct scene {
  device_array<splat> splats;
  device_array<int> list_starts;  // tile t lists entries list_starts[t] up to list_starts[t + 1]
  device_array<int> entries;      // splat ids, nearest first
  device_array<pixel> pixels{std::size_t{tile_count} * tile_pixels};
};

__device__ inline float2 pixel_centre(int tile, int pixel_in_tile) {
  const int column = tile % tiles_across * tile_side + pixel_in_tile % tile_side;
  const int row = tile / tiles_across * tile_side + pixel_in_tile / tile_side;
  return {static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
}

inline void render(const scene& view) {
  for_each(view.pixels.size(), [splats = view.splats.data(), starts = view.list_starts.data(),
                                entries = view.entries.data(), out = view.pixels.data()] __device__(int i) {
    const int tile = i / tile_pixels;
    const float2 centre = pixel_centre(tile, i % tile_pixels);
    pixel result{1, starts[tile], {}};
    for (int entry = starts[tile]; entry < starts[tile + 1]; ++entry) {
      const splat next = splats[entries[entry]];
      const float alpha = next.opacity * next.falloff(next.x - centre.x, next.y - centre.y);
      if (alpha < least_alpha) continue;
      if (result.transmittance * (1 - alpha) <= 1e-4F) break;
      result.transmittance *= 1 - alpha;
      result.end = entry + 1;
    }
    for (int c = 0; c < 3; ++c) result.colour_gradient[c] = random_between(-1, 1, i, 10 + c);
    out[i] = result;
  });
}

// Ellipses from 0.7 to 8 pixels in standard deviation, most of them small and faint, in no order of depth.
inline scene make_scene(int splat_count) {
  std::vector<int> by_depth(splat_count);
  std::iota(by_depth.begin(), by_depth.end(), 0);
  std::shuffle(by_depth.begin(), by_depth.end(), std::mt19937(1));

  std::vector<splat> splats(splat_count);
  std::vector<std::vector<int>> lists(tile_count);
  for (const int id : by_depth) {
    int stream = 0;
    const auto random = [&](float low, float high) { return random_between(low, high, id, stream++); };
    const float major = std::exp2(random(-0.5F, 3));
    const float minor = std::max(major * random(0.3F, 1), 0.7F);
    const float angle = random(0, 3.1416F);
    const float cos = std::cos(angle), sin = std::sin(angle);
    const float along = 1 / (major * major), across = 1 / (minor * minor);
    const splat made{random(0, tiles_across * tile_side),
                     random(0, tiles_down * tile_side),
                     std::exp2(random(-4, -0.02F)),
                     id,
                     {along * cos * cos + across * sin * sin, (along - across) * cos * sin,
                      along * sin * sin + across * cos * cos},
                     {random(0, 1), random(0, 1), random(0, 1)}};
    splats[id] = made;

    const auto tile_at = [](float position, int tiles) {
      return std::clamp(static_cast<int>(position / tile_side), 0, tiles - 1);
    };
    const float reach_x = 3 * std::hypot(major * cos, minor * sin);
    const float reach_y = 3 * std::hypot(major * sin, minor * cos);
    for (int y = tile_at(made.y - reach_y, tiles_down); y <= tile_at(made.y + reach_y, tiles_down); ++y) {
      for (int x = tile_at(made.x - reach_x, tiles_across); x <= tile_at(made.x + reach_x, tiles_across); ++x)
        lists[y * tiles_across + x].push_back(id);
    }
  }

  std::vector<int> starts{0}, entries;
  for (const std::vector<int>& list : lists) {
    entries.insert(entries.end(), list.begin(), list.end());
    starts.push_back(static_cast<int>(entries.size()));
  }
  const scene view{device_array<splat>(splats), device_array<int>(starts), device_array<int>(entries)};
  render(view);
  return view;
}

}  // namespace workloads::splatting
