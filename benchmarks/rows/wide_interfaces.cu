// The classes on emulated cells, and the warp level's fetch_ forms.
#include <atomsmith/warp.hpp>

#include "wide_rows.cuh"

namespace bench::wide {
namespace {

constexpr const char* in_warp = "atomsmith::warp";
BENCH_CALLER(WarpAdd, in_warp, as::warp::fetch_add(slot, value));
BENCH_CALLER(WarpMax, in_warp, as::warp::fetch_max(slot, value));
BENCH_CALLER(WarpMul, in_warp, as::warp::fetch_mul(slot, value));

const Registration registration([] {
  add<Case<unsigned char, Add>, fetch, OurAtomicRef, CudaAtomicRef, CasLoop>("atomic_ref", "u8 fetch_add");
  add<Case<short, Min>, store, OurAtomicRef, CudaAtomicRef, CasLoop>("atomic_ref", "i16 store_min");
  add<Case<__half, Add>, fetch, OurAtomicRef, Intrinsic, CasLoop>("atomic_ref", "f16 fetch_add");
  add<Case<float, Max>, fetch, OurAtomicRef, CudaAtomicRef, CasLoop>("atomic_ref", "f32 fetch_max");
  add<Case<double, Mul>, store, OurAtomicRef, CasLoop>("atomic_ref", "f64 store_mul");
  add<Case<float2, Add>, fetch, OurAtomicRef, CasLoop>("atomic_ref", "f32x2 fetch_add");

  add<Case<double, Add>, fetch, WarpAdd, Intrinsic>("warp", "f64 fetch_add", hot_for_instructions);
  add<Case<unsigned long long, Add>, fetch, WarpAdd, Intrinsic>("warp", "u64 fetch_add",
                                                                hot_for_instructions);
  add<Case<unsigned short, Add>, fetch, WarpAdd, CasLoop>("warp", "u16 fetch_add");
  add<Case<float, Max>, fetch, WarpMax, CudaAtomicRef, CasLoop>("warp", "f32 fetch_max",
                                                                hot_for_instructions);
  add<Case<int, Mul>, fetch, WarpMul, CasLoop>("warp", "i32 fetch_mul");
});

}  // namespace
}  // namespace bench::wide
