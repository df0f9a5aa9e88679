// The threads of a block of any shape. A CPU thread is a block of one.
#pragma once

#include "../traits.hpp"

namespace atomsmith::detail::threads {

#ifdef ATOMSMITH_DEVICE_PASS
ATOMSMITH_INLINE unsigned self() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
ATOMSMITH_INLINE unsigned count() { return blockDim.x * blockDim.y * blockDim.z; }
ATOMSMITH_INLINE void barrier() { __syncthreads(); }
#else
ATOMSMITH_INLINE unsigned self() { return 0; }
ATOMSMITH_INLINE unsigned count() { return 1; }
ATOMSMITH_INLINE void barrier() {}
#endif

}  // namespace atomsmith::detail::threads
