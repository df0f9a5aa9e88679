// Loads a type's module and runs batches on the GPU. The rows of a type run at once, each on its own stream.
#ifdef __HIP__
#include "hip_as_cuda.hpp"
#else
#include <cuda_runtime.h>
#endif

#include <array>
#include <filesystem>
#include <future>
#include <limits>
#include <memory>
#include <stdexcept>
#include <type_traits>

#include "report.hpp"

namespace atomsmith_test {
namespace {

constexpr unsigned block_size = 128;
constexpr unsigned contending_blocks = 4;

void require(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Free {
  void operator()(void* memory) const { static_cast<void>(cudaFreeAsync(memory, cudaStreamPerThread)); }
};

// Points `array` at a copy on the device, which lasts as long as the result.
template <class T>
std::unique_ptr<void, Free> move_to_device(T*& array, std::size_t count) {
  void* copy = nullptr;
  require(cudaMallocAsync(&copy, count * sizeof(T), cudaStreamPerThread));
  std::unique_ptr<void, Free> owner(copy);
  require(cudaMemcpyAsync(copy, array, count * sizeof(T), cudaMemcpyHostToDevice, cudaStreamPerThread));
  array = static_cast<T*>(copy);
  return owner;
}

void copy_back(Byte* host, const Byte* device, std::size_t bytes) {
  require(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread));
}

void run(cudaKernel_t kernel, const Batch& on_host, bool in_shared) {
  Batch batch = on_host;
  const std::size_t calls_per_run = std::size_t{batch.tiles} * batch.calls_per_tile;
  const std::size_t calls = batch.runs * calls_per_run;
  const std::size_t memory_bytes = std::size_t{batch.runs} * batch.tiles * batch.tile_bytes;
  const std::array copies = {
      move_to_device(batch.offsets, batch.calls_per_tile),
      move_to_device(batch.operands, calls_per_run * batch.value_bytes),
      move_to_device(batch.memory, memory_bytes),
      move_to_device(batch.olds, calls * batch.value_bytes),
      move_to_device(batch.succeeded, calls),
  };

  void* arguments[] = {&batch, &in_shared};
  require(cudaLaunchKernel(kernel, dim3(batch.tiles, batch.runs, batch.blocks), block_size, arguments,
                           in_shared ? batch.tile_bytes : 0, cudaStreamPerThread));
  copy_back(on_host.memory, batch.memory, memory_bytes);
  copy_back(on_host.olds, batch.olds, calls * batch.value_bytes);
  copy_back(on_host.succeeded, batch.succeeded, calls);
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

  const std::string path = ATOMSMITH_TEST_MODULES "/" + type.name + ".cubin";
  if (!std::filesystem::exists(path)) {
    FAIL(path
         << " was not built, as CMake saw no GPU. Configure with -DMATRIX_GPU=90, or whatever this one is.");
  }
  cudaLibrary_t library = nullptr;
  require(cudaLibraryLoadFromFile(&library, path.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::unique_ptr<std::remove_pointer_t<cudaLibrary_t>, decltype(&cudaLibraryUnload)> loaded(
      library, cudaLibraryUnload);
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
