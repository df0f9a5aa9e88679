// Waves of lanes on one CPU thread. Each lane is a coroutine that runs until it has to meet the others.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace wave {

using mask = std::uint64_t;

enum class step : unsigned char { ballot, shuffle, barrier };

struct counts {
  int swaps = 0;     // compare-and-swaps tried
  int shuffles = 0;  // by any lane
};

// Runs body(wave, lane) on the lanes of each mask, all at once. Throws if lanes wait for one that never
// comes, or meet at different kinds of step.
counts run(const std::vector<mask>& waves, const std::function<void(int, int)>& body);

int self();

// The lanes that have reached the same call of this function.
mask active();

// Waits for every lane of `among`, and gives what each one offered. Other lanes show garbage.
const std::vector<unsigned>& meet(step kind, mask among, unsigned offer);

// Lets every other lane get this far too, so that their compare-and-swaps collide as a wave's do.
void before_swap();

}  // namespace wave
