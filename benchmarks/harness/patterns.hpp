// The seven index patterns, in integer arithmetic, so that the host and the device agree.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef __CUDACC__
#define BENCH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define BENCH_HOST_DEVICE inline
#endif

namespace bench {

enum class Pattern : std::uint32_t { one, hot256, zipf, runs16, mesh, uniform, linear };

inline std::vector<std::string> seven_patterns() {
  return {"one", "hot256", "zipf", "runs16", "mesh", "uniform", "linear"};
}

inline Pattern pattern_named(const std::string& name) {
  const std::vector<std::string> names = seven_patterns();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("no pattern is named " + name);
  return static_cast<Pattern>(found - names.begin());
}

// Four instructions, so that it does not hide an atomic. The high bits are the good ones.
BENCH_HOST_DEVICE std::uint32_t scramble(std::uint32_t x) {
  x *= 0x9e3779b1U;
  return (x ^ (x >> 15)) * 0x85ebca6bU;
}

// The slot of update i, in a table of 2^slot_bits slots (slot_bits is 1 to 31).
struct Indexer {
  Pattern pattern;
  std::uint32_t slot_bits;

  [[nodiscard]] BENCH_HOST_DEVICE std::uint32_t slots() const { return 1U << slot_bits; }

  BENCH_HOST_DEVICE std::uint32_t operator()(std::uint32_t i) const { return unwrapped(i) & (slots() - 1); }

 private:
  [[nodiscard]] BENCH_HOST_DEVICE std::uint32_t unwrapped(std::uint32_t i) const {
    if (pattern == Pattern::linear) return i;
    if (pattern == Pattern::runs16) return i / 16;
    if (pattern == Pattern::one) return 0;
    // Scrambled twice, to be independent of the operands, which use scramble(i).
    const std::uint32_t random = scramble(scramble(~i));
    if (pattern == Pattern::uniform) return random >> (32 - slot_bits);
    if (pattern == Pattern::hot256) return random >> 24;
    if (pattern == Pattern::mesh) return i / 6 + ((random & (1U << 19)) != 0 ? random >> 20 : 0);
    // zipf: each octave of ranks is as likely as any other.
    const auto octave = static_cast<std::uint32_t>((std::uint64_t{random} * slot_bits) >> 32);
    const std::uint32_t rank = (scramble(random) | 1U << 31) >> (31 - octave);
    return scramble(rank) >> (32 - slot_bits);
  }
};

}  // namespace bench
