#include "host_sums.hpp"

#include "scatter_subject.hpp"

namespace levels {

subject host_sum(float_format format) {
  const model math = float_add(format);
  if (format.bytes() == 8) return host_scatter<double, as::op::add>("f64 add", math);
  if (format.bytes() == 4) return host_scatter<float, as::op::add, std::int64_t>("f32 add", math);
  if (format.bias() == f16.bias()) return host_scatter<as::float16, as::op::add>("f16 add", math);
  return host_scatter<as::bfloat16, as::op::add>("bf16 add", math);
}

}  // namespace levels
