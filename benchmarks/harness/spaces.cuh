// The kernels that make one call for each update, on a table in global or in shared memory.
#pragma once

#include <cstdint>
#include <type_traits>

#include "case.hpp"
#include "device.cuh"
#include "patterns.hpp"

namespace bench {

enum class Form : std::uint8_t { fetch, store };

// The slot that one call updates.
template <class T>
struct Place {
  T* table;
  std::uint32_t length;
  std::uint32_t index;

  __device__ T* slot() const { return table + index; }
};

// Makes the calls of one thread, and keeps the values that they return from being optimised away.
template <class Case, Form form, class Caller>
class Updater {
 public:
  using T = typename Case::Value;

  __device__ void update(Place<T> place, std::uint32_t i) {
    [[maybe_unused]] const T old = Caller::template update<Case, form>(place, Case::operand(i));
    if constexpr (form == Form::fetch) {
      using Word = std::conditional_t<sizeof(T) % 4 == 0, std::uint32_t,
                                      std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>;
      const auto words = from_bits<Components<Word, sizeof(T) / sizeof(Word)>>(old);
      for (const Word word : words.items) digest_ ^= word;
    }
  }

  // The compiler cannot know that `sink` is null.
  __device__ void consume(std::uint32_t* sink) const {
    if (form == Form::fetch && digest_ == 0x5b && sink != nullptr) *sink = digest_;
  }

 private:
  std::uint32_t digest_ = 0;
};

// Updates of one table, as powers of two. Hot patterns get fewer, since each update there takes longer.
struct Sizes {
  int one;
  int hot;  // hot256 and zipf
  int other;

  [[nodiscard]] std::uint32_t updates(Pattern pattern) const {
    if (pattern == Pattern::one) return 1U << one;
    return 1U << (pattern == Pattern::hot256 || pattern == Pattern::zipf ? hot : other);
  }
};

template <class Case, Form form, class Caller, class T>
__global__ void __launch_bounds__(block_threads)
    global_kernel(T* table, Indexer indexer, std::uint32_t rounds, std::uint32_t* sink) {
  Updater<Case, form, Caller> updater;
  std::uint32_t i = blockIdx.x * rounds * block_threads + threadIdx.x;
#pragma unroll 1
  for (std::uint32_t round = 0; round < rounds; ++round, i += block_threads) {
    // Otherwise the compiler makes a loop for each pattern, but only for contenders that are short.
    auto pattern = static_cast<std::uint32_t>(indexer.pattern);
    asm volatile("" : "+r"(pattern));
    const std::uint32_t index = Indexer{static_cast<Pattern>(pattern), indexer.slot_bits}(i);
    updater.update({table, indexer.slots(), index}, i);
  }
  updater.consume(sink);
}

// All blocks update one table.
struct Global {
  static constexpr std::uint32_t slot_bits = 20;
  static constexpr std::uint32_t period = ~0U;
  static constexpr Sizes sizes{20, 22, 24};
  static constexpr Sizes short_sum_sizes{9, 13, 24};

  static std::uint32_t tables() { return 1; }

  template <class Case, Form form, class Caller, class T>
  static void launch(T* table, Indexer indexer, std::uint32_t updates) {
    // With one update for each thread, starting blocks would take as long as the fastest atomics.
    const std::uint32_t rounds = updates >= 1U << 24 ? 4 : 1;
    global_kernel<Case, form, Caller>
        <<<updates / rounds / block_threads, block_threads>>>(table, indexer, rounds, nullptr);
  }
};

// For rows where a CAS loop meets a value that never settles: its time grows as the square of the updates.
inline constexpr Sizes cas_loop_sizes{15, 18, 24};

inline constexpr std::uint32_t shared_slot_bits = 10;
inline constexpr std::uint32_t held_indices = 8;

// Shared atomics are faster than making an index, so each thread makes a few and goes round them.
template <class Case, Form form, class Caller, class T>
__global__ void __launch_bounds__(block_threads)
    shared_kernel(T* tables, Indexer indexer, std::uint32_t updates, std::uint32_t* sink) {
  constexpr std::uint32_t slots = 1U << shared_slot_bits;
  __shared__ T table[slots];
  T* copy = tables + blockIdx.x * slots;
  for (std::uint32_t slot = threadIdx.x; slot < slots; slot += block_threads) table[slot] = copy[slot];
  std::uint32_t indices[held_indices];
#pragma unroll
  for (std::uint32_t k = 0; k < held_indices; ++k) indices[k] = indexer(k * block_threads + threadIdx.x);
  __syncthreads();

  Updater<Case, form, Caller> updater;
#pragma unroll 1
  for (std::uint32_t base = 0; base < updates; base += held_indices * block_threads) {
#pragma unroll
    for (std::uint32_t k = 0; k < held_indices; ++k) {
      updater.update({table, slots, indices[k]}, base + k * block_threads + threadIdx.x);
    }
  }
  updater.consume(sink);

  __syncthreads();
  for (std::uint32_t slot = threadIdx.x; slot < slots; slot += block_threads) copy[slot] = table[slot];
}

// Each block makes the same updates to a table of its own.
struct Shared {
  static constexpr std::uint32_t slot_bits = shared_slot_bits;
  static constexpr std::uint32_t period = held_indices * block_threads;
  static constexpr Sizes sizes{13, 16, 17};
  static constexpr Sizes short_sum_sizes{11, 11, 11};

  static std::uint32_t tables() { return 8 * open_device().multiProcessorCount; }

  template <class Case, Form form, class Caller, class T>
  static void launch(T* copies, Indexer indexer, std::uint32_t updates) {
    shared_kernel<Case, form, Caller><<<tables(), block_threads>>>(copies, indexer, updates, nullptr);
  }
};

}  // namespace bench
