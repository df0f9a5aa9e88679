// Inputs that would have caught faults which other atomics libraries shipped. Each names its public report.
// The presets `fallbacks` and `fast-math` run them on the other paths. Those about ordering are in
// litmus.cpp, about integer spellings in functions.cpp, and about building in tests/compile_fail.
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>

#include "machine.hpp"

using as::bfloat16;
using as::float16;

namespace known_faults {

template <class T>
void check_nan_ends(float stored, float offered) {
  const buffer<T> cells(std::vector<T>(4, T(stored)));
  T* const at = cells.data();
  const T operand(offered);
  launch(1, 64, [=] MACHINE(int) {
    as::fetch_add(at, operand);
    as::fetch_mul(at + 1, operand);
    as::fetch_min(at + 2, operand);
    as::fetch_max(at + 3, operand);
  });
  const auto after = cells.read();
  CHECK(std::isnan(static_cast<float>(after[0])));
  CHECK(std::isnan(static_cast<float>(after[1])));
  CHECK(static_cast<float>(after[2]) == 1);
  CHECK(static_cast<float>(after[3]) == 1);
}

// The first `numbers` of `patterns` ascend, and the rest are NaN.
template <class T>
void check_extremes_of_all_pairs(const std::vector<bits_type<T>>& patterns) {
  constexpr int numbers = 8, count = 10, forms = 6;
  std::vector<bits_type<T>> before;
  for (const auto stored : patterns) before.insert(before.end(), count * forms, stored);
  const buffer<bits_type<T>> cells(before), operands(patterns);
  T* const first = reinterpret_cast<T*>(cells.data());
  const auto* const offers = operands.data();
  launch(1, count * count, [=] MACHINE(int pair) {
    T* const at = first + pair * forms;
    const T offer = from_bits<T>(offers[pair % count]);
    EXPECT(bits(as::fetch_min(at, offer)) == offers[pair / count]);
    EXPECT(bits(as::fetch_max(at + 1, offer)) == offers[pair / count]);
    as::store_min(at + 2, offer);
    as::store_max(at + 3, offer);
    EXPECT(bits(as::fetch_fminimum(at + 4, offer)) == offers[pair / count]);
    EXPECT(bits(as::fetch_fmaximum(at + 5, offer)) == offers[pair / count]);
  });
  const auto after = cells.read();
  for (int cell = 0; cell < count * count * forms; ++cell) {
    const int form = cell % forms, stored = cell / forms / count, offered = cell / forms % count;
    const int low = std::min(stored, offered), high = std::max(stored, offered);
    const bool wants_high = high < numbers ? form % 2 == 1 : form >= 4;
    const int wanted = wants_high ? high : low;
    CAPTURE(patterns[stored], patterns[offered], form, after[cell]);
    CHECK((wanted < numbers ? after[cell] == patterns[wanted] : std::isnan(from_bits<T>(after[cell]))));
  }
}

// One thread for each position in a word, first alone and then all at once.
template <class T>
void check_negative_add_in_word(T neighbour) {
  constexpr int positions = 4 / sizeof(T);
  for (int chosen = 0; chosen <= positions; ++chosen) {
    std::vector<T> before(positions, neighbour), wanted = before;
    for (int i = 0; i < positions; ++i) {
      if (chosen != i && chosen != positions) continue;
      before[i] = 5;
      wanted[i] = -3;
    }
    const buffer<T> word(before);
    T* const at = word.data();
    launch(1, positions, [=] MACHINE(int i) {
      if (chosen == i || chosen == positions) EXPECT(as::fetch_add(at + i, -8) == 5);
    });
    CHECK(word.read() == wanted);
  }
}

// The ids from `first` up each add one. They must get the tickets 0, 1, 2 and so on, once each.
template <class T>
T draw_tickets(int blocks, int threads, int first = 0) {
  const object<T> counter(T(0));
  const buffer<int> draws(blocks * threads - first);
  T* const at = counter.get();
  int* const drawn = draws.data();
  launch(blocks, threads, [=] MACHINE(int id) {
    if (id >= first) drawn[id - first] = static_cast<int>(as::fetch_add(at, T(1)));
  });
  auto tickets = draws.read();
  std::sort(tickets.begin(), tickets.end());
  for (std::size_t i = 0; i < tickets.size(); ++i) REQUIRE(tickets[i] == static_cast<int>(i));
  return counter.read();
}

template <class T>
std::vector<T> add_ones_to_ten_cells(int rounds) {
  const buffer<T> cells(10);
  T* const at = cells.data();
  launch(10, 100, [=] MACHINE(int id) {
    for (int round = 0; round < rounds; ++round) as::store_add(at + id % 10, T(1));
  });
  return cells.read();
}

TEST_CASE("a NaN does not keep a loop spinning (cuDF 11420)") {
  skip_without_machine();
  const auto nan = from_bits<float>(0x7FC00000);
  for (const auto& [stored, offered] : {std::pair{nan, 1.0F}, std::pair{1.0F, nan}}) {
    check_nan_ends<float>(stored, offered);
    check_nan_ends<double>(stored, offered);
    check_nan_ends<float16>(stored, offered);
    check_nan_ends<bfloat16>(stored, offered);
  }
}

TEST_CASE("negative floats do not rank highest (libcudacxx 279)") {
  skip_without_machine();
  const object<float> highest(from_bits<float>(0xBF800000));
  float* const at = highest.get();
  launch(1, 512, [=] MACHINE(int id) { as::fetch_max(at, static_cast<float>(id)); });
  CHECK(bits(highest.read()) == 0x43FF8000);

  run_alone(-5.0F, [] MACHINE(float& x) {
    as::fetch_max(&x, -2);
    EXPECT(bits(x) == 0xC0000000);
    x = 1;
    as::fetch_min(&x, -2);
    EXPECT(bits(x) == 0xC0000000);
  });
}

TEST_CASE("negative zero lies between the negatives and zero (Triton 6376)") {
  skip_without_machine();
  run_alone(from_bits<float>(0xFF7FFFFF), [] MACHINE(float& x) {
    as::fetch_max(&x, from_bits<float>(0x80000000));
    EXPECT(bits(x) == 0x80000000);
    x = from_bits<float>(0xBF800000);
    as::fetch_min(&x, from_bits<float>(0x80000000));
    EXPECT(bits(x) == 0xBF800000);
  });
  check_extremes_of_all_pairs<float>(
      {0xFF800000, 0xBF800000, 0x80000001, 0x80000000, 0, 1, 0x3F800000, 0x7F800000, 0x7FC00000, 0xFFC00000});
  check_extremes_of_all_pairs<double>({0xFFF0ULL << 48, 0xBFF0ULL << 48, 1ULL << 63 | 1, 1ULL << 63, 0, 1,
                                       0x3FF0ULL << 48, 0x7FF0ULL << 48, 0x7FF8ULL << 48, 0xFFF8ULL << 48});
}

TEST_CASE("a negative narrow add stays in its place in the word (PyTorch 29231)") {
  skip_without_machine();
  check_negative_add_in_word<std::int16_t>(0x1234);
  check_negative_add_in_word<std::int8_t>(0x12);
}

TEST_CASE("the last byte of five can be updated (CCCL 6430)") {
  skip_without_machine();
  const buffer<std::int8_t> bytes(std::vector<std::int8_t>(5, 9));
  std::int8_t* const at = bytes.data();
  launch(1, 1, [=] MACHINE(int) { EXPECT(as::fetch_min(at + 4, 1) == 9); });
  CHECK(bytes.read() == std::vector<std::int8_t>{9, 9, 9, 9, 1});
}

TEST_CASE("an f16 view that starts in the middle of a word (PyTorch 44642)") {
  skip_without_machine();
  for (int trial = 0; trial < 8; ++trial) {
    const int index = trial % 4;
    std::vector<std::uint16_t> wanted{0x7E01, 0, 0, 0, 0, 0x7E01};
    const buffer<std::uint16_t> guarded(wanted);
    float16* const view = reinterpret_cast<float16*>(guarded.data()) + 1;
    launch(1, 1, [=] MACHINE(int) {
      trial < 4 ? as::store_add(view + index, 1) : as::store_add(view, 4, index, 1);
    });
    wanted[index + 1] = 0x3C00;
    CHECK(guarded.read() == wanted);
  }
}

TEST_CASE("an f16 add leaves its neighbour's bits alone (NATTEN 97)") {
  skip_without_machine();
  for (const std::uint16_t neighbour : {0x8000, 0x7E01}) {
    for (const int last : {0, 1, 2}) {
      std::vector<std::uint16_t> wanted(4, neighbour);
      wanted[last] = 0;
      const buffer<std::uint16_t> cells(wanted);
      float16* const at = reinterpret_cast<float16*>(cells.data()) + last;
      launch(1, 64, [=] MACHINE(int) { as::store_add(at, 1); });
      wanted[last] = 0x5400;
      CHECK(cells.read() == wanted);
    }
  }
}

TEST_CASE("min and max return the old value and not the operand (hipamd 40)") {
  skip_without_machine();
  launch(1, 1, [] MACHINE(int) {
    MACHINE_SHARED double x;
    x = 8;
    EXPECT(as::fetch_min(&x, 4) == 8 && x == 4);
    x = 8;
    EXPECT(as::fetch_min(&x, 16) == 8 && x == 8);
    EXPECT(as::fetch_max(&x, 4) == 8 && x == 8);
    EXPECT(as::fetch_max(&x, 16) == 8 && x == 16);
  });
}

TEST_CASE("every add is stored (DGL 4031)") {
  skip_without_machine();
  CHECK(draw_tickets<double>(4, 256) == 1024);
  CHECK(bits(draw_tickets<float16>(4, 256)) == 0x6400);
}

TEST_CASE("arithmetic is not chosen by size (ONNX Runtime 32061)") {
  skip_without_machine();
  run_alone(2, [] MACHINE(int& x) { EXPECT(as::fetch_mul(&x, 3) == 2 && x == 6); });
  run_alone(std::uint8_t{200},
            [] MACHINE(std::uint8_t& x) { EXPECT(as::fetch_max(&x, 100) == 200 && x == 200); });
  run_alone(from_bits<bfloat16>(0x3F80), [] MACHINE(bfloat16& x) {
    as::store_add(&x, from_bits<bfloat16>(0x3F80));
    EXPECT(bits(x) == 0x4000);
  });
}

TEST_CASE("complex sums lose nothing (Kokkos 3038)") {
  skip_without_machine();
  using complex = std::complex<double>;
  const complex step(1, 2);
  for (int run = 0; run < (on_device ? 100 : 2); ++run) {
    const object<complex> sum;
    complex* const at = sum.get();
    launch(256, 256, [=] MACHINE(int) { as::store_add(at, step); });
    REQUIRE(sum.read() == complex(65536, 131072));
  }
#if MACHINE_HAS_16_BYTE_CAS
  const object<complex> whole;
  complex* const at = whole.get();
  launch(256, 256, [=] MACHINE(int) {
    const auto old =
        same_bytes<as::array<double, 2>>(as::atomic_ref<complex>(*at).fetch_add(step, as::order::relaxed));
    EXPECT(old[1] == 2 * old[0]);
  });
  CHECK(whole.read() == complex(65536, 131072));
#endif
}

TEST_CASE("the upper lanes alone get their own tickets (FBGEMM 5830)") {
  skip_without_machine();
  CHECK(draw_tickets<std::uint8_t>(1, 64) == 64);
  CHECK(draw_tickets<std::uint8_t>(1, 64, 32) == 32);
  CHECK(draw_tickets<std::uint8_t>(1, 32, 16) == 16);
}

#ifdef __CUDACC__
TEST_CASE("min and add work in every kind of memory (ROCm clr 285)") {
  skip_without_machine();
  for (const auto kind : {support::memory::device, support::memory::managed, support::memory::mapped}) {
    const buffer<int> least(std::vector<int>(65536, 100), kind);
    const buffer<float> sum(1, kind);
    int* const integers = least.data();
    float* const total = sum.data();
    launch(256, 256, [=] MACHINE(int id) {
      as::store_min(integers + id, 7);
      if (id < 256) as::store_add(total, 1);
    });
    const auto after = least.read();
    CHECK(std::count(after.begin(), after.end(), 7) == 65536);
    CHECK(sum.read()[0] == 256);
  }
}
#endif

TEST_CASE("a 128-bit sum carries both ways (cuDF 23229)") {
  skip_without_machine();
  const as::int128 start = ~0ULL;
  const object<as::int128> sum(start);
  as::int128* const at = sum.get();
  for (const int step : {1, -1}) {
    launch(4, 256, [=] MACHINE(int) { as::store_add(at, step); });
    CHECK((sum.read() == (step == 1 ? as::int128{1} << 64 | 1023 : start)));
  }
#if MACHINE_HAS_16_BYTE_CAS
  for (const int step : {1, -1}) {
    launch(4, 256, [=] MACHINE(int) { as::fetch_add(at, step); });
    CHECK((sum.read() == (step == 1 ? as::int128{1} << 64 | 1023 : start)));
  }
#endif
}

MACHINE void expect_subnormals_kept(float& x) {
  x = 0;
  as::store_add(&x, from_bits<float>(0x00000001));
  EXPECT(bits(x) == 0x00000001);
  x = from_bits<float>(0x00C00000);
  EXPECT(bits(as::fetch_add(&x, from_bits<float>(0x80800000))) == 0x00C00000);
  EXPECT(bits(x) == 0x00400000);
  EXPECT(bits(as::fetch_add(&x, 1)) == 0x00400000);
}

TEST_CASE("f32 add keeps subnormals in global and shared memory (LLVM 200732)") {
  skip_without_machine();
  run_alone(0.0F, [] MACHINE(float& in_global) {
    MACHINE_SHARED float in_shared;
    expect_subnormals_kept(in_global);
    expect_subnormals_kept(in_shared);
  });
}

TEST_CASE("narrow sums stall where one add at a time does (XLA 26371)") {
  skip_without_machine();
  const int rounds = on_device ? 1000 : 30;
  for (const float sum : add_ones_to_ten_cells<float>(rounds)) CHECK(sum == static_cast<float>(100 * rounds));
  for (const float16 sum : add_ones_to_ten_cells<float16>(rounds)) CHECK(bits(sum) == 0x6800);
  for (const bfloat16 sum : add_ones_to_ten_cells<bfloat16>(rounds)) CHECK(bits(sum) == 0x4380);
}

}  // namespace known_faults
