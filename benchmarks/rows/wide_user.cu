// A user's own types and operations: the library of examples/custom_types.
#include <custom/atomic.hpp>

#include "wide_rows.cuh"

namespace bench::wide {
namespace {

struct ZBuffer {
  using Value = custom::fragment;

  static Value initial() { return {~0U, ~0U}; }
  __device__ static Value operand(std::uint32_t i) { return {scramble(i) >> 16, i}; }
  __device__ static unsigned long long packed(Value value) {
    return static_cast<unsigned long long>(value.depth) << 32 | value.triangle;
  }
  __device__ static Value apply(Value old, Value value) { return packed(value) < packed(old) ? value : old; }
  __device__ static bool matches(Value actual, Value expected) { return packed(actual) == packed(expected); }
};

// The usual trick, which needs another layout: the depth in the high half of one integer.
struct PackedZBuffer : Case<unsigned long long, Min> {
  __device__ static Value operand(std::uint32_t i) { return ZBuffer::packed(ZBuffer::operand(i)); }
};

// Operands are small, so that few slots saturate.
struct SaturatingAdd : StartsAtZero {
  template <class S>
  __device__ static S operand(std::uint32_t bits) {
    return (bits >> 30) + 1;
  }
  template <class S>
  __device__ static S apply(S old, S value) {
    return min(old + value, 0xffff);
  }
};

BENCH_CALLER(Nearest, Ours::name(), custom::store_nearest(slot, value));
BENCH_CALLER(AddSaturating, Ours::name(), custom::fetch_add_sat(slot, value));

const Registration registration([] {
  add<ZBuffer, store, Nearest, CasLoop>("user", "z-buffer");
  add_sizes("user", "z-buffer, beside packed min", hot_for_instructions, [](const Input& input) {
    return std::vector{contender<ZBuffer, store, Nearest>(input, Role::ours),
                       contender<PackedZBuffer, store, Intrinsic>(input, Role::peer)};
  });
  add<Case<unsigned short, SaturatingAdd>, fetch, AddSaturating, CasLoop>("user", "u16 fetch_add_sat");
});

}  // namespace
}  // namespace bench::wide
