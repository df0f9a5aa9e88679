// The jobs that one device scatter consists of: one, or two and a finish for a reproducible sum.
#pragma once

#include "device_engine.hpp"
#include "fixed_point.hpp"

namespace atomsmith::detail::scatter {

template <class Job>
class reproducible_engine {
  using steps = reproducible_sum<typename Job::in_format, typename Job::operation>;

 public:
  explicit reproducible_engine(const Job& work) : work_(work) {}

  status plan() {
    if (!steps::holds(work_.from.rows)) return invalid_value;
    device_engine scales(steps{}.find_scales(work_.from));
    ATOMSMITH_TRY(scales.plan());
    scales_bytes_ = scales.scratch_bytes();
    return success;
  }

  size_type scratch_bytes() const { return table_bytes() + scales_bytes_; }
  bool needs_scratch() const { return true; }

  status run(char* scratch, stream_type stream) const {
    const steps sum = steps::over(work_.from, work_.table, scratch);
    device_engine scales(sum.find_scales(work_.from));
    device_engine integers(sum.add_integers(work_.from));
    ATOMSMITH_TRY(scales.plan());
    ATOMSMITH_TRY(integers.plan());
    ATOMSMITH_TRY(fill_with_zeros(scratch, table_bytes(), stream));
    ATOMSMITH_TRY(scales.run(scratch + table_bytes(), stream));
    ATOMSMITH_TRY(integers.run(nullptr, stream));
    return for_each_key(sum, work_.from.table_items(), stream);
  }

 private:
  size_type table_bytes() const { return round_up(work_.from.table_items() * steps::bytes_per_item); }

  Job work_;
  size_type scales_bytes_ = 0;
};

// Calls use(engine) with the job's engine, planned.
template <class Job, class Use>
status with_engine(const Job& work, const scatter_options& options, const Use& use) {
  const auto planned = [&](auto engine) {
    ATOMSMITH_TRY(engine.plan());
    return use(engine);
  };
  if constexpr (is_float_sum<typename Job::operation, typename Job::in_format>) {
    if (options.reproducible) return planned(reproducible_engine<Job>(work));
  }
  if (options.reproducible && !is_exact<typename Job::operation, typename Job::in_format>)
    return invalid_value;
  return planned(device_engine<Job>(work));
}

template <class Job>
status run_on_device(const Job& work, const scatter_options& options) {
  return with_engine(work, options, [&](const auto& engine) {
    if (work.from.items() == 0) return success;
    if (work.lacks_values) return invalid_value;
    if (bits_of(work.table) % Job::out_format::alignment != 0) return misaligned;
    return with_scratch(engine.needs_scratch() ? engine.scratch_bytes() : 0, options, [&](char* scratch) {
      return engine.run(scratch, static_cast<stream_type>(options.stream));
    });
  });
}

// 0 where the scatter itself would fail.
template <class Job>
size_type scratch_bytes_on_device(const Job& work, const scatter_options& options) {
  size_type bytes = 0;
  static_cast<void>(with_engine(work, options, [&](const auto& engine) {
    bytes = engine.scratch_bytes();
    return success;
  }));
  return bytes > 0 ? bytes + scratch_alignment : 0;
}

}  // namespace atomsmith::detail::scatter
