// Atomic operations, one call per thread, on the host and on the device.
#pragma once

#include "classes.hpp"
#include "functions.hpp"
#include "thread.hpp"
