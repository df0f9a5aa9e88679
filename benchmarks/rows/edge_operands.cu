// Operands that leave the fast path of a float operation, beside ordinary ones.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

// Given a constant, the compiler would settle each contender's tests of the operand ahead of time.
__device__ std::uint32_t hidden(std::uint32_t bits) { return bits + gridDim.y - 1; }

struct Zero {
  template <class S>
  __device__ static S operand(std::uint32_t /*bits*/) {
    return __uint_as_float(hidden(0));
  }
};

template <class Op>
struct HalfZero {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return (bits & 1U << 20) != 0 ? 0 : Op::template operand<S>(bits);
  }
};

template <class Op>
struct Subnormal {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return Op::template operand<S>(bits) * 0x1p-149F;
  }
};

// Ordinary operands times 1.2e-35: normal numbers, but small enough for a sum to meet subnormals.
template <class Op>
struct Tiny {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return Op::template operand<S>(bits) * 0x1p-116F;
  }
};

struct NotANumber {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return __uint_as_float(bits | hidden(0x7fc00000U));
  }
};

// CUDA's float add flushes subnormals, and its max makes no promise about NaN.
template <class T, class Op, Form form, class Peer>
void add_rows(const std::string& group, Sizes sizes) {
  const std::string name = std::string(form == Form::fetch ? "fetch_" : "store_") + Op::name + ", ";
  const std::vector<std::string> patterns{"one", "hot256", "linear"};
  const CallRows<Global, Ours, Peer> rows{group, sizes, patterns};
  const CallRows<Global, Ours, Inexact<Peer>, CasLoop> inexact_rows{group, sizes, patterns};
  rows.template add<Case<T, Op>, form>(name + "ordinary");
  rows.template add<Case<T, Op, Zero>, form>(name + "zero");
  rows.template add<Case<T, Op, HalfZero<Op>>, form>(name + "half zero");
  rows.template add<Case<T, Op, Tiny<Op>>, form>(name + "1e-35");
  inexact_rows.template add<Case<T, Op, Subnormal<Op>>, form>(name + "subnormal");
  inexact_rows.template add<Case<T, Op, NotANumber>, form>(name + "NaN");
}

const Registration registration([] {
  add_rows<float, Add, Form::fetch, Intrinsic>("operands/f32-add", cas_loop_sizes);
  add_rows<float, Add, Form::store, Intrinsic>("operands/f32-add", cas_loop_sizes);
  add_rows<float4, Add, Form::store, Intrinsic>("operands/f32x4-add", cas_loop_sizes);
  add_rows<float, Max, Form::fetch, CudaAtomicRef>("operands/f32-max", Global::sizes);
  add_rows<float, Max, Form::store, CudaAtomicRef>("operands/f32-max", Global::sizes);
});

}  // namespace
}  // namespace bench
