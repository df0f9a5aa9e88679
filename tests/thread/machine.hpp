// Lets one test run on host threads when compiled as C++, and on a GPU when compiled as CUDA.
#pragma once

#include <atomsmith/atomic.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <type_traits>
#include <vector>

#ifdef __CUDACC__
#include "machine_device.cuh"
#else
#include "machine_host.hpp"
#endif

namespace as = atomsmith;

// For code on the machine, where Catch2's own macros do not work. launch() reports the line.
#define EXPECT(...) ((__VA_ARGS__) ? void() : note_failure(__LINE__))

template <class Body>
static void launch(int blocks, int threads, const Body& body, int cluster_size = 1) {
  INFO(__PRETTY_FUNCTION__);
  const int line_of_failed_expectation = run_threads(blocks, threads, body, cluster_size);
  REQUIRE(line_of_failed_expectation == 0);
}

// One object in the machine's main memory. A kernel's own variable would be local, where nothing is atomic.
template <class T>
class object {
 public:
  explicit object(const T& initial = T{}) : storage_(std::vector<holder>{{initial}}) {}
  T* get() const { return reinterpret_cast<T*>(storage_.data()); }
  T read() const { return storage_.read()[0].value; }

 private:
  struct holder {
    T value;
  };
  buffer<holder> storage_;
};

template <class T, class Body>
struct call_with {
  Body body;
  T* address;
  MACHINE void operator()(int /*id*/) const { body(*address); }
};

// One thread, given a T in main memory.
template <class T, class Body>
static void run_alone(const T& initial, const Body& body) {
  const object<T> subject(initial);
  launch(1, 1, call_with<T, Body>{body, subject.get()});
}

template <class To, class From>
ATOMSMITH_HOST_DEVICE To same_bytes(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(to));
  return to;
}

template <class T>
using bits_type = std::conditional_t<
    sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, unsigned char, unsigned short>,
    std::conditional_t<sizeof(T) == 4, unsigned,
                       std::conditional_t<sizeof(T) == 8, unsigned long long, as::uint128>>>;

template <class T>
ATOMSMITH_HOST_DEVICE bits_type<T> bits(const T& value) {
  return same_bytes<bits_type<T>>(value);
}

template <class T>
ATOMSMITH_HOST_DEVICE T from_bits(bits_type<T> pattern) {
  return same_bytes<T>(pattern);
}
