// The names and results of atomic.hpp, with the lanes that share an address combined first.
#pragma once

#include "atomic.hpp"
#include "warp/functions.hpp"
#include "warp/lanes.hpp"
