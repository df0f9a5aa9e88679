// Loads a type's module and runs batches on the GPU. The rows of a type run at once, each on its own stream.
#include <cuda_runtime.h>

#include <future>
#include <limits>
#include <memory>
#include <stdexcept>

#include "report.hpp"

namespace atomsmith_test {
namespace {

constexpr unsigned block_size = 128;
constexpr unsigned contending_blocks = 4;

void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// A copy of some host memory on the device.
template <class T>
class Mirror {
 public:
  Mirror(T* host, std::size_t count) : host_(host), bytes_(count * sizeof(T)) {
    void* device = nullptr;
    require(cudaMallocAsync(&device, bytes_, cudaStreamPerThread));
    device_.reset(device);
    require(cudaMemcpyAsync(device, host, bytes_, cudaMemcpyHostToDevice, cudaStreamPerThread));
  }

  T* device() const { return static_cast<T*>(device_.get()); }

  [[maybe_unused]] void copy_back() const {
    require(cudaMemcpyAsync(host_, device(), bytes_, cudaMemcpyDeviceToHost, cudaStreamPerThread));
  }

 private:
  struct Free {
    void operator()(void* memory) const { cudaFreeAsync(memory, cudaStreamPerThread); }
  };

  T* host_;
  std::size_t bytes_;
  std::unique_ptr<void, Free> device_;
};

void run(cudaKernel_t kernel, Batch batch, bool in_shared) {
  const std::size_t calls = std::size_t{batch.tiles} * batch.calls_per_tile;
  const Mirror offsets(batch.offsets, batch.calls_per_tile);
  const Mirror operands(batch.operands, calls * batch.value_bytes);
  const Mirror memory(batch.memory, std::size_t{batch.runs} * batch.tiles * batch.tile_bytes);
  const Mirror olds(batch.olds, batch.runs * calls * batch.value_bytes);
  const Mirror succeeded(batch.succeeded, batch.runs * calls);
  batch.offsets = offsets.device();
  batch.operands = operands.device();
  batch.memory = memory.device();
  batch.olds = olds.device();
  batch.succeeded = succeeded.device();

  void* arguments[] = {&batch, &in_shared};
  require(cudaLaunchKernel(static_cast<const void*>(kernel), dim3(batch.tiles, batch.runs, batch.blocks),
                           block_size, arguments, in_shared ? batch.tile_bytes : 0, cudaStreamPerThread));
  memory.copy_back();
  olds.copy_back();
  succeeded.copy_back();
  require(cudaStreamSynchronize(cudaStreamPerThread));
}

// By default the pool gives its memory back at every synchronisation, which would take longer than the tests.
void keep_freed_memory() {
  cudaMemPool_t pool = nullptr;
  auto everything = std::numeric_limits<unsigned long long>::max();
  require(cudaDeviceGetDefaultMemPool(&pool, 0));
  require(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &everything));
}

}  // namespace

std::vector<Failures> failures_on_device(const Type& type) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) SKIP("no GPU");
  keep_freed_memory();

  const std::string path = ATOMSMITH_TEST_MODULES "/" + type.name + ATOMSMITH_TEST_MODULE_SUFFIX;
  cudaLibrary_t library = nullptr;
  require(cudaLibraryLoadFromFile(&library, path.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::unique_ptr<CUlib_st, decltype(&cudaLibraryUnload)> loaded(library, cudaLibraryUnload);
  cudaKernel_t kernel = nullptr;
  require(cudaLibraryGetKernel(&kernel, library, "run_batch"));

  void* device_table = nullptr;
  std::size_t table_bytes = 0;
  require(cudaLibraryGetGlobal(&device_table, &table_bytes, library, ("cells_of_" + type.name).c_str()));
  std::vector<Cells> table(type.rows.size());
  REQUIRE(table_bytes == table.size() * sizeof(Cells));
  require(cudaMemcpy(table.data(), device_table, table_bytes, cudaMemcpyDeviceToHost));

  const std::vector<Place> places = {
      {"global memory", [&](const Batch& batch) { run(kernel, batch, false); }, contending_blocks},
      {"shared memory", [&](const Batch& batch) { run(kernel, batch, true); }, 1},
  };
  std::vector<std::future<Failures>> running;
  for (std::size_t i = 0; i < table.size(); ++i) {
    running.push_back(
        std::async(std::launch::async, check_cells, Subject(type, type.rows[i], table[i]), places));
  }
  std::vector<Failures> failures;
  for (std::size_t i = 0; i < table.size(); ++i) {
    INFO("while waiting for " << type.rows[i].name);
    failures.push_back(running[i].get());
  }
  return failures;
}

void check_on_device(const Type& type) {
  for (const Failures& failures : failures_on_device(type)) report(failures);
}

}  // namespace atomsmith_test
