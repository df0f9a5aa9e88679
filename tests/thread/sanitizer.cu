// For compute-sanitizer: the last object of an exactly sized allocation. One-byte objects and 16-bit integers
// may be reached through their aligned word, so theirs are whole words.
#include "machine.hpp"

template <class T>
void check_last_scalar(int count) {
  const buffer<T> items(count);
  T* const last = items.data() + count - 1;
  launch(1, 64, [=] MACHINE(int) { as::store_add(last, 1); });
  launch(1, 1, [=] MACHINE(int) {
    EXPECT(as::fetch_max(last, 70) == 64 && as::fetch_min(last, 3) == 70 && as::fetch_mul(last, 2) == 3);
    T expected = 6;
    EXPECT(as::compare_exchange(last, expected, 7) && as::exchange(last, 8) == 7);
    as::store_and(last, 8);
    as::store(last, as::load(last) + 1);
  });
  CHECK(static_cast<int>(items.read().back()) == 9);
}

template <class T, int Width>
void check_last_row(int rows) {
  const buffer<T> items(rows * Width);
  auto* const last = reinterpret_cast<T(*)[Width]>(items.data()) + rows - 1;
  launch(1, 64, [=] MACHINE(int) {
    T ones[Width];
    for (T& one : ones) one = 1;
    as::store_add(last, ones);
    as::store_max(last, as::load(last));
  });
  CHECK(static_cast<int>(items.read().back()) == 64);
}

template <class T>
void check_bounded_add_to_all(int count) {
  const buffer<T> items(count);
  T* const first = items.data();
  launch(count, 64, [=] MACHINE(int id) { as::store_add(first, count, id % count, 1); });
  for (const T sum : items.read()) CHECK(static_cast<float>(sum) == 64);
}

TEST_CASE("no scalar is reached past its allocation (CCCL 6430, NATTEN 97)", "[sanitizer]") {
  skip_without_machine();
  for (const int count : {1, 3, 9}) {
    check_last_scalar<as::float16>(count);
    check_last_scalar<as::bfloat16>(count);
    check_last_scalar<float>(count);
    check_last_scalar<long long>(count);
    check_last_scalar<signed char>(4 * count);
    check_last_scalar<unsigned short>(2 * count);
    check_bounded_add_to_all<as::float16>(count);
    check_bounded_add_to_all<as::bfloat16>(count);
  }
}

TEST_CASE("no row is reached past its allocation", "[sanitizer]") {
  skip_without_machine();
  for (const int rows : {1, 2, 3}) {
    check_last_row<as::float16, 3>(rows);
    check_last_row<as::bfloat16, 2>(rows);
    check_last_row<float, 3>(rows);
    check_last_row<double, 3>(rows);
    check_last_row<int, 5>(rows);
  }
}
