// Names the library under test `as`: the stock one, or that of custom.yaml.
#pragma once

#ifdef LEVELS_CUSTOM_SPEC
#include <custom/block.hpp>
#include <custom/scatter.hpp>
#include <custom/warp.hpp>
namespace as = custom;
#else
#include <atomsmith/block.hpp>
#include <atomsmith/scatter.hpp>
#include <atomsmith/warp.hpp>
namespace as = atomsmith;
#endif
