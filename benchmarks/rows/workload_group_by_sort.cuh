// Group-by with CUB: sort the rows by key, then reduce each run. It is slow to compile, so it has its own
// file.
#pragma once

#include <functional>

#include "../../examples/workloads/group_by_table.cuh"

namespace bench {

// Allocates all that it needs, and returns the work. Every key must occur.
template <class Op, class T>
std::function<void(T* results)> sort_and_reduce(const workloads::group_by::table<T>& rows);

}  // namespace bench
