// Checks that concurrent updates of one object could have happened one after another.
#pragma once

#include <algorithm>
#include <vector>

#include "machine.hpp"

// Every value that the object held was written once, and then replaced once or left as the last. A lost
// update, a wrong result or a wrong old value breaks that balance, whatever the order was.
template <class T>
class history {
 public:
  history(T first, T last) : written_{bits(first)}, replaced_{bits(last)} {}

  void add(T old, T next) {
    replaced_.push_back(bits(old));
    written_.push_back(bits(next));
  }

  bool balances() {
    std::sort(written_.begin(), written_.end());
    std::sort(replaced_.begin(), replaced_.end());
    return written_ == replaced_;
  }

 private:
  std::vector<bits_type<T>> written_, replaced_;
};
