// The greatest value of each slot.
#include "scatter_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  ScatterRow<float, Max>{}.add("scatter/scalars", "f32 max");
  ScatterRow<int, Max>{}.add("scatter/scalars", "i32 max");
});

}  // namespace
}  // namespace bench
