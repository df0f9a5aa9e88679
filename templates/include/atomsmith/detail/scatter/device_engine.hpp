// Picks a kernel for a job from its sizes, and runs it with what must stand in for the table.
#pragma once

#include "adaptive_launcher.hpp"
#include "dense_kernel.hpp"
#include "direct_kernel.hpp"
#include "rows_launcher.hpp"

namespace atomsmith::detail::scatter {

inline launch_shape one_thread_each(size_type items) {
  const size_type blocks = parts_of(items, direct_threads);
  return {static_cast<unsigned>(std::min<size_type>(blocks, 1 << 23)), direct_threads};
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
  static constexpr bool sorts_rows = is_same<Job, job<typename Job::out_format, typename Job::out_format,
                                                      typename Job::operation, typename Job::object>>;

 public:
  explicit device_engine(const Job& work)
      : work_(work), items_(work.from.items()), size_(work.from.table_items()) {}

  // Depends on the sizes alone, so that scratch_bytes needs no pointers.
  status plan() {
    widens_ = sink_type::can_widen && Job::accumulates && size_ > 0 && items_ / 8 >= size_;
    const bool tiled = items_ >= fewest_for_a_table && items_ <= most_tiled_items;
    return Job::accumulates && tiled && size_ > 0 ? pick_kernel() : success;
  }

  size_type scratch_bytes() const { return stand_in_bytes() + kernel_bytes(); }

  // Stand-ins for the table's ends are the only scratch that a well-placed table can do without.
  bool needs_scratch() const { return widens_ || kernel_bytes() > 0 || unsafe_items(make_sink(nullptr)) > 0; }

  status run(char* scratch, stream_type stream) const {
    if (items_ == 0) return success;
    const sink_type to = make_sink(scratch);
    const size_type exchanged = widens_ ? size_ : unsafe_items(to);
    constexpr bool exchanges = sink_type::can_widen || sink_type::overreaches;
    if constexpr (exchanges)
      ATOMSMITH_TRY(for_each_key(exchange_with_scratch<sink_type, true>{to}, exchanged, stream));
    ATOMSMITH_TRY(run_kernel(to, scratch + (scratch != nullptr ? stand_in_bytes() : 0), stream));
    if constexpr (exchanges)
      ATOMSMITH_TRY(for_each_key(exchange_with_scratch<sink_type, false>{to}, exchanged, stream));
    return success;
  }

 private:
  status pick_kernel() {
    ATOMSMITH_TRY(find_gpu(gpu_));
    const auto& from = work_.from;
    const bool wide_rows = sorts_rows && from.width >= 8 && from.width * Job::in_format::bytes >= 32 &&
                           from.width < 1 << 20 && from.slots < no_key && from.rows >> 40 == 0;
    if (size_ * sizeof(bits) <= gpu_.table_bytes() && items_ / 16 >= size_ && !(wide_rows && size_ > 4096)) {
      kernel_ = kernel::dense;
    } else if (items_ >= fewest_for_a_cache && wide_rows) {
      kernel_ = kernel::rows;
    } else if (items_ >= fewest_for_a_cache && size_ < vacant && from.width < 1U << 31) {
      kernel_ = kernel::adaptive;
    }
    return success;
  }

  size_type stand_in_bytes() const {
    return round_up(widens_ ? size_ * sizeof(bits) : sink_type::overreaches ? 8 : 0);
  }

  size_type kernel_bytes() const {
    if constexpr (Job::accumulates) {
      if (kernel_ == kernel::adaptive) return adaptive_launcher<Job>(work_, gpu_).scratch_bytes();
      if (kernel_ == kernel::rows) return rows_launcher<Job>(work_, gpu_).scratch_bytes();
    }
    return 0;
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
      if (kernel_ == kernel::adaptive) return adaptive_launcher<Job>(work_, gpu_).run(to, scratch, stream);
      if constexpr (sorts_rows) {
        if (kernel_ == kernel::rows) return rows_launcher<Job>(work_, gpu_).run(to, scratch, stream);
      }
    }
    const bool small = (items_ | size_) >> 31 == 0;
    const auto chosen = !small                  ? direct_kernel<Job, size_type>
                        : work_.from.width == 1 ? direct_kernel<Job, unsigned, true>
                                                : direct_kernel<Job, unsigned>;
    return launch(chosen, one_thread_each(items_), stream, work_, to);
  }

  // A block must have several updates for each place that it clears and drains.
  status run_dense(const sink_type& to, stream_type stream) const {
    const size_type blocks = std::min(
        {parts_of(items_, tile_items<Job>), items_ / (4 * size_), size_type{gpu_.resident_blocks()}});
    const size_type places = std::min(gpu_.table_bytes() / sizeof(bits), items_ / blocks / 4);
    const unsigned log_copies = dense_table<typename Job::sums>::log_copies_for(size_, places);
    const launch_shape shape{static_cast<unsigned>(blocks), block_threads,
                             (size_ << log_copies) * sizeof(bits), gpu_.table_bytes()};
    return launch(dense_kernel<Job>, shape, stream, work_, to, log_copies);
  }

  Job work_;
  size_type items_, size_;
  gpu gpu_{};
  kernel kernel_ = kernel::direct;
  bool widens_ = false;
};

}  // namespace atomsmith::detail::scatter
