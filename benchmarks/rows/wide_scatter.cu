// Scatters with other operations and types, beside one atomic for each update.
#include <atomsmith/scatter.hpp>
#include <cuda/std/complex>

#include "wide_rows.cuh"
#include "workload_carry.cuh"

namespace bench::wide {
namespace {

template <class Op>
struct OurScatter : WholeJob {
  static std::string name() { return "atomsmith::device::scatter"; }
  template <class T>
  static void launch(T* table, const Input& input, const T* values) {
    check_cuda(
        as::device::scatter(Op{}, table, input.groups.slots, input.indices.get(), values, input.updates));
  }
};

BENCH_CALLER(TwoAddsAndCarry, "two adds and a carry", add_with_carry(slot, value));

const Registration registration([] {
  using Sum = OurScatter<as::op::add>;
  add<Case<int, Mul>, store, OurScatter<as::op::mul>, CasLoop>("scatter", "i32 mul");
  add<Case<unsigned, Xor>, store, OurScatter<as::op::bit_xor>, Intrinsic>("scatter", "u32 xor",
                                                                          hot_for_instructions);
  add<Case<Int128, Add>, store, Sum, TwoAddsAndCarry>("scatter", "i128 add", hot_for_instructions);
  add<Case<cuda::std::complex<float>, Add>, store, Sum, PerComponent<Intrinsic>, IntrinsicOnFloat2>(
      "scatter", "complex_f32 add", hot_for_instructions);
  add<Case<__half2, Add>, store, Sum, Intrinsic>("scatter", "f16x2 add", hot_for_loops);
  add<Case<float4, Add>, store, Sum, Intrinsic>("scatter", "f32x4 add", hot_for_instructions);
});

}  // namespace
}  // namespace bench::wide
