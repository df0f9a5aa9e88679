// The job: each face carries a flux, which is added to the cell on one side and taken from the other.
#pragma once

#include <atomsmith/atomic.hpp>
#include <string>
#include <vector>

#include "mesh.hpp"

namespace demo {

using float4 = atomsmith::vector<float, 4>;

// One value of each field for every face, or for every cell.
struct fields {
  explicit fields(std::size_t count) : momentum(count), tracers(count), wave_speed(count) {}

  std::vector<atomsmith::array<double, 3>> momentum;  // summed
  std::vector<float4> tracers;                        // summed
  std::vector<float> wave_speed;                      // the greatest is kept
};

// The same arrays as a kernel sees them, in host or device memory.
struct field_pointers {
  double (*momentum)[3];
  float4* tracers;
  float* wave_speed;
};

// `Atomics::update(cells, cell, momentum, tracers, wave_speed)` is the only part that the methods differ in.
template <class Atomics>
ATOMSMITH_HOST_DEVICE void assemble_face(const face* faces, const field_pointers& fluxes, std::size_t index,
                                         const field_pointers& cells) {
  const face sides = faces[index];
  const float wave_speed = fluxes.wave_speed[index];
  float4 tracers = fluxes.tracers[index];
  double momentum[3] = {fluxes.momentum[index][0], fluxes.momentum[index][1], fluxes.momentum[index][2]};

  Atomics::update(cells, sides.neighbour, momentum, tracers, wave_speed);
  for (double& component : momentum) component = -component;
  for (float& component : tracers.items) component = -component;
  Atomics::update(cells, sides.owner, momentum, tracers, wave_speed);
}

struct with_atomsmith {
  ATOMSMITH_HOST_DEVICE static void update(const field_pointers& cells, int cell, const double (&momentum)[3],
                                           float4 tracers, float wave_speed) {
    atomsmith::store_add(cells.momentum + cell, momentum);
    atomsmith::store_add(cells.tracers + cell, tracers);
    atomsmith::store_max(cells.wave_speed + cell, wave_speed);
  }
};

struct method_result {
  std::string name;
  double milliseconds;  // the median of several runs, each from zeroed cells
  fields cells;         // as the last run left them
};

struct comparison {
  std::string hardware;
  std::vector<method_result> methods;  // atomsmith first
};

fields make_fluxes(const mesh& grid);
fields assemble_serially(const mesh& grid, const fields& fluxes);
std::size_t count_wrong_cells(const fields& cells, const fields& expected);
double median(std::vector<double> samples);

comparison compare_on_cpu(const mesh& grid, const fields& fluxes);

// These two exist in a build with CUDA.
bool gpu_is_present();
comparison compare_on_gpu(const mesh& grid, const fields& fluxes);

}  // namespace demo
