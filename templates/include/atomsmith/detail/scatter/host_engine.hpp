// Runs a job on CPU threads, with no atomics: each thread has a table of its own, or slots of its own.
#pragma once

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "job.hpp"
#include "private_table.hpp"
#include "workers.hpp"

namespace atomsmith::detail::scatter {

inline unsigned workers_for(size_type items, unsigned wanted) {
  const size_type useful = std::max<size_type>(items / items_per_worker, 1);
  return static_cast<unsigned>(std::min<size_type>(useful, wanted > 0 ? wanted : available_workers()));
}

template <class Item>
void throw_at_first_bad_index(const updates<Item>& from) {
  from.with_indices([&](const auto* indices) {
    const auto* bad =
        std::find_if(indices, indices + from.rows, [&](auto index) { return index >= from.index_limit; });
    array<char, 160> message{};
    std::snprintf(message.items, message.size(), ATOMSMITH_BAD_INDEX_FORMAT, from.as_written(*bad),
                  static_cast<address_bits>(bad - indices), address_bits{from.slots});
    throw std::out_of_range(message.items);
  });
}

template <class Job>
class host_engine {
  using sums = typename Job::sums;
  using bits = typename Job::bits;

 public:
  host_engine(const Job& work, unsigned threads)
      : work_(work), workers_(workers_for(work.from.items(), threads)) {}

  // Throws std::out_of_range before it writes anything.
  void run() const {
    if constexpr (Job::accumulates) {
      // A copy of the table costs about as much as an update for each of its items.
      const size_type affordable = 2 * work_.from.items() / std::max<size_type>(work_.from.table_items(), 1);
      const bool widens = sizeof(bits) > Job::out_format::bytes && Job::out_format::meaning == kind::floating;
      if (affordable >= 2 && 4 * affordable >= workers_ && (workers_ > 1 || widens)) {
        return run_in_copies(static_cast<unsigned>(std::min<size_type>(affordable, workers_)));
      }
    }
    run_by_owners();
  }

 private:
  // Calls merge(key, partial result) for each item of the rows. Says whether all their indices were good.
  // The job and `merge` are copied, so that the compiler knows that no write changes them.
  template <class Rows, class Merge>
  bool merge_rows(size_type count, Rows row_at, Merge merge) const {
    bool all_good = true;
    work_.from.with_indices([&all_good, count, row_at, merge, work = work_](const auto* indices) {
      const auto from = work.from;
      const auto each = [&](auto width) {
        const Merge put = merge;  // one level up, this copy crashes nvcc 12.0
        for (size_type i = 0; i < count; ++i) {
          const size_type row = row_at(i);
          const size_type index = indices[row];
          if (index >= from.index_limit) {
            all_good = false;
            continue;
          }
          for (size_type column = 0; column < width; ++column) {
            const size_type key = index * width + column;
            put(key, work.prepare(from.values ? from.values[row * width + column] : from.constant, key));
          }
        }
      };
      from.width == 1 ? each(std::integral_constant<size_type, 1>{}) : each(from.width);
    });
    return all_good;
  }

  void require(const std::vector<char>& all_good) const {
    const bool good = std::find(all_good.begin(), all_good.end(), 0) == all_good.end();
    if (!good && !work_.from.skip_bad_indices) throw_at_first_bad_index(work_.from);
  }

  void run_in_copies(unsigned count) const {
    using copy = private_table<sums>;
    const size_type size = work_.from.table_items();
    std::vector<copy> copies(count);
    std::vector<char> all_good(count);
    in_parts(count, work_.from.rows, [&](unsigned worker, size_type begin, size_type end) {
      all_good[worker] =
          merge_rows(end - begin, [begin](size_type i) { return begin + i; }, copies[worker].open(size));
    });
    require(all_good);
    in_parts(workers_for(count * size, workers_), copy::pages_for(size),
             [&](unsigned /*worker*/, size_type begin, size_type end) {
               for (size_type page = begin; page < end; ++page) merge_page(copies, page);
             });
  }

  void merge_page(const std::vector<private_table<sums>>& copies, size_type page) const {
    constexpr size_type page_items = private_table<sums>::page_items;
    bits* total = nullptr;
    for (const auto& copy : copies) {
      bits* const part = copy.page_if_used(page);
      if (total == nullptr) {
        total = part;
      } else if (part != nullptr) {
        for (size_type i = 0; i < page_items; ++i) total[i] = sums::apply(total[i], part[i]);
      }
    }
    if (total == nullptr) return;
    const size_type first = page * page_items;
    for (size_type i = 0; i < std::min(page_items, work_.from.table_items() - first); ++i) {
      if (!sums::is_identity(total[i]))
        work_.table[first + i] = sums::after(work_.table[first + i], total[i]);
    }
  }

  void check_indices() const {
    std::vector<char> all_good(workers_);
    in_parts(workers_, work_.from.rows, [&](unsigned worker, size_type begin, size_type end) {
      work_.from.with_indices([&](const auto* indices) {
        all_good[worker] =
            begin == end || *std::max_element(indices + begin, indices + end) < work_.from.index_limit;
      });
    });
    require(all_good);
  }

  // Every thread reads every index, and applies in order those that hash to it.
  void run_by_owners() const {
    if (!work_.from.skip_bad_indices) check_indices();
    const auto merge = [table = work_.table](size_type key, const bits& value) {
      table[key] = sums::after(table[key], value);
    };
    if (workers_ == 1) {
      merge_rows(work_.from.rows, [](size_type i) { return i; }, merge);
      return;
    }
    constexpr size_type batch = 1024;
    const size_type row_bytes = work_.from.width * Job::out_format::bytes;
    const unsigned log_rows_together =
        floor_log2(512 / row_bytes);  // so that owners seldom share a cache line
    in_parallel(workers_, [&](unsigned worker) {
      std::vector<size_type> owned(batch);
      for (size_type begin = 0; begin < work_.from.rows; begin += batch) {
        const size_type end = std::min(begin + batch, work_.from.rows);
        size_type count = 0;
        work_.from.with_indices([&](const auto* indices) {
          for (size_type row = begin; row < end; ++row) {
            const unsigned hash =
                static_cast<unsigned>(indices[row] >> log_rows_together) * golden_multiplier;
            owned[count] = row;
            count += size_type{hash} * workers_ >> 32 == worker ? 1 : 0;
          }
        });
        merge_rows(count, [rows = owned.data()](size_type i) { return rows[i]; }, merge);
      }
    });
  }

  Job work_;
  unsigned workers_;
};

}  // namespace atomsmith::detail::scatter
