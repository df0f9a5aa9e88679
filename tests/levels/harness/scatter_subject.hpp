// Subjects that call host::scatter and device::scatter.
#pragma once

#include "library.hpp"
#include "subject.hpp"

namespace levels {

// Where the values come from.
struct listed {
  template <class T>
  static const T* values(const request& r) {
    return static_cast<const T*>(r.values);
  }
};

struct repeated {
  template <class T>
  static as::constant<T> values(const request& /*r*/) {
    return {the_constant};
  }
};

inline as::scatter_options options_of(const request& r) {
  as::scatter_options options;
  options.width = r.width;
  options.reproducible = r.reproducible;
  options.skip_bad_indices = r.skip_bad_indices;
  options.stream = static_cast<decltype(options.stream)>(r.stream);
  options.scratch = r.scratch;
  options.scratch_bytes = r.scratch_bytes;
  options.threads = r.threads;
  return options;
}

template <class T, class Op, class Index = int, class Source = listed>
subject host_scatter(const std::string& name, const model& math) {
  return make_subject<T, Index>("host " + name, math, host_memory, [](const request& r) {
    as::host::scatter(Op{}, static_cast<T*>(r.out), r.slots, static_cast<const Index*>(r.index),
                      Source::template values<T>(r), r.updates, options_of(r));
    return 0;
  });
}

#if defined(__CUDACC__) || defined(__HIP__)
template <class T, class Op, class Index = int, class Source = listed>
subject device_scatter(const std::string& name, const model& math) {
  subject result = make_subject<T, Index>("device " + name, math, device_memory, [](const request& r) -> int {
    return as::device::scatter(Op{}, static_cast<T*>(r.out), r.slots, static_cast<const Index*>(r.index),
                               Source::template values<T>(r), r.updates, options_of(r));
  });
  result.scratch_bytes = [](const request& r) -> std::size_t {
    return as::device::scatter_scratch_bytes(Op{}, static_cast<const T*>(r.out), r.slots, r.updates,
                                             options_of(r));
  };
  return result;
}
#endif

}  // namespace levels
