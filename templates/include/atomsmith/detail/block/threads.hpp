// The threads of a block of any shape. A CPU thread is a block of one.
#pragma once

#include "../traits.hpp"

namespace atomsmith::detail::threads {

#if defined(ATOMSMITH_AMD)
ATOMSMITH_INLINE unsigned self() {
  const unsigned row = __builtin_amdgcn_workitem_id_y() +
                       __builtin_amdgcn_workgroup_size_y() * __builtin_amdgcn_workitem_id_z();
  return __builtin_amdgcn_workitem_id_x() + __builtin_amdgcn_workgroup_size_x() * row;
}
ATOMSMITH_INLINE unsigned count() {
  return unsigned{__builtin_amdgcn_workgroup_size_x()} * __builtin_amdgcn_workgroup_size_y() *
         __builtin_amdgcn_workgroup_size_z();
}
ATOMSMITH_INLINE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#elif defined(ATOMSMITH_SM)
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
