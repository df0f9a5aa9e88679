#include "subject.hpp"

#include <algorithm>
#include <catch2/catch_message.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <new>

namespace levels {
namespace {

// As a 16-bit float this is a NaN that a paired add would rewrite.
constexpr unsigned char guard_value = 0xff;
constexpr std::align_val_t host_alignment{256};

std::shared_ptr<unsigned char> allocate_on_host(std::size_t bytes) {
  return {static_cast<unsigned char*>(operator new(bytes, host_alignment)),
          [](unsigned char* data) { operator delete(data, host_alignment); }};
}

void copy_on_host(void* to, const void* from, std::size_t bytes) {
  if (bytes != 0) std::memcpy(to, from, bytes);
}

}  // namespace

const memory host_memory{allocate_on_host, copy_on_host};

guarded::guarded(const memory& place, std::size_t before, std::size_t bytes, std::size_t after)
    : place_(&place),
      before_(before),
      bytes_(bytes),
      after_(after),
      all_(place.allocate(before + bytes + after)) {
  const std::vector<unsigned char> guard(std::max(before, after), guard_value);
  place.copy(all_.get(), guard.data(), before);
  place.copy(all_.get() + before + bytes, guard.data(), after);
}

void guarded::write(const void* from) const { place_->copy(data(), from, bytes_); }
void guarded::read(void* to) const { place_->copy(to, data(), bytes_); }

void guarded::check_guards() const {
  std::vector<unsigned char> guards(before_ + after_);
  place_->copy(guards.data(), all_.get(), before_);
  place_->copy(guards.data() + before_, all_.get() + before_ + bytes_, after_);
  const std::size_t guard_bytes_changed =
      guards.size() - std::count(guards.begin(), guards.end(), guard_value);
  CHECK(guard_bytes_changed == 0);
}

// The values lie further off than the table, so that the two are not misaligned alike.
staged::staged(const subject& tested, const workload& work, const setup& how)
    : arguments{how,     nullptr, work.slots,        nullptr,
                nullptr, nullptr, work.index.size(), work.row / tested.components_in(1)},
      tested_(&tested),
      table_(*tested.place, how.guard_bytes + how.misalignment * tested.alignment, work.initial.bytes(),
             how.guard_bytes),
      index_(*tested.place, how.misalignment * tested.index_bytes, work.index.size() * tested.index_bytes, 0),
      values_(*tested.place, how.misalignment * 3 / 2 * tested.alignment, work.values.bytes(), 0),
      olds_(*tested.place, 0, tested.returns_old_values ? work.values.bytes() : 0, 0) {
  arguments.out = table_.data();
  arguments.index = index_.data();
  arguments.values = values_.data();
  arguments.olds = olds_.data();
  load(work);
}

void staged::load(const workload& work) const {
  components index(tested_->index_bytes, work.index.size());
  for (std::size_t i = 0; i < work.index.size(); ++i) index.set(i, work.index[i]);
  index_.write(index.data());
  table_.write(work.initial.data());
  values_.write(work.values.data());
}

components staged::table() const {
  components result(tested_->math.bytes, arguments.slots * tested_->components_in(arguments.width));
  table_.read(result.data());
  table_.check_guards();
  return result;
}

components staged::olds() const {
  components result(tested_->math.bytes, arguments.updates * tested_->components_in(arguments.width));
  olds_.read(result.data());
  return result;
}

workload make_workload(const subject& tested, const shape& input) {
  shape fitted = input;
  if (fitted.slots > tested.greatest_index) fitted.slots = tested.greatest_index + 1;
  return make_workload(tested.math, fitted.slots, tested.components_in(input.width), make_indices(fitted));
}

components run(const subject& tested, const workload& work, const setup& how) {
  const staged buffers(tested, work, how);
  REQUIRE(tested.call(buffers.arguments) == 0);
  return buffers.table();
}

void check(const subject& tested, const workload& work, const setup& how) {
  CAPTURE(tested.name, how.misalignment, how.reproducible, how.threads, how.variant);
  const staged buffers(tested, work, how);
  REQUIRE(tested.call(buffers.arguments) == 0);
  const components table = buffers.table();
  CHECK(compare_with_serial(tested.math, work, table) == all_well);
  if (tested.returns_old_values)
    CHECK(check_old_values(tested.math, work, buffers.olds(), table) == all_well);
}

void check(const subject& tested, const std::vector<shape>& inputs, const setup& how) {
  for (const shape& input : inputs) {
    INFO(describe(input));
    check(tested, make_workload(tested, input), how);
  }
}

}  // namespace levels
