// Two common needs, each beside what is usually written for it.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  CallRows<Global, Ours, PerComponent<Intrinsic>>{"headline"}.add<Case<float4, Add>, Form::store>(
      "f32x4 store_add");
  CallRows<Global, Ours, CudaAtomicRef>{"headline"}.add<Case<float, Max>, Form::store>("f32 store_max");
});

}  // namespace
}  // namespace bench
