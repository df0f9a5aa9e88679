// One CPU thread's partial results. A page is cleared when a key first reaches it, so keys that are few or
// near each other do not pay for the whole table.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "job.hpp"

namespace atomsmith::detail::scatter {

template <class Partial>
class private_table {
  using bits = typename Partial::bits;

 public:
  static constexpr size_type page_items = 1024;

  static size_type pages_for(size_type items) { return parts_of(items, page_items); }

  // Gives merge(key, value). The thread that will use it calls this, so that the memory is from its own heap.
  auto open(size_type items) {
    used_.resize(pages_for(items));
    sums_.reset(new bits[used_.size() * page_items]);
    return [sums = sums_.get(), used = used_.data()](size_type key, const bits& value) {
      const size_type page = key / page_items;
      if (!ATOMSMITH_LIKELY(used[page] != 0)) {
        std::fill_n(sums + page * page_items, page_items, Partial::identity());
        used[page] = 1;
      }
      sums[key] = Partial::apply(sums[key], value);
    };
  }

  bits* page_if_used(size_type page) const {
    return used_[page] != 0 ? sums_.get() + page * page_items : nullptr;
  }

 private:
  std::unique_ptr<bits[]> sums_;
  std::vector<unsigned short> used_;  // a char could alias the sums, and force them to be read again
};

}  // namespace atomsmith::detail::scatter
