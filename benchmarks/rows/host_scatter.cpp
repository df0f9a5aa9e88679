// host::scatter on up to 16 threads, beside a parallel loop around `#pragma omp atomic`.
#include <algorithm>
#include <atomsmith/scatter.hpp>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "../harness/patterns.hpp"
#include "../harness/row.hpp"

namespace bench {
namespace {

constexpr std::size_t updates = 1 << 24;

unsigned threads() { return std::clamp(std::thread::hardware_concurrency(), 1U, 16U); }

// A contended cache line takes seconds over the whole input, at the same rate as over a part of it.
std::size_t peer_updates(Pattern pattern) {
  if (pattern == Pattern::one) return updates / 64;
  return pattern == Pattern::hot256 || pattern == Pattern::zipf ? updates / 8 : updates;
}

template <class T, class Index>
class HostScatter {
 public:
  explicit HostScatter(Indexer indexer) : out_(indexer.slots()), index_(updates), values_(updates) {
    for (std::uint32_t i = 0; i < updates; ++i) {
      index_[i] = indexer(i);
      // Small, odd and of either sign, so that every order of a float sum is exact.
      values_[i] = static_cast<T>(static_cast<std::int32_t>(scramble(i)) >> 28 | 1);
    }
  }

  double time_ours() {
    atomsmith::scatter_options options;
    options.threads = threads();
    return seconds([&] {
      atomsmith::host::scatter(atomsmith::op::add{}, out_.data(), out_.size(), index_.data(), values_.data(),
                               updates, options);
    });
  }

  double time_peer([[maybe_unused]] std::size_t count) {
#ifdef _OPENMP
    return seconds([count, out = out_.data(), index = index_.data(), values = values_.data()] {
#pragma omp parallel for schedule(static) num_threads(threads())
      for (std::size_t i = 0; i < count; ++i) {
#pragma omp atomic
        out[index[i]] += values[i];
      }
    });
#else
    throw Unavailable("the host scatter rows need OpenMP");
#endif
  }

  [[nodiscard]] bool holds_sum_of_first(std::size_t count) const {
    std::vector<double> sums(out_.size());
    for (std::size_t i = 0; i < count; ++i) sums[index_[i]] += values_[i];
    return std::ranges::equal(out_, sums);
  }

 private:
  template <class Work>
  double seconds(const Work& work) {
    std::ranges::fill(out_, T{0});
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  std::vector<T> out_;
  std::vector<Index> index_;
  std::vector<T> values_;
};

template <class T, class Index>
Trial prepare(const std::string& pattern) {
  facts()["cpu_threads"] = std::to_string(std::thread::hardware_concurrency());
  const Indexer indexer{pattern_named(pattern), 20};
  const auto input = std::make_shared<HostScatter<T, Index>>(indexer);
  const std::size_t count = peer_updates(indexer.pattern);
  const double scale = static_cast<double>(updates) / static_cast<double>(count);
  return {updates,
          indexer.slots(),
          {{"atomsmith::host::scatter", Role::ours, [input] { return input->time_ours(); },
            [input] { return input->holds_sum_of_first(updates); }},
           {"omp atomic (fewer hot updates)", Role::peer, [=] { return scale * input->time_peer(count); },
            [=] { return input->holds_sum_of_first(count); }}}};
}

const Registration registration([] {
  add_row({"host scatter", "f32 add", seven_patterns(), prepare<float, std::int32_t>});
  add_row({"host scatter", "i32 add, 64-bit indices", seven_patterns(), prepare<std::int32_t, std::int64_t>});
});

}  // namespace
}  // namespace bench
