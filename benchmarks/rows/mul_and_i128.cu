// Multiplication and 128-bit sums, for which CUDA offers only a CAS.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  using Rows = CallRows<Global, Ours, CasLoop>;
  const Rows products{"emulated/mul", cas_loop_sizes};
  products.add_both<int, Mul>("i32");
  products.add_both<float, Mul>("f32");
  products.add_both<double, Mul>("f64");
  Rows{"emulated/i128", cas_loop_sizes}.add_both<Int128, Add>("i128");
});

}  // namespace
}  // namespace bench
