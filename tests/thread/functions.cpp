// What the generated matrix cannot say of the free functions: spellings, qualifiers, fetch_update and the
// bounded store_add.
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <stdexcept>

#include "machine.hpp"

namespace functions {

template <class T>
void check_integer_spelling() {
  run_alone(T{12}, [] MACHINE(T& x) {
    static_assert(std::is_same_v<decltype(as::fetch_add(&x, 1)), T>);
    EXPECT(as::fetch_add(&x, 3) == 12 && as::fetch_sub(&x, 5) == 15 && as::fetch_mul(&x, 6) == 10);
    EXPECT(as::fetch_div(&x, 5) == 60 && as::fetch_and(&x, 6) == 12 && as::fetch_or(&x, 3) == 4);
    EXPECT(as::fetch_xor(&x, 2) == 7 && as::fetch_max(&x, 9) == 5 && as::exchange(&x, 0) == 9);
    T expected = 0;
    EXPECT(as::compare_exchange(&x, expected, 1));
    as::store_min(&x, static_cast<T>(-1));
    EXPECT(as::load(&x) == (std::is_signed_v<T> ? static_cast<T>(-1) : 1));
    if constexpr (sizeof(T) == 8) {
      as::store(&x, 0xFFFFFFFF);
      as::store_add(&x, 1);
      EXPECT(x == 0x100000000);
    }
  });
}

template <class... T>
void check_integer_spellings() {
  (check_integer_spelling<T>(), ...);
}

TEST_CASE("every spelling of an integer works (CCCL 909)") {
  skip_without_machine();
  check_integer_spellings<long, long long, unsigned long, unsigned long long, std::int64_t, std::uint64_t,
                          std::size_t, char, signed char, unsigned char, wchar_t, char16_t, char32_t>();
}

TEST_CASE("pointers may be volatile, and const for a load") {
  skip_without_machine();
  run_alone(as::array<int, 2>{{1, 2}}, [] MACHINE(as::array<int, 2>& x) {
    volatile int* const one = x.items;
    int expected = 3;
    EXPECT(as::fetch_add(one, 2) == 1 && as::compare_exchange(one, expected, 4));
    EXPECT(as::fetch_update(one, [](int old) { return old + 1; }) == 4);
    as::store_add(one, 2, 1, 5);
    volatile int (*const both)[2] = &x.items;
    EXPECT(as::fetch_add(both, {10, 10})[1] == 7);
    const volatile int* const readable = one;
    const int (*const row)[2] = &x.items;
    EXPECT(as::load(readable) == 15 && as::load(row)[1] == 17);
  });
}

TEST_CASE("fetch_update applies a function once to each old value") {
  skip_without_machine();
  constexpr int threads = 2048;
  const auto step = [] ATOMSMITH_HOST_DEVICE(unsigned short old) {
    return static_cast<unsigned short>(old * 5 + 1);
  };
  const buffer<unsigned short> word(2);
  const buffer<int> visits(65536);
  unsigned short* const at = word.data() + 1;
  int* const visited = visits.data();
  launch(8, threads / 8, [=] MACHINE(int) { ++visited[as::fetch_update(at, step)]; });

  // The step has a full period, so no value comes twice.
  const auto counts = visits.read();
  unsigned short value = 0;
  for (int i = 0; i < threads; ++i, value = step(value)) REQUIRE(counts[value] == 1);
  CHECK(word.read() == std::vector<unsigned short>{0, value});
}

TEST_CASE("fetch_update calls the caller's own function again after a conflict") {
  skip_without_machine();
  run_alone(1, [] MACHINE(int& x) {
    auto interfering = [&x, calls = 0](int old) mutable {
      if (++calls == 1) as::store(&x, 50);
      return old + calls;
    };
    EXPECT(as::fetch_update(&x, interfering) == 50 && x == 52);
    EXPECT(interfering(0) == 3);
  });
}

// Host code, which under nvcc shares a file with device code.
TEST_CASE("fetch_update takes a function that only the host can run") {
  skip_without_machine();
  double x = 2;
  CHECK(as::fetch_update(&x, [factor = std::make_unique<double>(3)](double old) { return old * *factor; }) ==
        2);
  CHECK(as::atomic_ref<double>(x).fetch_update([](double old) { return std::stod("1") + old; }) == 6);
  CHECK_THROWS_AS(as::fetch_update(&x, [](double) -> double { throw std::range_error("no"); }),
                  std::range_error);
  CHECK(x == 7);
}

// Views of each length at each place in a word. Outside lies a NaN, whose payload an add of -0 would change.
template <class T>
void check_bounded_add() {
  const bits_type<T> guard = std::numeric_limits<bits_type<T>>::max() - 2, minus_zero = bits(T(-0.0F));
  for (int start = 1; start <= 2; ++start) {
    for (int length = 1; length <= 4; ++length) {
      for (int index = 0; index < length; ++index) {
        std::vector<bits_type<T>> wanted(8, guard);
        for (int i = 0; i < length; ++i) wanted[start + i] = minus_zero;
        const buffer<bits_type<T>> guarded(wanted);
        T* const view = reinterpret_cast<T*>(guarded.data()) + start;
        launch(1, 40, [=] MACHINE(int) { as::store_add(view, length, index, 1); });
        wanted[start + index] = bits(T(40));
        CAPTURE(start, length, index);
        CHECK(guarded.read() == wanted);
      }
    }
  }
}

TEST_CASE("the bounded store_add changes one element") {
  skip_without_machine();
  check_bounded_add<as::float16>();
  check_bounded_add<as::bfloat16>();
  check_bounded_add<float>();
}

TEST_CASE("the bounded store_add keeps the value of any neighbour") {
  skip_without_machine();
  std::vector<unsigned short> before;
  for (unsigned pattern = 0; pattern <= 0xFFFF; ++pattern)
    before.insert(before.end(), {static_cast<unsigned short>(pattern), 0});
  const buffer<unsigned short> pairs(before);
  auto* const items = reinterpret_cast<as::float16*>(pairs.data());
  const std::size_t length = before.size();
  launch(256, 256, [=] MACHINE(int id) {
    as::store_add<as::scope::block, as::order::release>(items, length, 2 * id + 1, 1);
  });
  const auto after = pairs.read();
  const auto is_nan = [](unsigned pattern) { return (pattern & 0x7FFF) > 0x7C00; };
  std::size_t right = 0;
  for (std::size_t i = 0; i < length; i += 2) {
    right += after[i + 1] == 0x3C00 && (is_nan(before[i]) ? is_nan(after[i]) : after[i] == before[i]) ? 1 : 0;
  }
  CHECK(right == 65536);
}

}  // namespace functions
