// Finite-volume assembly: one thread for each face adds its flux to one cell, and takes it from the other.
// T is double, or any array or complex number of doubles.
#pragma once

#include <algorithm>
#include <atomsmith/warp.hpp>
#include <numeric>
#include <random>

#include "../demo/mesh.hpp"
#include "support.cuh"

namespace workloads::mesh_assembly {

// Neighbouring faces share cells, and a cell's components lie side by side. The warp level gains from both.
struct with_atomsmith {
  template <class T>
  __device__ static void transfer(T flux, T* to, T* from) {
    atomsmith::warp::store_add(to, flux);
    atomsmith::warp::store_sub(from, flux);
  }
};

struct mesh {
  std::size_t cell_count;
  device_array<int> owners, neighbours;  // of each face
};

template <class Atomics = with_atomsmith, class T>
void assemble(const mesh& grid, const T* fluxes, T* cells) {
  for_each(grid.owners.size(), [=, owners = grid.owners.data(),
                                neighbours = grid.neighbours.data()] __device__(std::size_t face) {
    Atomics::transfer(fluxes[face], cells + owners[face], cells + neighbours[face]);
  });
}

// The input and the reference.

inline mesh upload(const demo::mesh& grid) {
  std::vector<int> owners, neighbours;
  for (const demo::face& face : grid.faces) {
    owners.push_back(face.owner);
    neighbours.push_back(face.neighbour);
  }
  return {static_cast<std::size_t>(grid.cell_count), device_array<int>(owners),
          device_array<int>(neighbours)};
}

// The same mesh, with its cells and its faces numbered at random.
inline demo::mesh shuffled(demo::mesh grid) {
  std::mt19937_64 random(1);
  std::vector<int> numbers(grid.cell_count);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::shuffle(numbers.begin(), numbers.end(), random);
  for (demo::face& face : grid.faces) face = {numbers[face.owner], numbers[face.neighbour]};
  std::shuffle(grid.faces.begin(), grid.faces.end(), random);
  return grid;
}

template <class T>
struct problem {
  static constexpr std::size_t width = sizeof(T) / sizeof(double);

  mesh grid;
  device_array<T> fluxes{grid.owners.size()};
  device_array<double> reference{grid.cell_count * width};

  // The fluxes have few enough digits for every order of the sums to give the same bits.
  bool is_solved_by(const T* cells) const { return relative_error<double>(cells, reference) == 0; }
};

template <class T>
problem<T> make_problem(const mesh& grid) {
  constexpr std::size_t width = problem<T>::width;
  const problem<T> made{grid};
  for_each(made.fluxes.size() * width,
           [fluxes = reinterpret_cast<double*>(made.fluxes.data()), sums = made.reference.data(),
            owners = grid.owners.data(), neighbours = grid.neighbours.data()] __device__(std::size_t i) {
             fluxes[i] = random_between(-1, 1, i, 0);
             atomicAdd(sums + owners[i / width] * width + i % width, fluxes[i]);
             atomicAdd(sums + neighbours[i / width] * width + i % width, -fluxes[i]);
           });
  return made;
}

}  // namespace workloads::mesh_assembly
