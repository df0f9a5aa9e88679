// Sums of floats: the usual size, then other sizes of input and of table, and awkward keys.
#include "scatter_rows.cuh"

namespace bench {
namespace {

using Sum = ScatterRow<float, Add>;

void add_table_sizes(Pattern pattern, const std::string& name) {
  add_row({"scatter/slots",
           name,
           {"2^4", "2^8", "2^12", "2^14", "2^16", "2^18", "2^22", "2^24", "2^26"},
           [pattern](const std::string& slots) {
             return Sum{}.prepare({{pattern, static_cast<std::uint32_t>(std::stoi(slots.substr(2)))}});
           }});
}

const Registration registration([] {
  Sum{}.add("scatter/scalars", "f32 add");
  Sum{}.add("scatter/awkward keys", "f32 add", {"low bits", "drift"});
  Sum{.reproducible = true}.add("reproducible", "f32 add");

  Sum{1'000}.add("scatter/updates", "f32 add, 10^3");
  Sum{100'000}.add("scatter/updates", "f32 add, 10^5");
  Sum{1 << 21}.add("scatter/updates", "f32 add, 2^21");
  // Without `one`, where plain atomics would take half a second.
  Sum{1 << 28}.add("scatter/updates", "f32 add, 2^28",
                   {"hot256", "zipf", "runs16", "mesh", "uniform", "linear"});

  add_table_sizes(Pattern::uniform, "f32 add, uniform");
  add_table_sizes(Pattern::zipf, "f32 add, zipf");
});

}  // namespace
}  // namespace bench
