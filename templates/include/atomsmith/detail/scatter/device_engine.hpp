// Picks a kernel for a job from its sizes, lays out its scratch memory, and launches it.
#pragma once

#include <algorithm>

#include "adaptive_kernel.hpp"
#include "dense_kernel.hpp"
#include "direct_kernel.hpp"
#include "rows_kernel.hpp"
#include "runtime.hpp"

namespace atomsmith::detail::scatter {

inline launch_shape one_thread_each(size_type items) {
  constexpr unsigned threads = 256;
  return {static_cast<unsigned>(std::min<size_type>((items + threads - 1) / threads, 1 << 23)), threads};
}

template <class Step>
status for_each_key(const Step& step, size_type size, stream_type stream) {
  return size == 0 ? success : launch(each_kernel<Step>, one_thread_each(size), stream, step, size);
}

// Moves between a table and the scratch memory that stands in for it, before (Opening) and after a job.
template <class Sink, bool Opening>
struct exchange_with_scratch {
  Sink to;

  __device__ void operator()(size_type i) const {
    using sums = typename Sink::sums;
    if constexpr (Sink::can_widen) {
      if (to.wide != nullptr) {
        if (Opening) {
          to.wide[i] = sums::identity();
        } else if (!sums::is_identity(to.wide[i])) {
          to.table[i] = sums::after(to.table[i], to.wide[i]);
        }
        return;
      }
    }
    const size_type key = i < to.first_safe ? i : to.end_safe + (i - to.first_safe);
    auto& stand_in = *static_cast<typename Sink::item*>(to.address_of(key));
    if (Opening) {
      stand_in = to.table[key];
    } else {
      to.table[key] = stand_in;
    }
  }
};

enum class kernel : unsigned char { direct, dense, adaptive, rows };

template <class Job>
class device_engine {
  using bits = typename Job::bits;
  using sink_type = sink_for<Job>;

  // Below this, a launch takes longer than the work, and setting up shared memory would show.
  static constexpr size_type fewest_for_a_table = 1 << 13;
  static constexpr size_type fewest_for_a_cache = 1 << 20;
  static constexpr size_type fewest_for_parking = 1 << 22;
  static constexpr size_type static_shared_bytes = 4096;
  static constexpr bool sorts_rows = is_same<Job, job<typename Job::out_format, typename Job::out_format,
                                                      typename Job::operation, typename Job::object>>;

 public:
  explicit device_engine(const Job& work)
      : work_(work), items_(work.from.items()), size_(work.from.table_items()) {}

  // Depends on the sizes alone, so that scratch_bytes needs no pointers.
  status plan() {
    widens_ = sink_type::can_widen && Job::accumulates && size_ > 0 && items_ / 8 >= size_;
    return Job::accumulates && items_ >= fewest_for_a_table && size_ > 0 ? pick_kernel() : success;
  }

  size_type scratch_bytes() const {
    return stand_in_bytes() + parked_bytes() + starts_bytes() + counts_bytes();
  }

  // Stand-ins for the table's ends are the only scratch that a well-placed table can do without.
  bool needs_scratch() const { return widens_ || parts_ > 0 || unsafe_items(make_sink(nullptr)) > 0; }

  status run(char* scratch, stream_type stream) const {
    if (items_ == 0) return success;
    const sink_type to = make_sink(scratch);
    const size_type exchanged = widens_ ? size_ : unsafe_items(to);
    constexpr bool exchanges = sink_type::can_widen || sink_type::overreaches;
    if constexpr (exchanges)
      ATOMSMITH_TRY(for_each_key(exchange_with_scratch<sink_type, true>{to}, exchanged, stream));
    ATOMSMITH_TRY(run_kernel(to, scratch, stream));
    if constexpr (exchanges)
      ATOMSMITH_TRY(for_each_key(exchange_with_scratch<sink_type, false>{to}, exchanged, stream));
    return success;
  }

