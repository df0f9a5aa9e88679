// usage: example_mesh_assembly [METIS graph]
#include <cuda/std/complex>

#include "../demo/metis.hpp"
#include "mesh_assembly.cuh"

using namespace workloads;
using namespace workloads::mesh_assembly;

template <class T>
bool assemble_field(const char* name, const mesh& grid) {
  const problem<T> input = make_problem<T>(grid);
  const device_array<T> cells(grid.cell_count);
  assemble(grid, input.fluxes.data(), cells.data());
  return report(name, input.is_solved_by(cells.data()));
}

int main(int argc, char** argv) {
  return run_on_gpu([=] {
    const mesh grid = upload(argc > 1 ? demo::read_metis(argv[1]) : demo::make_mesh(30));
    return assemble_field<double>("scalars", grid) &&
           assemble_field<atomsmith::array<double, 3>>("vectors", grid) &&
           assemble_field<atomsmith::array<double, 9>>("tensors", grid) &&
           assemble_field<cuda::std::complex<double>>("complex numbers", grid);
  });
}
