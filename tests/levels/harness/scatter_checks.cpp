#include "scatter_checks.hpp"

#include <catch2/catch_test_macros.hpp>

namespace levels {
namespace {

const std::vector<shape> small_shapes{
    {keys::one, 1, 0},
    {keys::one, 1, 1},
    {keys::one, 1, 1000},
    {keys::few, 7, 33},
    {keys::ends, 1001, 777},
    {keys::ragged_runs, 5003, 4001},
    {keys::uniform, 70001, 5000},
    {keys::linear, 3001, 3001},
    {keys::few, 9, 100, 3},
    {keys::ends, 301, 200, 67},
};

setup misaligned(std::size_t by) {
  setup how;
  how.misalignment = by;
  return how;
}

// Just past the table, negative, and equal to a good index but for the top bit or bit 32.
void spoil(std::vector<std::int64_t>& index, std::size_t slots, const subject& tested) {
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (mix(~i) % 8 != 0 && i + 1 != index.size()) continue;
    const std::int64_t wrapped =
        tested.index_bytes == 8 ? index[i] + (std::int64_t{1} << 32) : tested.greatest_index;
    const std::int64_t choices[] = {static_cast<std::int64_t>(slots), -1, wrapped};
    index[i] = choices[i / 64 % 3];
  }
}

void check_skipping(const subject& tested, const std::vector<shape>& inputs, setup how) {
  how.skip_bad_indices = true;
  for (const shape& input : inputs) {
    if (input.slots > tested.greatest_index) continue;
    INFO("skipping bad indices among " << describe(input));
    std::vector<std::int64_t> index = make_indices(input);
    spoil(index, input.slots, tested);
    check(tested, make_workload(tested.math, input.slots, tested.components_in(input.width), index), how);
  }
}

}  // namespace

std::vector<shape> every_path(const subject& tested) {
  // In order: direct, dense, cached, partitioned, and sorted rows.
  std::vector<shape> shapes{{keys::zipf, 1001, 3001},
                            {keys::uniform, 301, 100'003},
                            {keys::zipf, 200'003, enough_to_cache},
                            {keys::phases, 100'003, enough_to_partition},
                            {keys::zipf, 5003, enough_to_cache / 48, 48}};
  // One thread, then a copy of the table for each thread or slots for each, of single values and of rows.
  if (tested.place == &host_memory) {
    shapes = {{keys::zipf, 1001, 3001},
              {keys::uniform, 301, 200'003},
              {keys::zipf, 300'007, 200'003},
              {keys::zipf, 101, 5003, 40},
              {keys::zipf, 7001, 5003, 40}};
  }
  for (shape& input : shapes) input.updates = input.updates / tested.components_in(1) + 1;
  return shapes;
}

void check_small_scatters(const subject& tested) {
  for (const std::size_t by : {0, 1, 2, 3}) check(tested, small_shapes, misaligned(by));
  check_skipping(tested, small_shapes, {});
}

void check_scatter(const subject& tested) {
  check_small_scatters(tested);
  const std::vector<shape> paths = every_path(tested);
  check(tested, paths);
  const shape rows{keys::ends, 101, paths[4].updates, paths[4].width};
  check(tested, {{keys::one, 3, paths[1].updates}, {keys::ends, paths[2].slots, paths[2].updates}, rows},
        misaligned(1));
  check_skipping(tested, {{keys::uniform, 101, paths[1].updates}, paths[2]}, {});
}

void check_every_pattern(const subject& tested) {
  for (int pattern = 0; pattern <= static_cast<int>(keys::ends); ++pattern) {
    const auto chosen = static_cast<keys>(pattern);
    check(tested, {{chosen, 1 << 12, 100'003}, {chosen, 300'007, enough_to_partition}});
  }
  check_skipping(tested, every_path(tested), misaligned(1));
}

void check_every_width(const subject& tested) {
  const std::size_t items = tested.place == &host_memory ? 140'000 : enough_to_cache;
  for (const std::size_t width : {2, 3, 7, 8, 16, 33, 64, 130, 4096, 50'001}) {
    const std::size_t updates = items / width + 1;
    check(tested, {{keys::ragged_runs, updates / 2, updates, width}});
    check(tested, {{width % 2 == 0 ? keys::ends : keys::zipf, updates / 20 + 1, updates, width}},
          misaligned(width % 3));
  }
}

void check_short_rows(const subject& tested) {
  for (const std::size_t width : {2, 4}) {
    // Several tiles for each block. Narrow floats are summed in f32 in the smaller table alone.
    const std::size_t updates = 3 * enough_to_cache / width;
    const shape scattered{keys::uniform, 300'007, updates, width};
    check(tested, {scattered, {keys::rising_runs, 70'001, updates, width}, {keys::zipf, 1001, 777, width}});
    check(tested, {scattered, {keys::ragged_runs, 1001, 777, width}}, misaligned(width / 2));
    check_skipping(tested, {scattered}, {});
  }
}

std::size_t check_exact_scratch(const subject& tested, const workload& work, setup how) {
  how.guard_bytes = 0;
  staged buffers(tested, work, how);
  const std::size_t bytes = tested.scratch_bytes(buffers.arguments);
  const guarded scratch(*tested.place, 1, bytes, 0);
  scratch.write(std::vector<unsigned char>(bytes, 0xa5).data());
  buffers.arguments.scratch = scratch.data();
  buffers.arguments.scratch_bytes = bytes;
  REQUIRE(tested.call(buffers.arguments) == 0);
  CHECK(compare_with_serial(tested.math, work, buffers.table()) == all_well);
  return bytes;
}

void check_exact_buffers(const subject& tested, bool reproducible) {
  setup how;
  how.guard_bytes = 0;
  how.reproducible = reproducible;
  check(tested, {{keys::linear, 70'001, enough_to_cache / 2 + 30'000, 2}}, how);
  for (const std::size_t by : {0, 1}) {
    how.misalignment = by;
    check(tested, {{keys::one, 1, 1}, {keys::ends, 1001, 777}, {keys::ends, 301, 200, 67}}, how);
  }
  for (const shape& input : every_path(tested)) {
    if (input.updates < enough_to_partition) check(tested, {input}, how);
  }
}

}  // namespace levels
