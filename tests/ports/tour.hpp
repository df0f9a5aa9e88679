// Calls every strategy of the thread, warp and block levels once, so that a compiler has to read them all.
// It includes nothing else: NVRTC compiles it too.
#pragma once

#include <atomsmith/block.hpp>

namespace tour {

namespace as = atomsmith;

struct objects {
  bool flag;
  signed char tiny;
  short narrow;
  int word;
  unsigned count;
  long long wide;
  int* pointer;
  as::float16 half;
  as::bfloat16 brain;
  float single;
  double real;
  as::vector<as::float16, 2> halves;
  as::vector<float, 4> quad;
  double triple[3];
};

template <class T>
ATOMSMITH_HOST_DEVICE void update_number(T& object, T value) {
  as::store_add(&object, value);
  as::store_max(&object, value);
  as::store<as::scope::system, as::order::release>(&object, as::fetch_min(&object, value));
  as::warp::store_add(&object, as::fetch_mul<as::scope::block, as::order::acq_rel>(&object, value));
}

ATOMSMITH_HOST_DEVICE inline void update_all(objects& all, const objects& values) {
  update_number(all.tiny, values.tiny);
  update_number(all.word, values.word);
  update_number(all.half, values.half);
  update_number(all.single, values.single);
  as::fetch_or(&all.flag, values.flag);
  as::fetch_div(&all.narrow, values.narrow);
  as::store_inc(&all.count, as::warp::fetch_add(&all.count, 1U));
  as::store_sub(&all.pointer, 2);
  as::store_add(&all.brain, 1, 0, values.brain);
  as::store_fminimum(&all.real, as::fetch_div(&all.real, values.real));
  as::store_add(&all.halves, values.halves);
  as::store_sub(&all.quad, values.quad);
  as::warp::store_add(&all.triple, values.triple);
  as::warp::store_max(&all.narrow, values.narrow, &all.narrow, 1);
  as::fetch_update(&all.wide, [](long long old) { return old / 3; });
  as::fence();

  const as::atomic_ref<long long, as::scope::device> wide(all.wide);
  long long expected = wide++;
  if (wide.compare_exchange_strong(expected, wide.exchange(5))) wide.wait(0);
}

using sums = as::block::accumulator<float, as::op::add, 64>;

ATOMSMITH_HOST_DEVICE inline void accumulate(sums::storage& storage, float* out, unsigned slots) {
  const sums totals(storage, out, slots);
  totals.update(slots / 2, 1.0F);
  totals.flush();
}

}  // namespace tour

#ifdef ATOMSMITH_GPU_COMPILER
extern "C" __global__ void tour_kernel(tour::objects* objects, float* out, unsigned slots) {
  __shared__ tour::sums::storage storage;
  tour::update_all(objects[0], objects[1]);
  tour::accumulate(storage, out, slots);
}
#endif