 private:
  // Two blocks share a multiprocessor where it has room for that, so that one works while the other waits.
  size_type table_bytes() const {
    return std::max<size_type>(gpu_.shared_bytes / 2 - static_shared_bytes, 56 << 10);
  }
  size_type part_bytes() const { return gpu_.shared_bytes - static_shared_bytes; }
  unsigned resident_blocks() const { return 2 * gpu_.multiprocessors; }
  size_type tiles() const { return (items_ + tile_items<Job> - 1) / tile_items<Job>; }
  unsigned adaptive_blocks() const {
    return static_cast<unsigned>(std::min<size_type>(tiles(), resident_blocks()));
  }
  size_type batch_items() const {
    return size_type{adaptive_blocks()} * parked_tiles_per_block * tile_items<Job>;
  }

  status pick_kernel() {
    ATOMSMITH_TRY(find_gpu(gpu_));
    const auto& from = work_.from;
    const bool wide_rows = sorts_rows && from.width >= 8 && from.width * Job::in_format::bytes >= 32 &&
                           from.width < 1 << 20 && from.slots < no_key && from.rows >> 40 == 0;
    if (size_ * sizeof(bits) <= table_bytes() && items_ / 16 >= size_ && !(wide_rows && size_ > 4096)) {
      kernel_ = kernel::dense;
    } else if (items_ >= fewest_for_a_cache && wide_rows) {
      kernel_ = kernel::rows;
    } else if (items_ >= fewest_for_a_cache && size_ < vacant && from.width < 1U << 31) {
      kernel_ = kernel::adaptive;
      plan_parking();
    }
    return success;
  }

  void plan_parking() {
    // Each batch ends by writing the whole table, so it must hold several updates for each item.
    if (!can_park<Job> || items_ < fewest_for_parking || std::min(items_, batch_items()) / 4 < size_) return;
    constexpr unsigned best_parts = 64;
    const unsigned largest = std::min(floor_log2(part_bytes() / sizeof(bits)), 16U);
    log_part_size_ = std::min(floor_log2((size_ - 1) / best_parts) + 1, largest);
    const size_type parts = ((size_ - 1) >> log_part_size_) + 1;
    parts_ = parts <= most_parts ? static_cast<unsigned>(parts) : 0;
  }

  size_type parked_tiles() const {
    return parts_ > 0 ? size_type{adaptive_blocks()} * parked_tiles_per_block : 0;
  }
  size_type stand_in_bytes() const {
    return round_up(widens_ ? size_ * sizeof(bits) : sink_type::overreaches ? 8 : 0);
  }
  size_type parked_bytes() const {
    return round_up(parked_tiles() * sizeof(typename parking<Job>::tile_type));
  }
  size_type starts_bytes() const { return round_up(parked_tiles() * (parts_ + 1) * sizeof(unsigned short)); }
  size_type counts_bytes() const {
    return round_up(parked_tiles() / parked_tiles_per_block * sizeof(unsigned));
  }

  sink_type make_sink(void* scratch) const {
    sink_type to{
        work_.table, size_, widens_ ? static_cast<bits*>(scratch) : nullptr, static_cast<unsigned*>(scratch),
        0,           size_};
    if (sink_type::overreaches) {
      constexpr size_type bytes = Job::out_format::bytes;
      to.first_safe = std::min<size_type>((4 - bits_of(work_.table) % 4) % 4 / bytes, size_);
      to.end_safe = size_ - (size_ - to.first_safe) * bytes % 4 / bytes;
    }
    return to;
  }

  size_type unsafe_items(const sink_type& to) const { return to.first_safe + (size_ - to.end_safe); }

  status run_kernel(const sink_type& to, [[maybe_unused]] char* scratch, stream_type stream) const {
    if constexpr (Job::accumulates) {
      if (kernel_ == kernel::dense) return run_dense(to, stream);
      if (kernel_ == kernel::adaptive) return run_adaptive(to, scratch, stream);
      if constexpr (sorts_rows) {
        if (kernel_ == kernel::rows) return run_rows(to, stream);
      }
    }
    return launch(direct_kernel<Job>, one_thread_each(items_), stream, work_, to);
  }

