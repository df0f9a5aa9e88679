#include "wave.hpp"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <deque>
#include <random>
#include <stdexcept>

namespace wave {
namespace {

enum class state : unsigned char { ready, meeting, swapping, converging, done };

struct lane {
  int wave = 0;
  int number = 0;
  state now = state::ready;
  step kind = step::barrier;
  mask among = 0;
  unsigned offer = 0;
  const void* site = nullptr;
  std::vector<unsigned> offers;
  ucontext_t context{};
};

constexpr int widest = 64;
using stack = std::array<char, 1 << 15>;

struct scheduler {
  std::deque<lane> lanes;
  std::deque<stack> stacks;
  lane* current = nullptr;
  ucontext_t context{};
  std::function<void(int, int)> body;
  counts counted;
  std::minstd_rand random{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

scheduler& all() {
  static scheduler one;
  return one;
}

lane& wait(state why) {
  lane& own = *all().current;
  own.now = why;
  swapcontext(&own.context, &all().context);
  return own;
}

void start() {
  all().body(all().current->wave, all().current->number);
  wait(state::done);
}

// The lanes of its wave that wait for the same thing.
std::vector<lane*> company_of(const lane& one) {
  std::vector<lane*> found;
  for (lane& other : all().lanes) {
    const bool same = one.now == state::meeting ? other.among == one.among : other.site == one.site;
    if (other.wave == one.wave && other.now == one.now && same) found.push_back(&other);
  }
  return found;
}

mask mask_of(const std::vector<lane*>& company) {
  mask set = 0;
  for (const lane* each : company) set |= mask{1} << each->number;
  return set;
}

bool finish_meetings() {
  bool any = false;
  for (const lane& one : all().lanes) {
    if (one.now != state::meeting || (one.among & ((mask{1} << one.number) - 1)) != 0) continue;
    const std::vector<lane*> company = company_of(one);
    if (mask_of(company) != one.among) continue;
    std::vector<unsigned> offers(widest);
    std::generate(offers.begin(), offers.end(), [] { return static_cast<unsigned>(all().random()); });
    for (const lane* each : company) offers[each->number] = each->offer;
    for (lane* each : company) {
      if (each->kind != one.kind) throw std::logic_error("lanes met at different kinds of step");
      each->offers = offers;
      each->now = state::ready;
    }
    any = true;
  }
  return any;
}

bool release(state waiting) {
  bool any = false;
  for (const lane& one : all().lanes) {
    if (one.now != waiting) continue;
    const std::vector<lane*> company = company_of(one);
    const mask together = mask_of(company);
    for (lane* each : company) {
      each->among = together;
      each->now = state::ready;
    }
    any = true;
  }
  return any;
}

void add_lane(int wave, int number) {
  if (all().stacks.size() == all().lanes.size()) all().stacks.emplace_back();
  stack& memory = all().stacks[all().lanes.size()];
  lane& added = all().lanes.emplace_back();
  added.wave = wave;
  added.number = number;
  getcontext(&added.context);
  added.context.uc_stack = {memory.data(), 0, memory.size()};
  makecontext(&added.context, start, 0);
}

}  // namespace

counts run(const std::vector<mask>& waves, const std::function<void(int, int)>& body) {
  all().lanes.clear();
  all().body = body;
  all().counted = {};
  for (int wave = 0; wave < static_cast<int>(waves.size()); ++wave) {
    for (int number = 0; number < widest; ++number) {
      if ((waves[wave] >> number & 1) != 0) add_lane(wave, number);
    }
  }
  std::vector<lane*> turns;
  for (lane& each : all().lanes) turns.push_back(&each);
  constexpr int most_rounds = 100000;
  for (int round = 0; round < most_rounds; ++round) {
    std::shuffle(turns.begin(), turns.end(), all().random);
    for (lane* each : turns) {
      all().current = each;
      if (each->now == state::ready) swapcontext(&all().context, &each->context);
    }
    if (!finish_meetings() && !release(state::swapping) && !release(state::converging)) break;
  }
  if (std::any_of(turns.begin(), turns.end(), [](const lane* each) { return each->now != state::done; })) {
    throw std::logic_error("some lanes never finish");
  }
  return all().counted;
}

int self() { return all().current->number; }

mask active() {
  all().current->site = __builtin_return_address(0);
  return wait(state::converging).among;
}

const std::vector<unsigned>& meet(step kind, mask among, unsigned offer) {
  lane& own = *all().current;
  own.kind = kind;
  own.among = among;
  own.offer = offer;
  all().counted.shuffles += kind == step::shuffle ? 1 : 0;
  return wait(state::meeting).offers;
}

void before_swap() {
  ++all().counted.swaps;
  wait(state::swapping);
}

}  // namespace wave
