// out[index[i]] = op(out[index[i]], values[i]) for a whole array of updates, on the GPU or on all CPU cores.
#pragma once

#include "block.hpp"

// A run-time compiler builds kernels alone, and these are host functions.
#ifndef __CUDACC_RTC__
#include "scatter/device.hpp"
#include "scatter/host.hpp"
#endif
