// Sums with 64-bit values or indices.
#include "scatter_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  ScatterRow<double, Add>{}.add("scatter/scalars", "f64 add");
  ScatterRow<float, Add, std::int64_t>{}.add("scatter/scalars", "f32 add, 64-bit indices");
});

}  // namespace
}  // namespace bench
