#include "mesh.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <tuple>

namespace demo {
namespace {

// A tetrahedron is a path across its cube, one step along each axis, so it is named by an order of the axes.
using path = std::array<int, 3>;
constexpr std::array<path, 6> paths = {{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

int tetrahedron(int cube, const path& axes) {
  return 6 * cube + static_cast<int>(std::find(paths.begin(), paths.end(), axes) - paths.begin());
}

// New numbers for the cells, shuffled within runs: near cells stay near in memory, in no regular pattern.
std::vector<std::int32_t> irregular_numbering(std::int32_t cell_count) {
  constexpr std::int32_t run = 512;
  std::vector<std::int32_t> numbers(cell_count);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::mt19937 random(1);
  for (std::int32_t first = 0; first < cell_count; first += run) {
    std::shuffle(numbers.begin() + first, numbers.begin() + std::min(first + run, cell_count), random);
  }
  return numbers;
}

}  // namespace

mesh make_mesh(int side) {
  const int cube_count = side * side * side;
  const std::array<int, 3> stride = {1, side, side * side};
  mesh result{6 * cube_count, {}};
  const std::vector<std::int32_t> numbers = irregular_numbering(result.cell_count);

  for (int cube = 0; cube < cube_count; ++cube) {
    for (const auto& [first, second, third] : paths) {
      const std::int32_t cell = numbers[tetrahedron(cube, {first, second, third})];
      const auto join = [&](int other) {
        result.faces.push_back({std::min(cell, numbers[other]), std::max(cell, numbers[other])});
      };
      // Swapping two steps gives a neighbour in this cube. Taking the first step last gives one in the next.
      if (first < second) join(tetrahedron(cube, {second, first, third}));
      if (second < third) join(tetrahedron(cube, {first, third, second}));
      if (cube / stride[first] % side + 1 < side)
        join(tetrahedron(cube + stride[first], {second, third, first}));
    }
  }
  std::sort(result.faces.begin(), result.faces.end(), [](const face& a, const face& b) {
    return std::tie(a.owner, a.neighbour) < std::tie(b.owner, b.neighbour);
  });
  return result;
}

}  // namespace demo
