// atomicAdd beside itself: how far these ratios are from 1 is the noise of the run.
#include "../harness/call_rows.cuh"

namespace bench {
namespace {

struct IntrinsicAgain : Intrinsic {
  static std::string name() { return Intrinsic::name() + " again"; }
};

const Registration registration([] {
  using Sum = Case<unsigned, Add>;
  CallRows<Global, IntrinsicAgain, Intrinsic>{"noise"}.add<Sum, Form::store>("atomicAdd, global");
  CallRows<Shared, IntrinsicAgain, Intrinsic>{"noise"}.add<Sum, Form::store>("atomicAdd, shared");
});

}  // namespace
}  // namespace bench
