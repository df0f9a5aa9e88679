// Stands for a library that has its own vector type, and knows nothing of atomics.
#pragma once

namespace geometry {

struct point {
  float east, north, up;
};

}  // namespace geometry
