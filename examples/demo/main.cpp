// Assembles face fluxes into the cells of an unstructured mesh, with atomsmith and with the usual atomics.

#include <cstdio>
#include <exception>
#include <optional>
#include <string>

#include "assembly.hpp"
#include "metis.hpp"

namespace {

constexpr const char* usage =
    "usage: atomsmith_demo [--cpu] [GRAPH]\n"
    "  --cpu  use CPU threads even if there is a GPU\n"
    "  GRAPH  a METIS graph file (default: a mesh of tetrahedra made here)\n";
constexpr int default_mesh_side = 48;

demo::comparison compare(const demo::mesh& grid, const demo::fields& fluxes, [[maybe_unused]] bool use_cpu) {
#ifdef DEMO_HAS_CUDA
  if (!use_cpu && demo::gpu_is_present()) return demo::compare_on_gpu(grid, fluxes);
#endif
  return demo::compare_on_cpu(grid, fluxes);
}

// Returns whether every method was right.
bool run(const std::optional<std::string>& graph, bool use_cpu) {
  const demo::mesh grid = graph ? demo::read_metis(*graph) : demo::make_mesh(default_mesh_side);
  const demo::fields fluxes = demo::make_fluxes(grid);
  const demo::fields expected = demo::assemble_serially(grid, fluxes);
  const demo::comparison results = compare(grid, fluxes, use_cpu);

  std::printf("Mesh:    %s, %d cells, %zu faces\n", graph.value_or("tetrahedra").c_str(), grid.cell_count,
              grid.faces.size());
  std::printf("Work:    a double[3] sum, a float4 sum and a float max, on both sides of each face\n");
  std::printf("Runs on: %s\n\n", results.hardware.c_str());
  std::printf("%-22s %10s %14s   %s\n", "method", "median ms", "relative time", "against a serial sum");
  bool all_right = true;
  for (const demo::method_result& method : results.methods) {
    const std::size_t wrong = demo::count_wrong_cells(method.cells, expected);
    const std::string verdict = wrong == 0 ? "equal" : "WRONG in " + std::to_string(wrong) + " cells";
    std::printf("%-22s %10.4f %13.2fx   %s\n", method.name.c_str(), method.milliseconds,
                method.milliseconds / results.methods.front().milliseconds, verdict.c_str());
    all_right = all_right && wrong == 0;
  }
  return all_right;
}

}  // namespace

int main(int argc, char** argv) try {
  std::optional<std::string> graph;
  bool use_cpu = false;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument == "--help" || argument == "-h") {
      std::fputs(usage, stdout);
      return 0;
    }
    if (argument == "--cpu") {
      use_cpu = true;
    } else if (argument[0] != '-' && !graph) {
      graph = argument;
    } else {
      std::fputs(usage, stderr);
      return 2;
    }
  }
  return run(graph, use_cpu) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
