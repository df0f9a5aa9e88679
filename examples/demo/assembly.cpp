#include "assembly.hpp"

#include <algorithm>
#include <iterator>
#include <random>

namespace demo {

fields make_fluxes(const mesh& grid) {
  // Odd multiples of 1/64, of size below 1. Their sums are exact in any order, even in float, while they stay
  // below 2^18. So the results can be compared for equality, and one lost addition shows.
  std::mt19937 random(2);
  const auto draw = [&random] { return static_cast<float>(static_cast<int>(random() % 64) * 2 - 63) / 64; };

  fields fluxes(grid.faces.size());
  for (std::size_t i = 0; i < grid.faces.size(); ++i) {
    for (double& component : fluxes.momentum[i].items) component = draw();
    for (float& component : fluxes.tracers[i].items) component = draw();
    fluxes.wave_speed[i] = 1 + draw();
  }
  return fluxes;
}

fields assemble_serially(const mesh& grid, const fields& fluxes) {
  fields cells(grid.cell_count);
  for (std::size_t i = 0; i < grid.faces.size(); ++i) {
    const auto [owner, neighbour] = grid.faces[i];
    for (int k = 0; k < 3; ++k) {
      cells.momentum[owner][k] -= fluxes.momentum[i][k];
      cells.momentum[neighbour][k] += fluxes.momentum[i][k];
    }
    for (int k = 0; k < 4; ++k) {
      cells.tracers[owner][k] -= fluxes.tracers[i][k];
      cells.tracers[neighbour][k] += fluxes.tracers[i][k];
    }
    for (const int cell : {owner, neighbour}) {
      cells.wave_speed[cell] = std::max(cells.wave_speed[cell], fluxes.wave_speed[i]);
    }
  }
  return cells;
}

std::size_t count_wrong_cells(const fields& cells, const fields& expected) {
  const auto same = [](const auto& a, const auto& b) {
    return std::equal(std::begin(a.items), std::end(a.items), std::begin(b.items));
  };
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < expected.wave_speed.size(); ++i) {
    const bool right = same(cells.momentum[i], expected.momentum[i]) &&
                       same(cells.tracers[i], expected.tracers[i]) &&
                       cells.wave_speed[i] == expected.wave_speed[i];
    if (!right) ++wrong;
  }
  return wrong;
}

double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

}  // namespace demo
