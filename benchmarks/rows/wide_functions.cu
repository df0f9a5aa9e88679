// Free functions: the operations and types that no other row has.
#include "wide_rows.cuh"

namespace bench::wide {
namespace {

struct Sub : Add {
  template <class S>
  __device__ static S apply(S old, S value) {
    return Add::apply(old, static_cast<S>(-value));
  }
};

// Compared as a product is.
struct Quotient : Case<float, Mul> {
  __device__ static float apply(float old, float value) { return old / value; }
};

// The operands hold no NaN, but a user's loop must test for one.
template <class Order>
struct PropagatingNaN : Order {
  template <class S>
  __device__ static S apply(S old, S value) {
    return value != value ? value : Order::apply(old, value);
  }
};

struct NarrowInc : Inc {
  template <class S>
  __device__ static S operand(std::uint32_t /*bits*/) {
    return 200;
  }
};

struct NarrowDec : NarrowInc {
  template <class S>
  __device__ static S apply(S old, S bound) {
    return old == 0 || old > bound ? bound : old - 1;
  }
};

struct OftenFalse {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return bits >> 30 == 0;
  }
};

__device__ void set_if(bool value, volatile bool* flag) {
  if (value) *flag = true;
}

BENCH_CALLER(FetchSub, Ours::name(), as::fetch_sub(slot, value));
BENCH_CALLER(StoreSub, Ours::name(), as::store_sub(slot, value));
BENCH_CALLER(FetchDiv, Ours::name(), as::fetch_div(slot, value));
BENCH_CALLER(FetchInc, Ours::name(), as::fetch_inc(slot, value));
BENCH_CALLER(FetchDec, Ours::name(), as::fetch_dec(slot, value));
BENCH_CALLER(FetchFminimum, Ours::name(), as::fetch_fminimum(slot, value));
BENCH_CALLER(StoreFmaximum, Ours::name(), as::store_fmaximum(slot, value));
BENCH_CALLER(FetchUpdate, Ours::name(),
             as::fetch_update(slot, [=](T old) { return Case::apply(old, value); }));
BENCH_CALLER(AddNegation, Intrinsic::name(), atomicAdd(slot, -value));
BENCH_CALLER(StoreIfTrue, "store if true", set_if(value, slot));

using Halves = as::vector<__half, 8>;

struct FourPairs {
  static std::string name() { return Intrinsic::name() + " on pairs"; }
  template <class, Form form>
  __device__ static Halves update(Place<Halves> place, Halves value) {
    using Pairs = Components<__half2, 4>;
    auto pairs = from_bits<Pairs>(value);
    for (int k = 0; k < 4; ++k)
      pairs.items[k] = atomicAdd(reinterpret_cast<__half2*>(place.slot()) + k, pairs.items[k]);
    return from_bits<Halves>(pairs);
  }
};

const Registration registration([] {
  const std::string free = "functions";
  add<Case<float, PropagatingNaN<Min>>, fetch, FetchFminimum, CasLoop>(free, "f32 fetch_fminimum");
  add<Case<double, PropagatingNaN<Max>>, store, StoreFmaximum, CasLoop>(free, "f64 store_fmaximum");
  add<Case<__half, PropagatingNaN<Max>>, store, StoreFmaximum, CasLoop>(free, "f16 store_fmaximum");
  add<Case<unsigned short, Sub>, fetch, FetchSub, CasLoop>(free, "u16 fetch_sub");
  add<Case<unsigned long long, Sub>, fetch, FetchSub, AddNegation>(free, "u64 fetch_sub",
                                                                   hot_for_instructions);
  add<Case<float, Sub>, store, StoreSub, AddNegation>(free, "f32 store_sub", hot_for_instructions);
  add<Quotient, fetch, FetchDiv, CasLoop>(free, "f32 fetch_div");
  add<Case<unsigned char, NarrowInc>, fetch, FetchInc, CasLoop>(free, "u8 fetch_inc");
  add<Case<unsigned short, NarrowDec>, fetch, FetchDec, CasLoop>(free, "u16 fetch_dec");
  add<Case<bool, Or, OftenFalse>, store, Ours, StoreIfTrue, CasLoop>(free, "bool store_or");
  add<Case<bool, Xor, OftenFalse>, fetch, Ours, CasLoop>(free, "bool fetch_xor");
  add<Case<Halves, Add>, store, Ours, FourPairs>(free, "f16x8 store_add");
  add<Case<float3, Max>, store, Ours, PerComponent<CasLoop>>(free, "f32x3 store_max");
  add<Case<int4, Min>, fetch, Ours, PerComponent<Intrinsic>>(free, "i32x4 fetch_min", hot_for_instructions);
  add<Case<double2, Sub>, store, StoreSub, PerComponent<AddNegation>>(free, "f64x2 store_sub",
                                                                      hot_for_instructions);
  add<Case<Int128, Max>, store, Ours, CasLoop>(free, "i128 store_max");
  add<Case<unsigned, Mul>, fetch, FetchUpdate, CasLoop>(free, "u32 fetch_update");
});

}  // namespace
}  // namespace bench::wide
