// Sums of vectors that have no instruction of their own.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

// Passes a C array, as a caller with `double (*rows)[3]` does.
struct OursOnArray {
  static std::string name() { return Ours::name(); }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    if constexpr (form == Form::fetch) {
      return from_bits<T>(as::fetch_add(&place.slot()->items, value.items));
    } else {
      as::store_add(&place.slot()->items, value.items);
      return value;
    }
  }
};

const Registration registration([] {
  const std::string group = "emulated/vector";
  using Intrinsics = PerComponent<Intrinsic>;
  using References = PerComponent<CudaAtomicRef>;
  CallRows<Global, Ours, Intrinsics, References>{group}.add_both<float3, Add>("f32x3");
  CallRows<Global, OursOnArray, Intrinsics, References>{group}.add_both<Components<double, 3>, Add>(
      "double[3]");

  const CallRows<Global, Ours, Intrinsics, References, CasLoop> wide{group, cas_loop_sizes};
  wide.add_both<double2, Add>("f64x2");
  wide.add_both<int2, Add>("i32x2");

  // cuda::atomic_ref on a narrow component is itself a CAS loop, so one loop for both is the better peer.
  const CallRows<Global, Ours, CasLoop> narrow{group, cas_loop_sizes};
  narrow.add_both<short2, Add>("i16x2");
  narrow.add_both<char2, Add>("i8x2");
});

}  // namespace
}  // namespace bench
