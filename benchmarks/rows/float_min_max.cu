// f32 and f64 min and max. A slot soon settles, so CAS loops can run at the usual sizes.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  const CallRows<Global, Ours, CudaAtomicRef, CasLoop> rows{"emulated/float-min-max"};
  rows.add_both<float, Min, Max>("f32");
  rows.add_both<double, Min, Max>("f64");
});

}  // namespace
}  // namespace bench
