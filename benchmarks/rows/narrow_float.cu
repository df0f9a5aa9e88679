// Scalar f16 and bf16.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

struct OursBounded {
  static std::string name() { return Ours::name(); }
  template <class Case, Form, class T>
  __device__ static T update(Place<T> place, T value) {
    as::store_add(place.table, place.length, place.index, value);
    return value;
  }
};

template <class T>
void add_rows(const std::string& type) {
  const std::string group = "emulated/narrow-float";
  CallRows<Global, Ours, Intrinsic, CasLoop>{group, cas_loop_sizes}.add_both<T, Add>(type);
  CallRows<Global, OursBounded, Intrinsic, CasLoop>{group, cas_loop_sizes}.add<Case<T, Add>, Form::store>(
      type + " bounded store_add");
  CallRows<Global, Ours, CudaAtomicRef, CasLoop>{group}.add_both<T, Max>(type);
}

const Registration registration([] {
  add_rows<__half>("f16");
  add_rows<__nv_bfloat16>("bf16");
});

}  // namespace
}  // namespace bench
