// Bounds propagation for a schedule, written once over a battery memory policy and a group of threads.
#pragma once

#include <atomsmith/compat/battery.hpp>

namespace schedule {

// start[before] + gap <= start[after]
struct precedence {
  int before, after, gap;
};

// Every task starts from 0 to the deadline.
struct problem {
  const precedence* constraints;
  int constraint_count;
  int task_count;
  int deadline;
};

// When a task can start. It is empty, and the deadline cannot be met, if earliest > latest.
template <class Memory>
struct window {
  typename Memory::template atomic_type<int> earliest, latest;
};

// Narrows the windows of two tasks, and says whether it did. A race can undo part of another thread's
// narrowing, but never all of a round's, and the next round repeats what was lost. So loads and stores
// suffice.
template <class Memory>
ATOMSMITH_HOST_DEVICE bool narrow(window<Memory>* windows, precedence constraint, int deadline) {
  window<Memory>& before = windows[constraint.before];
  window<Memory>& after = windows[constraint.after];
  // Bounds stop one step outside the range, so that a cycle of constraints ends too.
  int earliest = Memory::load(before.earliest) + constraint.gap;
  int latest = Memory::load(after.latest) - constraint.gap;
  if (earliest > deadline) earliest = deadline + 1;
  if (latest < 0) latest = -1;

  const bool raises = earliest > Memory::load(after.earliest);
  const bool lowers = latest < Memory::load(before.latest);
  if (raises) Memory::store(after.earliest, earliest);
  if (lowers) Memory::store(before.latest, latest);
  return raises || lowers;
}

// Every thread of the group calls. It returns when a whole round has changed nothing.
template <class Memory, class Group>
ATOMSMITH_HOST_DEVICE void propagate(const Group& group, problem project, window<Memory>* windows,
                                     typename Memory::template atomic_type<int>& last_change) {
  const int first = static_cast<int>(group.thread_rank());
  const int stride = static_cast<int>(group.size());
  for (int task = first; task < project.task_count; task += stride) {
    Memory::store(windows[task].earliest, 0);
    Memory::store(windows[task].latest, project.deadline);
  }
  if (first == 0) Memory::store(last_change, 0);
  group.sync();

  // A thread that is already in the next round can only raise last_change, so all threads leave together.
  for (int round = 1; Memory::load(last_change) >= round - 1; ++round) {
    for (int i = first; i < project.constraint_count; i += stride) {
      if (narrow(windows, project.constraints[i], project.deadline)) Memory::store(last_change, round);
    }
    group.sync();
  }
}

// The part of a cooperative group that `propagate` uses.
struct one_thread {
  ATOMSMITH_HOST_DEVICE static int thread_rank() { return 0; }
  ATOMSMITH_HOST_DEVICE static int size() { return 1; }
  ATOMSMITH_HOST_DEVICE static void sync() {}
};

using plain_window = window<battery::local_memory>;

}  // namespace schedule
