// host::scatter's float sums, compiled once for the host's tests and for the device's, which must agree.
#pragma once

#include "subject.hpp"

namespace levels {

subject host_sum(float_format format);

}  // namespace levels
