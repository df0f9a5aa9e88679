#pragma once

#include <cstdint>
#include <vector>

namespace demo {

// The two cells that share a face. What flows out of one flows into the other.
struct face {
  std::int32_t owner;
  std::int32_t neighbour;
};

struct mesh {
  std::int32_t cell_count = 0;
  std::vector<face> faces;
};

// A box of side^3 cubes, each cut into six tetrahedra, which are numbered irregularly as a mesher would.
mesh make_mesh(int side);

}  // namespace demo
