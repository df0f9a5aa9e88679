// Sums of 16-bit values.
#include "scatter_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  ScatterRow<__nv_bfloat16, Add>{}.add("scatter/scalars", "bf16 add");
  ScatterRow<short, Add>{}.add("scatter/scalars", "i16 add");
});

}  // namespace
}  // namespace bench
