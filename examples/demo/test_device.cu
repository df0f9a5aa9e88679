#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "assembly.hpp"

TEST_CASE("the GPU gives the serial sum") {
  if (!demo::gpu_is_present()) SKIP("no GPU");
  const demo::mesh grid = GENERATE(demo::make_mesh(16), demo::mesh{3, {}});
  const demo::fields fluxes = demo::make_fluxes(grid);
  const demo::fields expected = demo::assemble_serially(grid, fluxes);
  const demo::comparison results = demo::compare_on_gpu(grid, fluxes);
  REQUIRE(results.methods.size() == 3);
  for (const demo::method_result& method : results.methods) {
    CAPTURE(method.name, grid.cell_count);
    CHECK(demo::count_wrong_cells(method.cells, expected) == 0);
  }
}