  // A block must have several updates for each place that it clears and drains.
  status run_dense(const sink_type& to, stream_type stream) const {
    const size_type blocks = std::min({tiles(), items_ / (4 * size_), size_type{resident_blocks()}});
    const size_type places = std::min(table_bytes() / sizeof(bits), items_ / blocks / 4);
    const unsigned log_copies = dense_table<typename Job::sums>::log_copies_for(size_, places);
    const launch_shape shape{static_cast<unsigned>(blocks), block_threads,
                             (size_ << log_copies) * sizeof(bits), table_bytes()};
    return launch(dense_kernel<Job>, shape, stream, work_, to, log_copies);
  }

  status run_adaptive(const sink_type& to, char* scratch, stream_type stream) const {
    constexpr size_type entry_bytes = sizeof(bits) + sizeof(unsigned);
    const unsigned log_cache_size = floor_log2(table_bytes() / entry_bytes);
    const placement cache_places(log_cache_size);
    const size_type staging_bytes = can_park<Job> ? sizeof(typename parking<Job>::staging) : 0;
    const launch_shape shape{adaptive_blocks(), block_threads,
                             std::max(entry_bytes << log_cache_size, staging_bytes), table_bytes()};
    if (parts_ == 0)
      return launch(adaptive_kernel<Job>, shape, stream, work_, to, {0, items_}, cache_places, {});
    if constexpr (can_park<Job>) {
      char* const tiles = scratch + stand_in_bytes();
      const parking<Job> parked{parts_,
                                log_part_size_,
                                2 * tile_items<Job> / parts_ + 32,
                                static_cast<typename parking<Job>::tile_type*>(untyped(tiles)),
                                static_cast<unsigned short*>(untyped(tiles + parked_bytes())),
                                static_cast<unsigned*>(untyped(tiles + parked_bytes() + starts_bytes()))};
      const launch_shape gather{{parts_, std::max(gpu_.multiprocessors / parts_, 1U)},
                                gather_threads,
                                sizeof(bits) << log_part_size_,
                                part_bytes()};
      const size_type batches = (items_ + batch_items() - 1) / batch_items();
      const size_type each = (this->tiles() + batches - 1) / batches * tile_items<Job>;
      for (size_type begin = 0; begin < items_; begin += each) {
        ATOMSMITH_TRY(launch(adaptive_kernel<Job>, shape, stream, work_, to,
                             {begin, std::min(begin + each, items_)}, cache_places, parked));
        ATOMSMITH_TRY(launch(gather_kernel<Job>, gather, stream, parked, adaptive_blocks(), to));
      }
    }
    return success;
  }

  // A thread takes 16 bytes of a row where that makes for fewer atomics, and the rows are aligned for it.
  status run_rows(const sink_type& to, stream_type stream) const {
    using item = typename Job::in_format;
    constexpr bool has_vectors = Job::operation::family == op_family::stock && item::count == 1 &&
                                 (item::bytes < 4 || (item::bytes == 4 && item::meaning == kind::floating &&
                                                      is_same<typename Job::operation::merge, op::add>));
    if constexpr (has_vectors) {
      const bool aligned =
          (bits_of(work_.table) | bits_of(work_.from.values) | work_.from.width * item::bytes) % 16 == 0;
      if (aligned && gpu_.has_vector_atomics) return launch_rows<16 / item::bytes>(to, stream);
    }
    return launch_rows<1>(to, stream);
  }

  template <size_type Width>
  status launch_rows(const sink_type& to, stream_type stream) const {
    const auto& from = work_.from;
    const unsigned log_tile_rows =
        floor_log2(std::clamp<size_type>(from.rows / resident_blocks(), 1, most_tile_rows));
    const auto blocks = static_cast<unsigned>(((from.rows - 1) >> log_tile_rows) + 1);
    const launch_shape shape{{blocks, (resident_blocks() + blocks - 1) / blocks}, block_threads};
    return launch(rows_kernel<Width, Job>, shape, stream, work_, to, log_tile_rows);
  }

  Job work_;
  size_type items_, size_;
  gpu gpu_{};
  kernel kernel_ = kernel::direct;
  bool widens_ = false;
  unsigned parts_ = 0, log_part_size_ = 0;
};

}  // namespace atomsmith::detail::scatter
