// SELECT key, OP(value) GROUP BY key, where the keys are already numbered from 0.
#pragma once

#include <atomsmith/scatter.hpp>

#include "group_by_table.cuh"

namespace workloads::group_by {

// `results` has a place for each key, and starts as the operation's identity.
template <class Op, class T>
void aggregate(Op operation, const table<T>& rows, T* results) {
  check(atomsmith::device::scatter(operation, results, rows.key_count, rows.keys.data(), rows.values.data(),
                                   rows.keys.size()));
}

}  // namespace workloads::group_by
