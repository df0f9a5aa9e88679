// Sizes and launches the kernels for wide rows.
#pragma once

#include "rows_kernel.hpp"
#include "runtime.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
class rows_launcher {
  using item = typename Job::in_format;

 public:
  rows_launcher(const Job& work, const gpu& device) : work_(work), gpu_(device) {
    const auto& from = work.from;
    const size_type row_bytes = from.width * item::bytes;
    // A list costs two more kernels. It pays where slots repeat, and the cache cannot hold them all.
    if (row_bytes < 128 || from.rows * row_bytes < 64 << 20 || from.slots * row_bytes < 16 << 20 ||
        from.slots > 2 * from.rows || from.rows >> 31 != 0) {
      return;
    }
    constexpr size_type rows_in_a_range = 256;
    const size_type wanted = std::clamp<size_type>(from.rows / rows_in_a_range, 1, most_ranges);
    list_.log_range_slots = floor_log2((from.slots - 1) / wanted) + 1;
    list_.ranges = static_cast<unsigned>(((from.slots - 1) >> list_.log_range_slots) + 1);
  }

  size_type scratch_bytes() const {
    const size_type counters = (list_blocks() + 1) * list_.ranges + 1;
    return list_.ranges == 0 ? 0
                             : round_up(work_.from.rows * sizeof(listed_row) + counters * sizeof(unsigned));
  }

  // A thread takes 16 bytes of a row where that makes for fewer atomics, and the rows are aligned for it.
  status run(const sink_for<Job>& to, char* scratch, stream_type stream) {
    if (list_.ranges > 0) ATOMSMITH_TRY(fill_list(scratch, stream));
    constexpr bool has_vectors = Job::operation::family == op_family::stock && item::count == 1 &&
                                 (item::bytes < 4 || (item::bytes == 4 && item::meaning == kind::floating &&
                                                      is_same<typename Job::operation::merge, op::add>));
    if constexpr (has_vectors) {
      const bool aligned =
          (bits_of(work_.table) | bits_of(work_.from.values) | work_.from.width * item::bytes) % 16 == 0;
      if (aligned && gpu_.has_vector_atomics) return merge_rows<16 / item::bytes>(to, stream);
    }
    return merge_rows<1>(to, stream);
  }

 private:
  unsigned list_blocks() const {
    return static_cast<unsigned>(
        std::min<size_type>(parts_of(work_.from.rows, most_tile_rows), gpu_.resident_blocks()));
  }

  status fill_list(char* scratch, stream_type stream) {
    const auto rows = static_cast<unsigned>(work_.from.rows);
    list_.entries = static_cast<listed_row*>(untyped(scratch));
    list_.sizes = static_cast<unsigned*>(untyped(list_.entries + rows));
    list_.offsets = list_.sizes + list_.ranges + 1;
    const launch_shape shape{list_blocks(), block_threads};
    ATOMSMITH_TRY(fill_with_zeros(list_.sizes, (list_.ranges + 1) * sizeof(unsigned), stream));
    ATOMSMITH_TRY(launch(list_kernel<false>, shape, stream, work_.from, rows, list_));
    return launch(list_kernel<true>, shape, stream, work_.from, rows, list_);
  }

  // Tiles are sized to fill the last wave of blocks.
  template <size_type Width>
  status merge_rows(const sink_for<Job>& to, stream_type stream) const {
    const size_type rows = work_.from.rows;
    const size_type resident = gpu_.resident_blocks();
    const size_type tile_rows = parts_of(rows, parts_of(rows, resident * most_tile_rows) * resident);
    const auto blocks = static_cast<unsigned>(parts_of(rows, tile_rows));
    const launch_shape shape{{blocks, std::max(gpu_.resident_blocks() / blocks, 1U)}, block_threads};
    constexpr bool has_narrow_kernel = Width > 1 && sink_for<Job>::can_widen;
    const auto kernel =
        to.wide != nullptr ? rows_kernel<Width, true, Job> : rows_kernel<Width, !has_narrow_kernel, Job>;
    return launch(kernel, shape, stream, work_, to, list_, static_cast<unsigned>(tile_rows));
  }

  const Job& work_;
  const gpu& gpu_;
  row_list list_{};
};

}  // namespace atomsmith::detail::scatter
