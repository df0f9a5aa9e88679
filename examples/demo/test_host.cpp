#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "assembly.hpp"
#include "metis.hpp"

namespace {

using Catch::Matchers::StartsWith;
using edge_set = std::set<std::pair<int, int>>;

demo::mesh read(const std::string& text) {
  std::istringstream input(text);
  return demo::read_metis(input, "g");
}

edge_set edges_of(const demo::mesh& grid) {
  edge_set edges;
  for (const demo::face& face : grid.faces) edges.emplace(face.owner, face.neighbour);
  return edges;
}

}  // namespace

TEST_CASE("each way to write a graph reads the same") {
  // A path 1 - 2 - 4, with vertex 3 isolated.
  const std::string text = GENERATE(as<std::string>{},
                                    "4 2\n2\n1 4\n\n2\n",                        // plain
                                    "4 2\n2\n4 1\n\n2",                          // no last newline
                                    "4 2\r\n2\r\n1 4\r\n\r\n2\r\n",              // CRLF
                                    "% a\n\n4 2\n% b\n2\n1 4\n%\n\n2\n\n% c\n",  // comments
                                    " 4\t2 0 \n 2 \n1\t4\n \n2\n",               // spaces
                                    "4 2 1\n2 9\n1 9 4 7\n\n2 7\n",              // edge weights
                                    "4 2 10\n5 2\n5 1 4\n0\n5 2\n",              // vertex weights
                                    "4 2 010 2\n5 6 2\n5 6 1 4\n5 6\n5 6 2\n",   // two of them
                                    "4 2 100\n8 2\n8 1 4\n8\n8 2\n",             // sizes
                                    "4 2 111 2\n8 5 6 2 9\n8 5 6 1 9 4 7\n8 5 6\n8 5 6 2 7\n"  // all of these
  );
  CAPTURE(text);
  const demo::mesh grid = read(text);
  CHECK(grid.cell_count == 4);
  CHECK(grid.faces.size() == 2);
  CHECK(edges_of(grid) == edge_set{{0, 1}, {1, 3}});
}

TEST_CASE("a damaged graph is refused, with its line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "g:1: expected the header"},
      {"% only a comment\n", "g:2: expected the header"},
      {"2\n", "g:1: expected the header"},
      {"2 1 0 0 0\n", "g:1: expected the header"},
      {"0 0\n", "g:1: the number of vertices must be from 1 to 2147483647"},
      {"2147483648 1\n", "g:1: the number of vertices must be from 1 to 2147483647"},
      {"2 1 2\n", "g:1: FMT must be"},
      {"2 1 1000\n", "g:1: FMT must be"},
      {"2 1 1 3\n", "g:1: NCON is given"},
      {"2147483647 1\n2\n", "g:3: the file ends after 1 of 2147483647 vertices"},
      {"2 1\n% c\n2\n1x\n", "g:4: expected a whole number from 0 to 2^63 - 1, but found '1x'"},
      {"2 1\n-2\n1\n", "g:2: expected a whole number"},
      {"2 1\n99999999999999999999\n1\n", "g:2: expected a whole number"},
      {"\x1f\x8b\n", "g:1: expected a whole number from 0 to 2^63 - 1, but found '?\?'"},
      {"2 1\n0\n1\n", "g:2: vertex 1 lists 0, which is not from 1 to 2"},
      {"2 1\n2\n3\n", "g:3: vertex 2 lists 3, which is not from 1 to 2"},
      {"2 1\n1\n1\n", "g:2: vertex 1 lists itself"},
      {"2 1\n2 2\n1\n", "g:2: vertex 1 lists 2 twice"},
      {"2 1 1\n2 5\n1\n", "g:3: vertex 2 has a neighbour with no edge weight"},
      {"2 1 10 3\n1 1\n", "g:2: vertex 1 lacks the size or weights"},
      {"3 1\n\n% c\n3\n\n", "g:4: vertex 2 lists 3, which does not list it back on line 5"},
      {"% c\n2 5\n2\n1\n", "g:2: the header has 5 edges, but the file lists 1"},
      {"2 1\n2\n1\n\n1\n", "g:5: more vertices than the header's 2"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(read(text), StartsWith(message));
}

TEST_CASE("a path that cannot be read is named") {
  CHECK_THROWS_WITH(demo::read_metis("no such.graph"), StartsWith("no such.graph: "));
  CHECK_THROWS_WITH(demo::read_metis("."), StartsWith(".:1: "));
}

TEST_CASE("the default mesh is a box of tetrahedra") {
  const demo::mesh grid = demo::make_mesh(5);
  // Each tetrahedron has four faces. Those inside are shared, and each square of the surface holds two.
  CHECK(grid.cell_count == 750);
  CHECK(grid.faces.size() == (4 * 750 - 2 * 6 * 25) / 2);
  CHECK(edges_of(grid).size() == grid.faces.size());

  std::vector<int> degrees(grid.cell_count);
  for (const demo::face& face : grid.faces) {
    ++degrees.at(face.owner);
    ++degrees.at(face.neighbour);
  }
  CHECK(*std::min_element(degrees.begin(), degrees.end()) == 2);
  CHECK(*std::max_element(degrees.begin(), degrees.end()) == 4);
}

TEST_CASE("CPU threads give the serial sum, and a wrong cell is noticed") {
  const demo::mesh grid = demo::make_mesh(8);
  const demo::fields fluxes = demo::make_fluxes(grid);
  const demo::fields expected = demo::assemble_serially(grid, fluxes);
  const demo::comparison results = demo::compare_on_cpu(grid, fluxes);
  REQUIRE(results.methods.size() == 2);
  for (const demo::method_result& method : results.methods) {
    CAPTURE(method.name);
    CHECK(demo::count_wrong_cells(method.cells, expected) == 0);
  }

  demo::fields damaged = expected;
  damaged.momentum[1][2] += 1.0 / 64;
  damaged.tracers[2][3] += 1.0F / 64;
  damaged.wave_speed[3] = 0;
  CHECK(demo::count_wrong_cells(damaged, expected) == 3);
}
