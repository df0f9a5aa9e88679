// Checks a type made of several scalars at every alignment that it can have.
#pragma once

#include "machine.hpp"

// Each thread has an object at a different offset, so one warp takes every path. Around them lie guards.
// `update` must add its operand `times` times, and give what the object held at first.
template <class T, class Scalar, class Update>
void check_at_every_alignment(int times, const Update& update) {
  constexpr int unit = sizeof(Scalar), count = sizeof(T) / unit, step = alignof(T) / unit;
  constexpr int offsets = alignof(T) < 16 ? 16 / alignof(T) : 1;
  constexpr int pitch = (sizeof(T) + 63) / 32 * 32 / unit + step;
  const auto scalar = [](int value) { return bits(static_cast<Scalar>(static_cast<float>(value))); };

  std::vector<bits_type<Scalar>> before(pitch * offsets, scalar(99)), after = before, operand, olds;
  for (int i = 0; i < count; ++i) operand.push_back(scalar(i + 1));
  for (int place = 0; place < offsets; ++place) {
    for (int i = 0; i < count; ++i) {
      olds.push_back(before[place * pitch + i] = scalar(place + 2 * i));
      after[place * pitch + i] = scalar(place + 2 * i + times * (i + 1));
    }
  }

  const buffer<bits_type<Scalar>> objects(before), operands(operand), results(olds.size());
  auto* const first = objects.data();
  auto* const result = results.data();
  const auto* const value = reinterpret_cast<const T*>(operands.data());
  launch(1, offsets, [=] MACHINE(int place) {
    const auto old = update(reinterpret_cast<T*>(first + place * pitch), *value);
    static_assert(sizeof(old) == sizeof(T));
    memcpy(result + place * count, static_cast<const void*>(&old), sizeof(old));
  });
  INFO(__PRETTY_FUNCTION__);
  CHECK(objects.read() == after);
  CHECK(results.read() == olds);
}

struct add_once {
  template <class T>
  MACHINE auto operator()(T* at, const T& value) const {
    return as::fetch_add(at, value);
  }
};

struct move_and_add_twice {
  template <class T>
  MACHINE auto operator()(T* at, const T& value) const {
    auto first = as::exchange(at, value);
    as::store_add(at, first);
    const auto sum = as::load(at);
    as::store(at, value);
    as::fetch_add(at, sum);
    return first;
  }
};

template <class Scalar, class... T>
void check_add() {
  (check_at_every_alignment<T, Scalar>(1, add_once{}), ...);
}

template <class Scalar, class... T>
void check_moves_and_adds() {
  (check_at_every_alignment<T, Scalar>(2, move_and_add_twice{}), ...);
}
