// Complex sums and products.
#include <cuda/std/complex>

#include "../harness/call_rows.cuh"

namespace bench {
namespace {

template <class S>
using Complex = cuda::std::complex<S>;

template <class S>
struct Product {
  using Value = Complex<S>;
  using Op = Mul;
  static constexpr bool long_sums_round = false;

  static Value initial() { return {1, 0}; }
  __device__ static Value operand(std::uint32_t i) {
    return {1 + Mul::step(scramble(2 * i)), Mul::step(scramble(2 * i + 1))};
  }
  // Spelled out, since operator* would slow the peer with its tests for infinity.
  __device__ static Value apply(Value a, Value b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }
  __device__ static bool matches(Value actual, Value expected) {
    return hypot(actual.real() - expected.real(), actual.imag() - expected.imag()) <=
           Mul::tolerance * hypot(expected.real(), expected.imag());
  }
};

template <class S, class... OtherSumPeers>
void add_rows(const std::string& type) {
  const std::string group = "emulated/complex";
  using Sums = CallRows<Global, Ours, PerComponent<Intrinsic>, PerComponent<CudaAtomicRef>, OtherSumPeers...>;
  Sums{group, cas_loop_sizes}.template add_both<Complex<S>, Add>(type);
  CallRows<Global, Ours, CasLoop>{group, cas_loop_sizes}.add_both_of<Product<S>>(type);
}

const Registration registration([] {
  add_rows<float, IntrinsicOnFloat2>("complex_f32");
  add_rows<double, CasLoop>("complex_f64");
});

}  // namespace
}  // namespace bench
