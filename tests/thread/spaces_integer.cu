// Each lowering of an integer cell, in every address space and from every kind of warp.
#include "spaces.cuh"

namespace spaces {

template <class T>
struct swapped : cell<T, 1> {
  static constexpr bool commutes = false;
  static T model(T /*old*/, T value) { return value; }
  __device__ static T fetch(T* at, T value) { return as::exchange(at, value); }
  __device__ static void store(T* at, T value) { as::store(at, value); }
};

template <class T>
struct sum_by_hand : sum<T> {
  __device__ static T fetch(T* at, T value) {
    return as::fetch_update(at, [=](T old) { return static_cast<T>(old + value); });
  }
  // Each failure is another thread's success, which bounds the attempts.
  __device__ static void store(T* at, T value) {
    T old = 0;
    for (int left = blocks * threads * rounds + 1; left > 0 && !as::compare_exchange(at, old, old + value);)
      --left;
  }
};

struct ordered_product : product<unsigned short> {
  __device__ static type fetch(type* at, type value) {
    return as::fetch_mul<as::scope::cluster, as::order::acq_rel>(at, value);
  }
  __device__ static void store(type* at, type value) {
    as::store_mul<as::scope::system, as::order::seq_cst>(at, value);
  }
};

// Needs no 16-byte compare-and-swap.
struct carried_sum : sum<as::uint128> {
  static constexpr bool returns = false;
  __device__ static type fetch(type* at, type value) {
    as::store_sub(at, -value);
    return {};
  }
};

TEST_CASE("native integer cells work in every space") {
  check_cells<sum<unsigned>, difference<unsigned long long>, least<long long>, swapped<unsigned>>();
}

TEST_CASE("masked cells work in every space") {
  check_cells<parity<unsigned char>, common_bits<short>, sum<signed char>, difference<unsigned short>,
              greatest<short>>();
}

TEST_CASE("the compare-and-swap loop works in every space") {
  check_cells<product<unsigned>, product<unsigned char>, ordered_product, swapped<unsigned char>,
              sum_by_hand<unsigned char>>();
}

TEST_CASE("128-bit cells work in every space") {
  check_cells<carried_sum>();
#if MACHINE_HAS_16_BYTE_CAS
  check_cells<sum<as::uint128>, swapped<as::uint128>>();
#endif
}

TEST_CASE("a variable that is known to be local can be updated") {
  skip_without_machine();
  launch(1, 32, [] MACHINE(int id) {
    int word = id;
    short halves[2] = {1, 2};
    as::atomic<float> sum(0.5F);
    EXPECT(as::fetch_add(&word, 1) == id && word == id + 1);
    EXPECT(as::fetch_mul(&halves[id % 2], 3) == 1 + id % 2 && halves[0] + halves[1] == 5 + 2 * (id % 2));
    EXPECT((sum += 1) == 1.5F && sum == 1.5F);
  });
}

}  // namespace spaces
