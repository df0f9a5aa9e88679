// Different operations on one object at once, where each takes a different path.
#include <cmath>
#include <cstdint>

#include "history.hpp"

namespace races {

constexpr int blocks = 16, threads = 128, updates = blocks * threads;

// Thread `id` calls update(object, id, operands[id]). `model` gives what that leaves, from the old value.
// A NaN's payload is unspecified, so all count as one.
template <class T, class Update>
void check_race(T first, const std::vector<T>& operands, const Update& update, T (*model)(T, int, T)) {
  const auto canonical = [](T value) { return std::isnan(value) ? T(NAN) : value; };
  const object<T> subject(first);
  const buffer<T> values(operands);
  T* const at = subject.get();
  T* const slots = values.data();
  launch(blocks, threads, [=] MACHINE(int id) { slots[id] = update(at, id, slots[id]); });

  const auto olds = values.read();
  history<T> seen(first, canonical(subject.read()));
  for (int id = 0; id < updates; ++id)
    seen.add(canonical(olds[id]), canonical(model(olds[id], id, operands[id])));
  CHECK(seen.balances());
}

struct extreme_or_exchange {
  template <class T>
  MACHINE T operator()(T* at, int id, T value) const {
    switch (id % 5) {
      case 0:
        return as::fetch_max(at, value);
      case 1:
        return as::fetch_min(at, value);
      case 2:
        return as::fetch_fmaximum(at, value);
      case 3:
        return as::fetch_fminimum(at, value);
      default:
        return as::exchange(at, value);
    }
  }
};

template <class T>
void check_extremes_against_exchange() {
  std::vector<T> operands;
  for (int id = 0; id < updates; ++id) {
    const T magnitude = id % 15 == 4 || id % 15 == 9 || id % 31 == 0 ? T(NAN) : T(id + 1);
    operands.push_back(id / 7 % 2 == 0 ? magnitude : -magnitude);
  }
  check_race<T>(T(0.5), operands, extreme_or_exchange{}, [](T old, int id, T value) {
    if (id % 5 == 4) return value;
    if (id % 5 >= 2 && (std::isnan(old) || std::isnan(value))) return T(NAN);
    return id % 5 % 2 == 0 ? std::fmax(old, value) : std::fmin(old, value);
  });
}

TEST_CASE("float min and max race with an exchange of NaN") {
  skip_without_machine();
  check_extremes_against_exchange<float>();
  check_extremes_against_exchange<double>();
}

struct add_or_exchange {
  MACHINE float operator()(float* at, int id, float value) const {
    return id % 4 == 0 ? as::exchange(at, value) : as::fetch_add(at, value);
  }
};

// The exchanges keep bringing the sum back to where flushing would show.
TEST_CASE("tiny and normal f32 adds race") {
  skip_without_machine();
  const float sizes[] = {0x1p-149F,        0x1.8p-127F, 0x1p-126F, 0,        0x1p-103F,
                         0x1.fffffep-102F, 0x1p-101F,   0x1p-100F, 0x1p-140F};
  std::vector<float> operands;
  for (int id = 0; id < updates; ++id) operands.push_back(id / 9 % 2 == 0 ? sizes[id % 9] : -sizes[id % 9]);
  check_race<float>(0.0F, operands, add_or_exchange{},
                    [](float old, int id, float value) { return id % 4 == 0 ? value : old + value; });
}

#if MACHINE_HAS_16_BYTE_CAS
TEST_CASE("a 128-bit store_add races with fetch_add") {
  skip_without_machine();
  const as::uint128 step = as::uint128{3} << 64 | 0xC000000000000001;
  const object<as::uint128> sum;
  as::uint128* const at = sum.get();
  launch(blocks, threads, [=] MACHINE(int id) {
    if (id % 3 == 0) {
      as::fetch_add(at, step);
    } else {
      as::store_add(at, 2 * step);
      as::store_sub(at, step);
    }
  });
  CHECK((sum.read() == step * updates));
}
#endif

TEST_CASE("four operations race on the four bytes of a word") {
  skip_without_machine();
  const buffer<std::uint8_t> word(std::vector<std::uint8_t>{1, 0, 0, 7});
  std::uint8_t* const at = word.data();
  // Block scope would do for each byte, as one block has it to itself. The neighbours belong to other blocks.
  launch(4, 255, [=] MACHINE(int id) {
    constexpr auto block = as::scope::block;
    const int byte = id / 255;
    const auto turn = static_cast<std::uint8_t>(id % 255);
    if (byte == 0) as::store_mul<block>(at, 255);
    if (byte == 1) as::store_xor<block>(at + 1, turn);
    if (byte == 2) as::fetch_max<block>(at + 2, turn);
    if (byte == 3) as::store_add<block>(at + 3, 2);
  });
  CHECK(word.read() == std::vector<std::uint8_t>{255, 255, 254, 5});
}

TEST_CASE("compare_exchange on a byte does not fail for a neighbour's sake") {
  skip_without_machine();
  const buffer<std::uint8_t> bytes(64);
  std::uint8_t* const at = bytes.data();
  // Neighbours are in different warps.
  launch(4, 16, [=] MACHINE(int id) {
    std::uint8_t* const mine = at + (on_device ? id % 16 * 4 + id / 16 : id);
    for (std::uint8_t step = 0; step < 200; ++step) {
      std::uint8_t expected = step;  // A failure rewrites it, which must not make the loop endless.
      EXPECT(as::compare_exchange(mine, expected, step + 1));
    }
  });
  CHECK(bytes.read() == std::vector<std::uint8_t>(64, 200));
}

TEST_CASE("a thread sees its own update, though another lane may have made it") {
  skip_without_machine();
  const buffer<float> highest(updates / 8);
  const buffer<std::uint8_t> flags(updates / 8);
  float* const floats = highest.data();
  std::uint8_t* const bytes = flags.data();
  launch(blocks, threads, [=] MACHINE(int id) {
    const auto offer = static_cast<float>(updates - (id ^ 5));
    as::store_max(floats + id / 8, offer);
    EXPECT(as::load(floats + id / 8) >= offer);
    as::store_or(bytes + id / 8, 1 << id % 8);
    EXPECT((as::load(bytes + id / 8) >> id % 8 & 1) == 1);
  });
  const auto maxima = highest.read();
  for (int run = 0; run < updates / 8; ++run) REQUIRE(maxima[run] == static_cast<float>(updates - 8 * run));
  CHECK(flags.read() == std::vector<std::uint8_t>(updates / 8, 255));
}

struct sums {
  as::vector<float, 4> wide;
  as::vector<as::float16, 2> narrow;
};

TEST_CASE("vector, paired and scalar adds race on one element") {
  skip_without_machine();
  const object<sums> all;
  sums* const at = all.get();
  launch(4, threads, [=] MACHINE(int) {
    as::store_add(&at->wide, {{1, 2, 0, 4}});
    as::store_add(&at->wide, {{1, 1, 1, 1}});
    as::fetch_add(&at->wide[1], 1);
    as::store_add(&at->narrow, {{1, 1}});
    as::store_add(at->narrow.items, 2, 1, 1);
    as::fetch_add(&at->narrow[1], 1);
  });
  const sums found = all.read();
  CHECK(std::vector<float>(found.wide.items, found.wide.items + 4) ==
        std::vector<float>{1024, 2048, 512, 2560});
  CHECK(std::vector<float>(found.narrow.items, found.narrow.items + 2) == std::vector<float>{512, 1536});
}

}  // namespace races
