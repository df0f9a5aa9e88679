// The other integer instructions, beside their intrinsics.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

template <class Space, class OurCaller>
void add_rows(const std::string& group) {
  const CallRows<Space, OurCaller, Intrinsic> rows{group};
  rows.template add_both<int, Min, Max>("i32");
  rows.template add_both<long long, Max>("i64");
  rows.template add_both<unsigned, And, Or, Xor, Inc>("u32");
  rows.template add<Case<unsigned, Exchange>, Form::fetch>("u32 exchange");
}

const Registration registration([] {
  add_rows<Global, Ours>("native/integer");
  add_rows<Shared, Ours>("native/integer-shared");
  add_rows<Global, OurAtomicRef>("native/integer-class");
  add_rows<Shared, OurAtomicRef>("native/integer-class-shared");
});

}  // namespace
}  // namespace bench
