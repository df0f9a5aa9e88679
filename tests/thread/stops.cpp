// Mistakes that show only at run time stop the program with a message, even where assert is off.
#ifndef NDEBUG
#define NDEBUG
#endif

#include "stops.hpp"

#include <complex>

#include "machine.hpp"

namespace stops {

enum class mistake {
  misaligned_reference,
  misaligned_product,
  misaligned_compare_exchange,
  misaligned_update,
  release_load,
  acquire_store,
  acq_rel_store_add,
  release_on_failure,
  release_wait,
  no_such_order,
  index_at_length,
  negative_index,
  negative_length,
};

// `words` is aligned to 8 bytes.
MACHINE void make(mistake which, int* words) {
  auto* const misaligned = reinterpret_cast<std::complex<float>*>(words + 1);
  auto* const pair = reinterpret_cast<as::array<int, 2>*>(words + 1);
  auto* const halves = reinterpret_cast<as::float16*>(words);
  const as::atomic_ref<int> word(*words);
  as::array<int, 2> expected{};
  switch (which) {
    case mistake::misaligned_reference:
      return static_cast<void>(as::atomic_ref<std::complex<float>>(*misaligned));
    case mistake::misaligned_product:
      return as::store_mul(misaligned, *misaligned);
    case mistake::misaligned_compare_exchange:
      return static_cast<void>(as::compare_exchange(pair, expected, expected));
    case mistake::misaligned_update:
      return static_cast<void>(as::fetch_update(pair, [](as::array<int, 2> old) { return old; }));
    case mistake::release_load:
      return static_cast<void>(word.load(as::order::release));
    case mistake::acquire_store:
      return word.store(1, as::order::acquire);
    case mistake::acq_rel_store_add:
      return word.store_add(1, as::order::acq_rel);
    case mistake::release_on_failure:
      return static_cast<void>(
          word.compare_exchange_strong(expected[0], 1, as::order::seq_cst, as::order::release));
    case mistake::release_wait:
      return word.wait(1, as::order::release);
    case mistake::no_such_order:
      return static_cast<void>(word.fetch_add(1, static_cast<as::order>(9)));
    case mistake::index_at_length:
      return as::store_add(halves, 3, 3, 1);
    case mistake::negative_index:
      return as::store_add(halves + 1, 3U, -1, 1);
    case mistake::negative_length:
      return as::store_add(words, -1, 0, 1);
  }
}

void run(mistake which) {
  const buffer<int> words(4);
  int* const first = words.data();
  launch(1, 1, [=] MACHINE(int) { make(which, first); });
}

// Each child takes a GPU half a second to start, so there the first mistake stands for its kind.
void check_all_stop(const char* message, std::initializer_list<mistake> mistakes) {
  skip_without_machine();
  for (const mistake which : mistakes) {
    support::check_stops("mistake " + std::to_string(static_cast<int>(which)), message, [=] { run(which); });
    if (on_device) return;
  }
}

TEST_CASE("a misaligned object stops the program") {
  const char* const message = "must be aligned to its size";
  check_all_stop(message, {mistake::misaligned_reference});
  check_all_stop(message, {mistake::misaligned_product, mistake::misaligned_compare_exchange,
                           mistake::misaligned_update});
}

TEST_CASE("an invalid run-time order stops the program") {
  check_all_stop("invalid order: a load is", {mistake::release_load, mistake::release_wait});
  check_all_stop("invalid order", {mistake::acquire_store, mistake::acq_rel_store_add,
                                   mistake::release_on_failure, mistake::no_such_order});
}

TEST_CASE("an index outside the array stops the bounded store_add") {
  check_all_stop("the index is outside the array",
                 {mistake::index_at_length, mistake::negative_index, mistake::negative_length});
}

}  // namespace stops
