// Adds that CUDA has an overload for, beside that overload.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

template <class Space, class OurCaller>
void add_rows(const std::string& group) {
  const CallRows<Space, OurCaller, Intrinsic> rows{group};
  rows.template add_both<int, Add>("i32");
  rows.template add_both<unsigned long long, Add>("u64");
  rows.template add_both<float, Add>("f32");
  rows.template add_both<double, Add>("f64");
  // These instructions are atomic per component, so the class, which is atomic as a whole, cannot use them.
  if constexpr (std::is_same_v<OurCaller, Ours>) {
    rows.template add_both<__half2, Add>("f16x2");
    rows.template add_both<__nv_bfloat162, Add>("bf16x2");
    if constexpr (std::is_same_v<Space, Global>) rows.template add_both<float4, Add>("f32x4");
  }
}

const Registration registration([] {
  add_rows<Global, Ours>("native/add");
  add_rows<Shared, Ours>("native/add-shared");
  add_rows<Global, OurAtomicRef>("native/add-class");
  add_rows<Shared, OurAtomicRef>("native/add-class-shared");
});

}  // namespace
}  // namespace bench
