// The bytes and function pointers that pass between the harness and the cells. Every generated file includes
// this, so it includes little.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define ATOMSMITH_TEST_GPU
#define ATOMSMITH_TEST_ANYWHERE __host__ __device__
#define ATOMSMITH_TEST_DEVICE __device__
#else
#define ATOMSMITH_TEST_ANYWHERE
#define ATOMSMITH_TEST_DEVICE
#endif

// The device test finds a table in its module by name.
#define ATOMSMITH_TEST_TABLE extern "C" ATOMSMITH_TEST_DEVICE const atomsmith_test::Cells

namespace atomsmith_test {

using Byte = unsigned char;

enum class Scope { thread, block, cluster, device, system };
enum class Order { relaxed, acquire, release, acq_rel, seq_cst };

// A form is a scope and an order, plus one for store_OP in place of fetch_OP.
using Form = int;
inline constexpr Form form_count = 50;

constexpr Form form_of(Scope scope, Order order) {
  return (10 * static_cast<int>(scope)) + (2 * static_cast<int>(order));
}
constexpr Scope scope_of(Form form) { return static_cast<Scope>(form / 10); }
constexpr Order order_of(Form form) { return static_cast<Order>(form % 10 / 2); }
constexpr bool is_store_form(Form form) { return form % 2 == 1; }

// A bit for each form.
using Forms = unsigned long long;

constexpr int count(Forms forms) {
  int total = 0;
  for (; forms != 0; forms &= forms - 1) ++total;
  return total;
}

constexpr Form nth(Forms forms, int index) {
  for (; index > 0; --index) forms &= forms - 1;
  Form form = 0;
  while ((forms >> form & 1) == 0) ++form;
  return form;
}

// One call of one public function. `old` receives the returned value, and is compare_exchange's `expected`.
// The result is false when a compare_exchange fails.
using Cell = bool (*)(void* object, const void* operand, void* old);

// The compiled cells of one type and operation, laid out alike on host and device.
struct Cells {
  unsigned alignment;
  unsigned pointee_size;  // 1 unless the type is a pointer
  Forms forms;
  Cell cells[form_count];  // one for each of `forms`, in order
};

// Several runs of the same calls, each run through its own cell and on its own copy of the memory. The memory
// is in tiles, so that one fits the shared memory of a block.
struct Batch {
  Cell cells[form_count];
  unsigned runs;
  unsigned tiles;
  unsigned tile_bytes;
  unsigned calls_per_tile;
  unsigned value_bytes;
  unsigned blocks;  // that share the calls of a tile
  bool contended;

  const unsigned* offsets;  // [call], into a tile
  const Byte* operands;     // [tile][call]
  Byte* memory;             // [run][tile]
  Byte* olds;               // [run][tile][call]
  Byte* succeeded;          // [run][tile][call]

  ATOMSMITH_TEST_ANYWHERE Byte* tile_memory(unsigned run, unsigned tile) const {
    return memory + (((1ULL * run * tiles) + tile) * tile_bytes);
  }

  ATOMSMITH_TEST_ANYWHERE void call(unsigned run, unsigned tile, unsigned index, Byte* objects) const {
    const auto in_run = (1ULL * tile * calls_per_tile) + index;
    const auto in_batch = (1ULL * run * tiles * calls_per_tile) + in_run;
    const bool result = cells[run](objects + offsets[index], operands + (in_run * value_bytes),
                                   olds + (in_batch * value_bytes));
    succeeded[in_batch] = result ? 1 : 0;
  }
};

}  // namespace atomsmith_test
