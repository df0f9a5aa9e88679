// Sums of 2^22 rows, as in the gradient of an embedding.
#include "scatter_rows.cuh"

namespace bench {
namespace {

template <class T, std::uint32_t... widths>
void add_widths(const std::string& type) {
  (ScatterRow<T, Add, int, widths>{1 << 22}.add("scatter/rows",
                                                type + " add, width " + std::to_string(widths)),
   ...);
}

const Registration registration([] {
  add_widths<float, 3, 64, 128>("f32");
  add_widths<__nv_bfloat16, 3, 64, 128>("bf16");
});

}  // namespace
}  // namespace bench
