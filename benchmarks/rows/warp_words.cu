// The warp level on 32-bit values, and in shared memory.
#include "warp_rows.cuh"

namespace bench {
namespace {

const Registration registration([] {
  const std::string global = "warp/32-bit";
  CallRows<Global, OursInWarp, MatchOnAddress, Intrinsic>{global, warp_sizes}
      .add<Case<float, Add>, Form::store>("f32 store_add");
  CallRows<Global, OursInWarp, Intrinsic>{global, warp_sizes}.add<Case<int, Add>, Form::fetch>(
      "i32 fetch_add (tickets)");
  CallRows<Global, OursInWarp, CudaAtomicRef>{global, warp_sizes}.add<Case<float, Max>, Form::store>(
      "f32 store_max");

  const CallRows<Shared, OursInWarp, Intrinsic> shared{"warp/shared memory"};
  shared.add<Case<int, Add>, Form::store>("i32 store_add");
  shared.add<Case<float, Add>, Form::store>("f32 store_add");
  shared.add<Case<double, Add>, Form::store>("f64 store_add");
});

}  // namespace
}  // namespace bench
