// Makes GCC take the library's MSVC path, and refuse what MSVC lacks. The standard headers come first,
// since they need what is taken away here.
#pragma once

#include <bits/stdc++.h>

#include "intrin.h"

#undef __GNUC__
#undef __SIZEOF_INT128__
#undef __FLT16_MAX__

#pragma GCC poison asm __asm__ __attribute__ __int128 __int128_t __uint128_t _Float16 nanosleep
#pragma GCC poison __builtin_expect __builtin_memcpy __builtin_prefetch __builtin_cpu_supports
#pragma GCC poison __builtin_popcount __builtin_clz __builtin_ctz __builtin_clzll __builtin_ctzll
#pragma GCC poison __atomic_load_n __atomic_store_n __atomic_compare_exchange_n __atomic_thread_fence
#pragma GCC poison __sync_val_compare_and_swap
