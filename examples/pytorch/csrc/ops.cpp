// The operator: checks its tensors, and gives the kernels PyTorch's stream and allocator.
#include <ATen/MemoryOverlap.h>
#include <ATen/core/TensorBody.h>
#include <c10/core/GradMode.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

#include <string_view>
#include <type_traits>

#include "launch.hpp"

namespace atomsmith_torch {
namespace {

using Launch = cudaError_t (*)(const Scatter&);

template <class T>
Launch launch_for(std::string_view reduce) {
  if (reduce == "sum") return launch<T, sum>;
  if constexpr (!std::is_same_v<T, bool> && !c10::is_complex<T>::value) {
    if (reduce == "prod") return launch<T, prod>;
    if (reduce == "amin") return launch<T, amin>;
    if (reduce == "amax") return launch<T, amax>;
  }
  return nullptr;
}

// Null where there is no such reduction.
Launch launch_for(c10::ScalarType dtype, std::string_view reduce) {
  switch (dtype) {
#define CASE(T, name)         \
  case c10::ScalarType::name: \
    return launch_for<T>(reduce);
    AT_FORALL_SCALAR_TYPES_AND3(Bool, Half, BFloat16, CASE)
    AT_FORALL_COMPLEX_TYPES(CASE)
    CASE(c10::complex<c10::Half>, ComplexHalf)
#undef CASE
    default:
      return nullptr;
  }
}

void check_tensors(const at::Tensor& out, const at::Tensor& index, const at::Tensor& values) {
  TORCH_CHECK_VALUE(index.device() == out.device() && values.device() == out.device(),
                    "the tensors must be on one device, not on ", out.device(), ", ", index.device(), " and ",
                    values.device());
  TORCH_CHECK_TYPE(index.scalar_type() == at::kInt || index.scalar_type() == at::kLong,
                   "the index must be int32 or int64, not ", index.scalar_type());
  TORCH_CHECK_TYPE(values.scalar_type() == out.scalar_type(), "the values must have the output's dtype, ",
                   out.scalar_type(), ", not ", values.scalar_type());
  TORCH_CHECK_VALUE(index.dim() == 1, "the index must have one dimension, not ", index.dim());
  TORCH_CHECK_VALUE(out.dim() > 0 && values.dim() > 0 && values.size(0) == index.size(0) &&
                        values.sizes().slice(1) == out.sizes().slice(1),
                    "the values must be one row of the output for each index, but the shapes are: output ",
                    out.sizes(), ", index ", index.sizes(), ", values ", values.sizes());
  TORCH_CHECK_VALUE(out.is_contiguous() && index.is_contiguous() && values.is_contiguous(),
                    "the tensors must be contiguous");
  TORCH_CHECK(!c10::GradMode::is_enabled() || !(out.requires_grad() || values.requires_grad()),
              "the reduction has no derivative: detach the tensors, or use torch.no_grad()");
  at::assert_no_overlap(out, index);
  at::assert_no_overlap(out, values);
}

// out[index[i]] = reduce(out[index[i]], values[i]), along the first dimension.
void reduce_rows(const at::Tensor& out, const at::Tensor& index, const at::Tensor& values,
                 std::string_view reduce, bool reproducible) {
  check_tensors(out, index, values);
  const Launch run = launch_for(out.scalar_type(), reduce);
  TORCH_CHECK_VALUE(run != nullptr, "there is no reduction '", reduce, "' of ", out.scalar_type(),
                    ": real numbers have sum, prod, amin and amax; bool and complex numbers have sum");
  TORCH_CHECK_VALUE(!(reproducible && reduce == "prod" && out.is_floating_point()),
                    "a product of floats cannot be reproducible");
  if (values.numel() == 0) return;
  out.unsafeGetTensorImpl()->bump_version();

  const c10::cuda::CUDAGuard guard(out.device());
  // Freed on return, which is safe: the allocator reuses a block only for later work on the same stream.
  c10::DataPtr scratch;
  const auto allocate_scratch = [&](std::size_t bytes) {
    scratch = c10::cuda::CUDACachingAllocator::get()->allocate(bytes);
    return scratch.get();
  };
  const Scatter scatter{out.mutable_data_ptr(),
                        static_cast<std::size_t>(out.size(0)),
                        index.const_data_ptr(),
                        index.scalar_type() == at::kLong,
                        values.const_data_ptr(),
                        static_cast<std::size_t>(index.size(0)),
                        static_cast<std::size_t>(values.numel() / index.size(0)),
                        reproducible,
                        c10::cuda::getCurrentCUDAStream(),
                        allocate_scratch};
  C10_CUDA_CHECK(run(scatter));
}

}  // namespace

TORCH_LIBRARY(atomsmith, library) {
  library.def(
      "reduce_rows_(Tensor(a!) out, Tensor index, Tensor values, str reduce, bool reproducible) -> ()");
}

TORCH_LIBRARY_IMPL(atomsmith, CUDA, library) { library.impl("reduce_rows_", reduce_rows); }

}  // namespace atomsmith_torch
