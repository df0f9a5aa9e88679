// The assembly on a GPU, with one thread for each face.

#include <cuda/atomic>
#include <memory>
#include <stdexcept>

#include "assembly.hpp"

namespace demo {
namespace {

constexpr int runs = 51;
constexpr unsigned block_size = 256;

struct with_builtins {
  __device__ static void update(const field_pointers& cells, int cell, const double (&momentum)[3],
                                float4 tracers, float wave_speed) {
    for (int k = 0; k < 3; ++k) atomicAdd(&cells.momentum[cell][k], momentum[k]);
    for (int k = 0; k < 4; ++k) atomicAdd(&cells.tracers[cell][k], tracers[k]);
    // CUDA has no atomicMax for floats, but those that are not negative have the order of their bits.
    atomicMax(reinterpret_cast<int*>(cells.wave_speed + cell), __float_as_int(wave_speed));
  }
};

struct with_cuda_atomic_ref {
  template <class T>
  using ref = cuda::atomic_ref<T, cuda::thread_scope_device>;

  __device__ static void update(const field_pointers& cells, int cell, const double (&momentum)[3],
                                float4 tracers, float wave_speed) {
    constexpr auto relaxed = cuda::memory_order_relaxed;
    for (int k = 0; k < 3; ++k) ref<double>(cells.momentum[cell][k]).fetch_add(momentum[k], relaxed);
    for (int k = 0; k < 4; ++k) ref<float>(cells.tracers[cell][k]).fetch_add(tracers[k], relaxed);
    ref<float>(cells.wave_speed[cell]).fetch_max(wave_speed, relaxed);
  }
};

template <class Atomics>
__global__ void assemble(const face* faces, std::size_t face_count, field_pointers fluxes,
                         field_pointers cells) {
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < face_count) assemble_face<Atomics>(faces, fluxes, index, cells);
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

template <class T>
class device_array {
 public:
  explicit device_array(const std::vector<T>& values) : bytes_(values.size() * sizeof(T)) {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes_));
    memory_.reset(memory);
    check(cudaMemcpy(memory, values.data(), bytes_, cudaMemcpyHostToDevice));
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  void zero() { check(cudaMemsetAsync(data(), 0, bytes_)); }
  void copy_to(std::vector<T>& values) const {
    check(cudaMemcpy(values.data(), data(), bytes_, cudaMemcpyDeviceToHost));
  }

 private:
  std::size_t bytes_;
  std::unique_ptr<void, cudaError_t (*)(void*)> memory_{nullptr, cudaFree};
};

struct device_fields {
  explicit device_fields(const fields& values)
      : momentum(values.momentum), tracers(values.tracers), wave_speed(values.wave_speed) {}

  field_pointers pointers() const {
    return {reinterpret_cast<double (*)[3]>(momentum.data()), tracers.data(), wave_speed.data()};
  }

  device_array<atomsmith::array<double, 3>> momentum;
  device_array<float4> tracers;
  device_array<float> wave_speed;
};

auto make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event));
  return std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>(event, cudaEventDestroy);
}

template <class Atomics>
method_result measure(const char* name, const mesh& grid, const face* faces, field_pointers fluxes) {
  fields cells(grid.cell_count);
  device_fields on_device(cells);
  const auto blocks = static_cast<unsigned>(grid.faces.size() / block_size + 1);
  const auto start = make_event();
  const auto stop = make_event();

  std::vector<double> milliseconds(runs);
  for (double& time : milliseconds) {
    on_device.momentum.zero();
    on_device.tracers.zero();
    on_device.wave_speed.zero();
    check(cudaEventRecord(start.get()));
    assemble<Atomics><<<blocks, block_size>>>(faces, grid.faces.size(), fluxes, on_device.pointers());
    check(cudaGetLastError());
    check(cudaEventRecord(stop.get()));
    check(cudaEventSynchronize(stop.get()));
    float elapsed = 0;
    check(cudaEventElapsedTime(&elapsed, start.get(), stop.get()));
    time = elapsed;
  }
  on_device.momentum.copy_to(cells.momentum);
  on_device.tracers.copy_to(cells.tracers);
  on_device.wave_speed.copy_to(cells.wave_speed);
  return {name, median(milliseconds), std::move(cells)};
}

}  // namespace

bool gpu_is_present() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

comparison compare_on_gpu(const mesh& grid, const fields& fluxes) {
  cudaDeviceProp device{};
  check(cudaGetDeviceProperties(&device, 0));
  const device_array<face> faces(grid.faces);
  const device_fields input(fluxes);
  return {device.name,
          {measure<with_atomsmith>("atomsmith", grid, faces.data(), input.pointers()),
           measure<with_builtins>("atomicAdd, atomicMax", grid, faces.data(), input.pointers()),
           measure<with_cuda_atomic_ref>("cuda::atomic_ref", grid, faces.data(), input.pointers())}};
}

}  // namespace demo
