// Adds on u32 that are each wrong in one way. The harness must catch every one: see controls.hpp.
#include "batch.hpp"

#ifdef ATOMSMITH_TEST_GPU
#include "kernel.hpp"
#else
#include <chrono>
#include <thread>
#endif

namespace atomsmith_test {
namespace {

enum class Fault { none, returns_new_value, drops_carry, touches_neighbour, races };

ATOMSMITH_TEST_DEVICE unsigned add(unsigned* object, unsigned value) {
#ifdef ATOMSMITH_TEST_GPU
  return atomicAdd(object, value);
#else
  return __atomic_fetch_add(object, value, __ATOMIC_RELAXED);
#endif
}

// Lanes of a warp that share an address always lose updates here. On the host, the pause lets another thread
// in.
ATOMSMITH_TEST_DEVICE unsigned add_in_two_steps(unsigned* object, unsigned value) {
  const unsigned old = add(object, 0);
#ifdef ATOMSMITH_TEST_GPU
  atomicExch(object, old + value);
#else
  std::this_thread::sleep_for(std::chrono::microseconds(1));
  __atomic_store_n(object, old + value, __ATOMIC_RELAXED);
#endif
  return old;
}

template <Fault F>
ATOMSMITH_TEST_DEVICE bool cell(void* address, const void* operand, void* old) {
  auto* const object = static_cast<unsigned*>(address);
  const unsigned value = *static_cast<const unsigned*>(operand);
  const unsigned seen = F == Fault::races ? add_in_two_steps(object, value) : add(object, value);
  if (F == Fault::drops_carry && seen == 0xffff && value == 1) add(object, 0xffff0000);
  if (F == Fault::touches_neighbour && seen == 0xffff) add(object + 1, 1);
  *static_cast<unsigned*>(old) = F == Fault::returns_new_value ? seen + value : seen;
  return true;
}

constexpr Forms fetch_form = Forms{1} << form_of(Scope::device, Order::relaxed);
constexpr Forms store_form = fetch_form << 1;

}  // namespace

ATOMSMITH_TEST_TABLE cells_of_atomsmith_controls[] = {
    {4, 1, fetch_form | store_form, {cell<Fault::none>, cell<Fault::none>}},
    {4, 1, fetch_form, {cell<Fault::returns_new_value>}},
    {4, 1, fetch_form, {cell<Fault::drops_carry>}},
    {4, 1, fetch_form, {cell<Fault::touches_neighbour>}},
    {4, 1, fetch_form, {cell<Fault::races>}},
    {4, 1, store_form, {cell<Fault::races>}},
};

}  // namespace atomsmith_test
