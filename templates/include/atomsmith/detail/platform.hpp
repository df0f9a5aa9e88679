// What differs between processors, atomic instructions aside. Each platform defines the same names.
#pragma once

#include "../order.hpp"
#include "traits.hpp"

#ifdef ATOMSMITH_SM
#include "ptx/lanes.hpp"
#include "ptx/platform.hpp"
#else
#include "host/lanes.hpp"
#include "host/platform.hpp"
#endif
