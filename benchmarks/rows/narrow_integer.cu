// 8- and 16-bit integers.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

template <class Unsigned>
void add_rows(const std::string& bits) {
  using Rows = CallRows<Global, Ours, CudaAtomicRef, CasLoop>;
  const std::string group = "emulated/narrow-integer";
  Rows{group, cas_loop_sizes}.add_both<Unsigned, Add, Xor>("u" + bits);
  Rows{group}.add_both<Unsigned, And, Or>("u" + bits);
  Rows{group}.add_both<std::make_signed_t<Unsigned>, Min, Max>("i" + bits);
}

const Registration registration([] {
  add_rows<unsigned char>("8");
  add_rows<unsigned short>("16");
});

}  // namespace
}  // namespace bench
