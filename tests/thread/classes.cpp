// atomic and atomic_ref: members, operators, orders, waiting, and the types that they take.
#include <cstdint>
#include <new>

#include "machine.hpp"

using as::order;

namespace classes {

enum class colour : unsigned char { red, green, blue };
enum plain_enum { first_choice = -1, second_choice = 70000 };

struct alignas(8) entry {
  float key;
  int payload;
};

struct alignas(16) tagged_pointer {
  const int* pointer;
  std::uint64_t tag;
};

static_assert(std::is_same_v<as::atomic<int>, as::atomic<int, as::scope::system>>);
static_assert(std::is_same_v<as::atomic_ref<int>, as::atomic_ref<int, as::scope::system>>);
static_assert(std::is_same_v<as::atomic_ref<const int>::value_type, int>);
static_assert(std::is_same_v<as::atomic<short>::difference_type, short>);
static_assert(std::is_same_v<as::atomic<short*>::difference_type, std::ptrdiff_t>);
static_assert(std::is_trivially_default_constructible_v<as::atomic<int>>);
static_assert(std::is_trivially_destructible_v<as::atomic<int>> &&
              std::is_standard_layout_v<as::atomic<int>>);
static_assert(!std::is_copy_constructible_v<as::atomic<int>> && !std::is_copy_assignable_v<as::atomic<int>>);
static_assert(std::is_copy_constructible_v<as::atomic_ref<int>> &&
              !std::is_copy_assignable_v<as::atomic_ref<int>>);
static_assert(!std::is_convertible_v<int&, as::atomic_ref<int>>);
static_assert(sizeof(as::atomic<char>) == 1 && alignof(as::atomic<as::array<float, 4>>) == 16);
static_assert(as::atomic_ref<as::array<int, 2>>::required_alignment == 8);
static_assert(as::atomic<double>::is_always_lock_free && as::atomic_ref<short>::is_always_lock_free);

// Each of these takes an atomic or an atomic_ref, whatever it holds at first.

template <class Atomic, class T>
MACHINE void expect_moves(Atomic& a, T one, T other) {
  const auto is = [](T x, T y) { return bits(x) == bits(y); };
  EXPECT(a.is_lock_free());
  a.store(one);
  EXPECT(is(a.load(), one));
  EXPECT(is(a.exchange(other), one));
  EXPECT(is(a, other));
  EXPECT(is(a = one, one));
  T expected = other;
  EXPECT(!a.compare_exchange_strong(expected, other) && is(expected, one) && is(a, one));
  EXPECT(a.compare_exchange_strong(expected, other) && is(expected, one) && is(a, other));
  EXPECT(!a.compare_exchange_weak(expected, one) && is(expected, other));
  EXPECT(a.compare_exchange_weak(expected, one) && is(a, one));
  EXPECT(is(a.fetch_update([=](T) { return other; }), one) && is(a, other));
  a.wait(one);
}

template <class Atomic>
MACHINE void expect_operators(Atomic& a) {
  a = 10;
  EXPECT(++a == 11);
  EXPECT(a++ == 11);
  EXPECT(--a == 11);
  EXPECT(a-- == 11);
  EXPECT((a += 5) == 15);
  EXPECT((a -= 3) == 12);
  EXPECT((a &= 6) == 4);
  EXPECT((a |= 6) == 6);
  EXPECT((a ^= 3) == 5);
  EXPECT(a == 5);
}

// Both forms of an operation, each from `start`.
#define EXPECT_UPDATE(name, start, operand, result)            \
  a = start;                                                   \
  EXPECT(a.fetch_##name(operand) == (start) && a == (result)); \
  a = start;                                                   \
  a.store_##name(operand);                                     \
  EXPECT(a == (result))

template <class Atomic>
MACHINE void expect_integer_members(Atomic& a) {
  EXPECT_UPDATE(add, 12, 10, 22);
  EXPECT_UPDATE(sub, 12, 10, 2);
  EXPECT_UPDATE(mul, 12, 10, 120);
  EXPECT_UPDATE(div, 12, 4, 3);
  EXPECT_UPDATE(min, 12, 10, 10);
  EXPECT_UPDATE(max, 12, 15, 15);
  EXPECT_UPDATE(and, 12, 10, 8);
  EXPECT_UPDATE(or, 12, 10, 14);
  EXPECT_UPDATE(xor, 12, 10, 6);
  EXPECT_UPDATE(inc, 12, 12, 0);
  EXPECT_UPDATE(dec, 0, 7, 7);
}

template <class Atomic>
MACHINE void expect_float_members(Atomic& a) {
  const auto nan = from_bits<float>(0x7FC00000);
  EXPECT_UPDATE(fminimum, 2, -1, -1);
  EXPECT_UPDATE(fmaximum, 2, 3, 3);
  EXPECT_UPDATE(fminimum_num, 2, nan, 2);
  EXPECT_UPDATE(fmaximum_num, 2, nan, 2);
  EXPECT((a += 0.5F) == 2.5F);
  EXPECT((a -= 4) == -1.5F);
  a.store_fmaximum(nan);
  EXPECT((bits(a.load()) & 0x7FFFFFFF) > 0x7F800000);
}

// Runs `expect` on an atomic_ref and on an atomic.
#define CHECK_BOTH_CLASSES(T, expect)                                                   \
  run_alone(as::array<as::uint128, 2>{}, [] MACHINE(as::array<as::uint128, 2>& space) { \
    {                                                                                   \
      const as::atomic_ref<T> a(*new (&space[0]) T());                                  \
      expect;                                                                           \
    }                                                                                   \
    as::atomic<T>& a = *new (&space[1]) as::atomic<T>();                                \
    expect;                                                                             \
  })

TEST_CASE("the classes have every arithmetic member and operator") {
  skip_without_machine();
  CHECK_BOTH_CLASSES(unsigned, expect_integer_members(a));
  CHECK_BOTH_CLASSES(float, expect_float_members(a));
  CHECK_BOTH_CLASSES(long, expect_operators(a));
  run_alone(short{}, [] MACHINE(short& x) {
    const as::atomic_ref<short, as::scope::block> a(x);
    expect_operators(a);
    x = 32767;
    EXPECT(++a == -32768);
  });
}

TEST_CASE("the classes move integers, enums and plain structs") {
  skip_without_machine();
  CHECK_BOTH_CLASSES(bool, expect_moves(a, true, false));
  CHECK_BOTH_CLASSES(colour, expect_moves(a, colour::green, colour::blue));
  CHECK_BOTH_CLASSES(plain_enum, expect_moves(a, first_choice, second_choice));
  CHECK_BOTH_CLASSES(entry, expect_moves(a, entry{1.5F, 7}, entry{1.5F, 8}));
#if MACHINE_HAS_16_BYTE_CAS
  CHECK_BOTH_CLASSES(tagged_pointer, expect_moves(a, tagged_pointer{nullptr, 1}, tagged_pointer{nullptr, 2}));
#endif
}

TEST_CASE("compare_exchange compares bits") {
  skip_without_machine();
  run_alone(-0.0F, [] MACHINE(float& x) {
    const as::atomic_ref<float> a(x);
    float expected = 0;
    EXPECT(!a.compare_exchange_strong(expected, 1) && bits(expected) == 0x80000000);
    x = expected = from_bits<float>(0x7FC00001);
    EXPECT(a.compare_exchange_strong(expected, 1) && x == 1);
  });
}

struct cursor {
  double items[8];
  double* at;
};

TEST_CASE("an atomic pointer steps by elements") {
  skip_without_machine();
  run_alone(cursor{}, [] MACHINE(cursor& c) {
    const as::atomic_ref<double*> a(c.at);
    double* const items = c.items;
    expect_moves(a, items + 1, items);
    EXPECT(a.fetch_add(5) == items && a.fetch_sub(2) == items + 5);
    EXPECT((a += -1) == items + 2 && (a -= 1) == items + 1);
    EXPECT(++a == items + 2);
    EXPECT(a++ == items + 2);
    EXPECT(--a == items + 2);
    EXPECT(a-- == items + 2);
    EXPECT(a.fetch_max(items + 7) == items + 1 && a.fetch_min(items + 3) == items + 7 && c.at == items + 3);
  });
}

TEST_CASE("const, volatile and copied references reach the same object") {
  skip_without_machine();
  run_alone(3, [] MACHINE(int& x) {
    const as::atomic_ref<volatile int> a(x);
    const auto copy = a;
    EXPECT(copy.fetch_add(1) == 3 && a.address() == &x);
    EXPECT(as::atomic_ref<const int>(x).load() == 4);
    volatile as::atomic<int>& held = *new (&x) as::atomic<int>(9);
    EXPECT(held == 9 && held.exchange(1) == 9 && (held = 2) == 2);
    EXPECT(++held == 3);
  });
}

template <class T, as::scope S>
void check_run_time_orders() {
  const object<T> subject;
  T* const at = subject.get();
  for (const order any : {order::relaxed, order::acquire, order::release, order::acq_rel, order::seq_cst}) {
    for (const order reading : {order::relaxed, order::acquire, order::seq_cst}) {
      const order writing = reading == order::acquire ? order::release : reading;
      launch(1, 1, [=] MACHINE(int) {
        const as::atomic_ref<T, S> a(*at);
        a.store(1, writing);
        a.store_add(2, writing);
        EXPECT(a.fetch_add(4, any) == 3);
        T expected = 0;
        for (const bool succeeds : {false, true})
          EXPECT(a.compare_exchange_strong(expected, 8, any, reading) == succeeds);
        EXPECT(a.fetch_update([](T old) { return static_cast<T>(old * 2); }, any) == 8);
        a.wait(8, reading);
        EXPECT(a.load(reading) == 16);
      });
    }
  }
}

TEST_CASE("every valid order can be given at run time") {
  skip_without_machine();
  check_run_time_orders<int, as::scope::thread>();
  check_run_time_orders<int, as::scope::cluster>();
  check_run_time_orders<unsigned char, as::scope::system>();
}

TEST_CASE("a class updates a vector as a whole") {
  skip_without_machine();
  using pair = as::vector<int, 2>;
  const object<pair> sum;
  pair* const at = sum.get();
  launch(16, 256, [=] MACHINE(int) {
    const pair old = as::atomic_ref<pair>(*at).fetch_add({{1, -1}}, order::relaxed);
    EXPECT(old[0] == -old[1]);
  });
  CHECK(sum.read()[0] == 4096);
}

struct table {
  int turn, ball;
};

TEST_CASE("wait returns once the value differs, and sees what came before") {
  skip_without_machine();
  constexpr int strokes = 50;
  const object<table> game;
  table* const at = game.get();
  // Two threads of one block, in different warps on a GPU, so both are sure to run.
  constexpr int partner = on_device ? 32 : 1;
  launch(1, partner + 1, [=] MACHINE(int id) {
    if (id % partner != 0) return;
    const as::atomic_ref<int> turn(at->turn);
    for (int stroke = id / partner; stroke < strokes; stroke += 2) {
      turn.wait(stroke - 1);
      EXPECT(at->ball++ == stroke);
      ++turn;
      id == 0 ? turn.notify_one() : turn.notify_all();
    }
  });
  CHECK(game.read().ball == strokes);
}

#ifdef __CUDACC__
TEST_CASE("an atomic can be __shared__") {
  skip_without_machine();
  launch(4, 200, [] MACHINE(int) {
    __shared__ as::atomic<unsigned char, as::scope::block> count;
    __shared__ as::atomic<float, as::scope::block> highest;
    if (threadIdx.x == 0) {
      count = 0;
      highest = -1;
    }
    __syncthreads();
    ++count;
    highest.store_max(static_cast<float>(threadIdx.x), order::relaxed);
    __syncthreads();
    EXPECT(count == 200 && highest == 199);
  });
}
#endif

}  // namespace classes
