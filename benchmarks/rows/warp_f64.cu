// Sums of doubles, vectors and tensors as a finite-volume code makes them. Each peer has its own ratio.
#include "warp_rows.cuh"

namespace bench {
namespace {

template <class Peer>
void add_group(const std::string& group) {
  const CallRows<Global, OursInWarp, Peer> rows{group, warp_sizes};
  rows.template add<Case<double, Add>, Form::store>("f64 store_add");
  rows.template add<Case<Components<double, 3>, Add>, Form::store>("f64x3 store_add");
  rows.template add<Case<Components<double, 9>, Add>, Form::store>("f64x9 store_add");
}

const Registration registration([] {
  add_group<MatchOnAddress>("warp/beside matching");
  add_group<PerComponent<Intrinsic>>("warp/beside plain adds");
});

}  // namespace
}  // namespace bench
