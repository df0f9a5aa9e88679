// The assembly on CPU threads. This file is C++20, for std::atomic_ref.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "assembly.hpp"

namespace demo {
namespace {

constexpr int runs = 5;

struct with_std_atomic_ref {
  static void update(const field_pointers& cells, int cell, const double (&momentum)[3], float4 tracers,
                     float wave_speed) {
    constexpr auto relaxed = std::memory_order_relaxed;
    for (int k = 0; k < 3; ++k) std::atomic_ref(cells.momentum[cell][k]).fetch_add(momentum[k], relaxed);
    for (int k = 0; k < 4; ++k) std::atomic_ref(cells.tracers[cell][k]).fetch_add(tracers[k], relaxed);
    const std::atomic_ref greatest(cells.wave_speed[cell]);
    float old = greatest.load(relaxed);
    while (old < wave_speed && !greatest.compare_exchange_weak(old, wave_speed, relaxed)) {
    }
  }
};

field_pointers pointers_to(fields& arrays) {
  return {reinterpret_cast<double (*)[3]>(arrays.momentum.data()), arrays.tracers.data(),
          arrays.wave_speed.data()};
}

template <class Atomics>
void assemble(const mesh& grid, field_pointers fluxes, field_pointers cells, unsigned thread_count) {
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (unsigned thread = 0; thread < thread_count; ++thread) {
    const std::size_t first = grid.faces.size() * thread / thread_count;
    const std::size_t last = grid.faces.size() * (thread + 1) / thread_count;
    threads.emplace_back([=, faces = grid.faces.data()] {
      for (std::size_t i = first; i < last; ++i) assemble_face<Atomics>(faces, fluxes, i, cells);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

template <class Atomics>
method_result measure(const char* name, const mesh& grid, field_pointers fluxes, unsigned thread_count) {
  fields cells(0);
  std::vector<double> milliseconds(runs);
  for (double& time : milliseconds) {
    cells = fields(grid.cell_count);
    const auto start = std::chrono::steady_clock::now();
    assemble<Atomics>(grid, fluxes, pointers_to(cells), thread_count);
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  return {name, median(milliseconds), std::move(cells)};
}

}  // namespace

comparison compare_on_cpu(const mesh& grid, const fields& fluxes) {
  const unsigned thread_count = std::max(2U, std::thread::hardware_concurrency());
  fields own_fluxes = fluxes;
  const field_pointers input = pointers_to(own_fluxes);
  return {std::to_string(thread_count) + " CPU threads",
          {measure<with_atomsmith>("atomsmith", grid, input, thread_count),
           measure<with_std_atomic_ref>("std::atomic_ref", grid, input, thread_count)}};
}

}  // namespace demo
