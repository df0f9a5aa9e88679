// Each header of compat/ beside the technique that its original uses.
#include <atomsmith/compat/battery.hpp>
#include <atomsmith/compat/code_saturne.hpp>
#include <atomsmith/compat/cugar.hpp>
#include <atomsmith/compat/quda.hpp>
#include <atomsmith/compat/rust_cuda.hpp>

#include "warp_rows.cuh"

namespace bench {
namespace {

template <class Class, class T>
__device__ Class& seen_as(T* slot) {
  return *reinterpret_cast<Class*>(slot);
}

constexpr auto relaxed = rust_cuda::Ordering::Relaxed;
BENCH_CALLER(RustAddF32, "rust_cuda", seen_as<rust_cuda::AtomicF32>(slot).fetch_add(value, relaxed));
BENCH_CALLER(RustAddF64, "rust_cuda", seen_as<rust_cuda::SystemAtomicF64>(slot).fetch_add(value, relaxed));
BENCH_CALLER(RustXorF64, "rust_cuda",
             from_bits<T>(seen_as<rust_cuda::AtomicF64>(slot).fetch_xor(from_bits<double>(value), relaxed)));
BENCH_CALLER(SystemIntrinsic, "CUDA intrinsic", atomicAdd_system(slot, value));

BENCH_CALLER(CugarAdd, "cugar", cugar::atomic_add(slot, value));
BENCH_CALLER(CugarOr, "cugar", cugar::atomic_or(slot, value));
BENCH_CALLER(CugarCount, "cugar", seen_as<cugar::AtomicInt<T>>(slot) += value);
BENCH_CALLER(OrderedCount, "cuda::atomic_ref",
             cuda::atomic_ref<T, cuda::thread_scope_device>(*slot).fetch_add(value,
                                                                             cuda::memory_order_acq_rel) +
                 value);

// `<>` names ours, since CUDA has a float2 overload of its own on this GPU.
BENCH_CALLER(QudaAddFloat2, "quda", atomicAdd<>(slot, value));
BENCH_CALLER(QudaAdd, "quda", atomicAdd(slot, value));
BENCH_CALLER(QudaMax, "quda", atomicMax(slot, value));

// battery's own policy.
struct CudaAtomicMemory {
  template <class T>
  using atomic_type = cuda::atomic<T, cuda::thread_scope_device>;
  template <class T>
  __device__ static T load(const atomic_type<T>& a) {
    return a.load(cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static void store(atomic_type<T>& a, T v) {
    a.store(v, cuda::memory_order_relaxed);
  }
  template <class T>
  __device__ static T exchange(atomic_type<T>& a, T v) {
    return a.exchange(v, cuda::memory_order_relaxed);
  }
};

// The store form tightens a bound, as a propagator does.
template <class Memory>
struct OverPolicy {
  static std::string name() { return std::is_same_v<Memory, CudaAtomicMemory> ? "cuda::atomic" : "battery"; }
  template <class Case, Form form, class T>
  __device__ static T update(Place<T> place, T value) {
    auto& bound = seen_as<typename Memory::template atomic_type<T>>(place.slot());
    if constexpr (form == Form::fetch) {
      return Memory::exchange(bound, value);
    } else {
      if (Memory::load(bound) < value) Memory::store(bound, value);
      return value;
    }
  }
};

template <std::size_t... Dims>
struct ConflictFreeAdd {
  static std::string name() { return "code_saturne"; }
  template <class Case, Form, class T>
  __device__ static T update(Place<T> place, T value) {
    using V = assembled_value<typename Case::Scalar, Dims...>;
    V::ref(seen_as<typename V::inner_type>(place.slot())).conflict_free_add(-1u, from_bits<V>(value));
    return value;
  }
};

template <class T, class Op, Form form, class OurCaller, class Peer>
void add(const std::string& header, const std::string& name, Sizes sizes = {18, 21, 24}) {
  CallRows<Global, OurCaller, Peer>{"compat/" + header, sizes}.template add<Case<T, Op>, form>(name);
}

// In the store form the result is unused, which is how these are mostly called.
const Registration registration([] {
  constexpr Form fetch = Form::fetch;
  constexpr Form store = Form::store;
  using Word = unsigned long long;
  add<float, Add, store, RustAddF32, Intrinsic>("rust_cuda", "AtomicF32 fetch_add, result unused");
  add<double, Add, fetch, RustAddF64, SystemIntrinsic>("rust_cuda", "SystemAtomicF64 fetch_add");
  add<Word, Xor, fetch, RustXorF64, Intrinsic>("rust_cuda", "AtomicF64 fetch_xor");

  add<unsigned, Add, fetch, CugarAdd, Intrinsic>("cugar", "uint32 atomic_add");
  add<float, Add, fetch, CugarAdd, Intrinsic>("cugar", "float atomic_add");
  add<Word, Or, store, CugarOr, Intrinsic>("cugar", "uint64 atomic_or, result unused");
  add<unsigned, Add, fetch, CugarCount, OrderedCount>("cugar", "AtomicInt +=", {18, 21, 22});

  using Battery = OverPolicy<battery::atomic_memory_grid>;
  add<int, Exchange, fetch, Battery, OverPolicy<CudaAtomicMemory>>("battery", "int exchange");
  add<int, Exchange, store, Battery, OverPolicy<CudaAtomicMemory>>("battery", "int load, then store",
                                                                   Global::sizes);

  using TwoAdds = PerComponent<Intrinsic>;
  add<double2, Add, store, QudaAdd, TwoAdds>("quda", "double2 atomicAdd, result unused");
  add<float2, Add, store, QudaAddFloat2, TwoAdds>("quda", "float2 atomicAdd, result unused");
  add<int2, Add, store, QudaAdd, TwoAdds>("quda", "int2 atomicAdd, result unused");
  add<short2, Add, fetch, QudaAdd, CasLoop>("quda", "short2 atomicAdd", {14, 17, 22});
  add<char2, Add, fetch, QudaAdd, CasLoop>("quda", "char2 atomicAdd", {14, 17, 22});
  add<float, Max, fetch, QudaMax, CasLoop>("quda", "float atomicMax");
  add<float, Max, store, QudaMax, CasLoop>("quda", "float atomicMax, result unused", Global::sizes);

  add<double, Add, store, ConflictFreeAdd<>, MatchInWholeWarp>("code_saturne", "double conflict_free_add",
                                                               Global::sizes);
  add<Components<double, 3>, Add, store, ConflictFreeAdd<3>, MatchInWholeWarp>("code_saturne",
                                                                               "double[3] conflict_free_add");
  add<Components<double, 9>, Add, store, ConflictFreeAdd<3, 3>, MatchInWholeWarp>(
      "code_saturne", "double[3][3] conflict_free_add", {18, 20, 22});
});

}  // namespace
}  // namespace bench
