#pragma once

#include <istream>
#include <string>

#include "mesh.hpp"

namespace demo {

// Reads a METIS graph: each vertex is a cell, each edge a face, and weights are ignored.
// A damaged graph throws std::runtime_error with the text "NAME:LINE: what is wrong".
mesh read_metis(std::istream& input, const std::string& name);
mesh read_metis(const std::string& path);

}  // namespace demo
