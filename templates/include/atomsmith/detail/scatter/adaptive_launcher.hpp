// Sizes and launches the kernels for a large table.
#pragma once

#include "adaptive_kernel.hpp"
#include "runtime.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
class adaptive_launcher {
  using bits = typename Job::bits;
  using tile_type = typename parking<Job>::tile_type;
  static constexpr size_type fewest_for_parking = 6 << 20;
  static constexpr unsigned best_parts = 64;

 public:
  adaptive_launcher(const Job& work, const gpu& device)
      : work_(work),
        gpu_(device),
        items_(work.from.items()),
        tiles_(parts_of(items_, tile_items<Job>)),
        blocks_(static_cast<unsigned>(std::min<size_type>(tiles_, device.resident_blocks()))) {
    const size_type size = work.from.table_items();
    // The items of a row already share their transactions.
    if (!can_park<Job> || work.from.width > 1 || items_ < fewest_for_parking) return;
    // Each batch ends by writing the whole table, so it must hold several updates for each item.
    if (std::min(items_, batch_tiles() * tile_items<Job>) / 4 < size) return;
    const unsigned largest = std::min(floor_log2(device.lone_table_bytes() / sizeof(bits)), 16U);
    log_part_size_ = std::min(floor_log2((size - 1) / best_parts) + 1, largest);
    const size_type parts = ((size - 1) >> log_part_size_) + 1;
    parts_ = parts <= most_parts ? static_cast<unsigned>(parts) : 0;
  }

  size_type scratch_bytes() const {
    return parts_ == 0 ? 0 : tiles_bytes() + starts_bytes() + round_up(blocks_ * sizeof(unsigned));
  }

  status run(const sink_for<Job>& to, [[maybe_unused]] char* scratch, stream_type stream) const {
    if constexpr (can_park<Job>) {
      if (parts_ > 0) return run_in_batches(to, scratch, stream);
    }
    return route_tiles(to, {0, items_}, {}, stream);
  }

 private:
  size_type batch_tiles() const { return size_type{blocks_} * parked_tiles_per_block; }
  size_type tiles_bytes() const { return round_up(batch_tiles() * sizeof(tile_type)); }
  size_type starts_bytes() const { return round_up(batch_tiles() * (parts_ + 1) * sizeof(unsigned short)); }

  status route_tiles(const sink_for<Job>& to, share batch, const parking<Job>& parked,
                     stream_type stream) const {
    constexpr size_type entry_bytes = sizeof(unsigned) + (sizeof(bits) << log_cache_copies<Job>);
    // Any more would come out of the L1 cache, which holds the loads in flight.
    const size_type bytes = std::min<size_type>(gpu_.table_bytes(), 96 << 10);
    // A block with few updates gets few places to clear and drain.
    const size_type each = parts_of(tiles_, blocks_) * tile_items<Job>;
    const table_sizes sizes{
        placement(floor_log2(std::min(bytes / entry_bytes, std::max<size_type>(each / 2, 4096)))),
        static_cast<unsigned>(std::min(bytes / sizeof(bits), each / 4 * 3))};
    const size_type staging_bytes = can_park<Job> ? sizeof(typename parking<Job>::staging) : 0;
    const launch_shape shape{blocks_, block_threads, std::max(bytes, staging_bytes), gpu_.table_bytes()};
    return launch(adaptive_kernel<Job>, shape, stream, work_, to, batch, sizes, parked);
  }

  status run_in_batches(const sink_for<Job>& to, char* scratch, stream_type stream) const {
    const parking<Job> parked{parts_,
                              log_part_size_,
                              2 * tile_items<Job> / parts_ + 32,
                              static_cast<tile_type*>(untyped(scratch)),
                              static_cast<unsigned short*>(untyped(scratch + tiles_bytes())),
                              static_cast<unsigned*>(untyped(scratch + tiles_bytes() + starts_bytes()))};
    const launch_shape gather{{parts_, std::max(gpu_.multiprocessors / parts_, 1U)},
                              gather_threads,
                              sizeof(bits) << log_part_size_,
                              gpu_.lone_table_bytes()};
    const size_type each = parts_of(tiles_, parts_of(tiles_, batch_tiles())) * tile_items<Job>;
    for (size_type begin = 0; begin < items_; begin += each) {
      ATOMSMITH_TRY(route_tiles(to, {begin, std::min(begin + each, items_)}, parked, stream));
      ATOMSMITH_TRY(launch(gather_kernel<Job>, gather, stream, parked, blocks_, to));
    }
    return success;
  }

  const Job& work_;
  const gpu& gpu_;
  size_type items_, tiles_;
  unsigned blocks_;
  unsigned parts_ = 0, log_part_size_ = 0;
};

}  // namespace atomsmith::detail::scatter
