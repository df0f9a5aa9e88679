// Runs a litmus test many times, on pairs of threads that a scope just covers.
#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

#include "machine.hpp"

namespace litmus {

// Each side of a pair is a warp on a GPU. Most tests use only its first lane.
constexpr int side_width = on_device ? 32 : 1;
constexpr int pairs = on_device ? 32 : 1;
constexpr int rounds = on_device ? 256 : 2000;

// Every wait gives up. The first round waits longest, since the other side may not have started.
template <class Condition>
MACHINE bool within_patience(int round, const Condition& condition) {
  const int first = on_device ? 1 << 18 : 1 << 27;
  for (int polls = round == 0 ? first : 256; polls > 0; --polls) {
    if (condition()) return true;
  }
  return false;
}

// The variables of one trial, on separate cache lines.
template <class Flag>
struct trial {
  alignas(128) Flag x;
  alignas(128) Flag y;
  alignas(128) int payload[side_width];
  int seen[2][side_width];
};

enum class outcome { inconclusive, allowed, forbidden };

struct tally {
  int conclusive, forbidden;
};

// A Test has `flag`, `lanes`, `run(trial, side, lane, round)` and `judge(trial)`.
template <class Test>
struct run_pairs {
  trial<typename Test::flag>* trials;
  int* progress;

  MACHINE void operator()(int id) const {
    const int lane = id % side_width, team = id / side_width;
    if (lane >= Test::lanes) return;
    for (int round = 0; round < rounds; ++round) {
      // Relaxed, so that meeting orders nothing.
      as::store(progress + team * 32, round + 1);
      within_patience(round, [&] { return as::load(progress + (team ^ 1) * 32) > round; });
#ifdef __CUDA_ARCH__
      if (Test::lanes > 1) __syncwarp();
#endif
      Test::run(trials[team / 2 * rounds + round], team % 2, lane, round);
    }
  }
};

template <class Test>
tally count_outcomes(as::scope apart) {
  const buffer<trial<typename Test::flag>> trials(pairs * rounds);
  const buffer<int> progress(2 * pairs * 32);
  const int sides_in_block = apart == as::scope::block ? 2 : 1;
  launch(2 * pairs / sides_in_block, sides_in_block * side_width,
         run_pairs<Test>{trials.data(), progress.data()}, apart == as::scope::cluster ? 2 : 1);
  tally counts{};
  for (const auto& done : trials.read()) {
    const outcome result = Test::judge(done);
    counts.conclusive += result != outcome::inconclusive ? 1 : 0;
    counts.forbidden += result == outcome::forbidden ? 1 : 0;
  }
  return counts;
}

// Hardware is free to hide the outcome from a weakened test too, so its count is printed and never checked.
inline void print_control(const std::string& title, tally counts) {
  std::printf("control: %-56s %5d of %5d\n", title.c_str(), counts.forbidden, counts.conclusive);
}

template <class Control, class... Ordered>
void check(const std::string& name, as::scope apart) {
  const char* const scopes[] = {"thread", "block", "cluster", "device", "system"};
  const std::string title = name + ", " + scopes[static_cast<int>(apart)] + " scope";
  int position = 0;
  for (const tally counts : {count_outcomes<Ordered>(apart)...}) {
    INFO(title << ", ordered test " << ++position);
    CHECK(counts.forbidden == 0);
    CHECK(counts.conclusive > 0);
  }
  print_control(title, count_outcomes<Control>(apart));
}

}  // namespace litmus
