// One use of the library with its types erased, so that each check is compiled once for all of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "workload.hpp"

namespace levels {

struct memory {
  std::shared_ptr<unsigned char> (*allocate)(std::size_t bytes);
  void (*copy)(void* to, const void* from, std::size_t bytes);  // Waits for all work, before and after.
};

extern const memory host_memory;
extern const memory device_memory;

// How to lay a workload out, and how to call.
struct setup {
  std::size_t guard_bytes = 256;  // On both sides of the table. With none, every buffer has its exact size.
  std::size_t misalignment = 0;   // Of the table, the values and the indices, in units of their alignment.
  bool reproducible = false;
  bool skip_bad_indices = false;
  unsigned threads = 0;
  int variant = 0;  // For the kernels of the warp and block tests.
};

struct request : setup {
  void* out;
  std::size_t slots;
  const void* index;
  const void* values;
  void* olds;
  std::size_t updates;
  std::size_t width;
  void* stream = nullptr;
  void* scratch = nullptr;
  std::size_t scratch_bytes = 0;
};

struct subject {
  std::string name;
  model math;
  const memory* place;
  std::size_t bytes;
  std::size_t alignment;
  std::size_t index_bytes;
  std::uint64_t greatest_index;
  int (*call)(const request&);  // Returns a cudaError_t, or 0.
  std::size_t (*scratch_bytes)(const request&) = nullptr;
  bool returns_old_values = false;

  std::size_t components_in(std::size_t width) const { return width * bytes / math.bytes; }
};

template <class T, class Index>
subject make_subject(std::string name, model math, const memory& place, int (*call)(const request&)) {
  return {std::move(name),
          std::move(math),
          &place,
          sizeof(T),
          alignof(T),
          sizeof(Index),
          std::numeric_limits<Index>::max(),
          call};
}

// Bytes in the subject's memory, between guards that must keep their value.
class guarded {
 public:
  guarded(const memory& place, std::size_t before, std::size_t bytes, std::size_t after);

  void* data() const { return all_.get() + before_; }
  void write(const void* from) const;
  void read(void* to) const;
  void check_guards() const;

 private:
  const memory* place_;
  std::size_t before_, bytes_, after_;
  std::shared_ptr<unsigned char> all_;
};

// A workload in the subject's memory.
class staged {
 public:
  staged(const subject& tested, const workload& work, const setup& how = {});

  // Puts another workload of the same sizes in the same buffers.
  void load(const workload& work) const;
  components table() const;
  components olds() const;

  request arguments;

 private:
  const subject* tested_;
  guarded table_, index_, values_, olds_;
};

workload make_workload(const subject& tested, const shape& input);
components run(const subject& tested, const workload& work, const setup& how = {});

// Compares with the serial result. A shape whose slots the index type cannot name is cut down to fit.
void check(const subject& tested, const workload& work, const setup& how = {});
void check(const subject& tested, const std::vector<shape>& inputs, const setup& how = {});

}  // namespace levels
