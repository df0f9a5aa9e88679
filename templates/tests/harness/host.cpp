// Runs batches on CPU threads.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "report.hpp"

namespace atomsmith_test {
namespace {

// A run lasts microseconds, so threads collide only if they start it together. The wait is bounded, since a
// busy machine may not be running the others.
void meet(std::atomic<unsigned>& arrived, unsigned threads, std::chrono::microseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  arrived.fetch_add(1, std::memory_order_relaxed);
  while (arrived.load(std::memory_order_relaxed) < threads && std::chrono::steady_clock::now() < deadline) {
  }
}

void run_on_host(const Batch& batch) {
  const unsigned threads = batch.contended ? std::clamp(std::thread::hardware_concurrency(), 2U, 4U) : 1;
  std::vector<std::atomic<unsigned>> arrived(batch.runs);
  const auto work = [&](unsigned thread) {
    for (unsigned run = 0; run < batch.runs; ++run) {
      meet(arrived[run], threads, std::chrono::microseconds(run == 0 ? 1000 : 100));
      for (unsigned tile = 0; tile < batch.tiles; ++tile) {
        Byte* objects = batch.tile_memory(run, tile);
        for (unsigned call = thread; call < batch.calls_per_tile; call += threads)
          batch.call(run, tile, call, objects);
      }
    }
  };
  std::vector<std::thread> others;
  for (unsigned thread = 1; thread < threads; ++thread) others.emplace_back(work, thread);
  work(0);
  for (std::thread& other : others) other.join();
}

}  // namespace

std::vector<Failures> failures_on_host(const Type& type, const Cells* table) {
  std::vector<Failures> failures;
  for (const Row& row : type.rows) {
    failures.push_back(check_cells(Subject(type, row, *table++), {{"host memory", run_on_host, 1}}));
  }
  return failures;
}

void check_on_host(const Type& type, const Cells* table) {
  for (const Failures& failures : failures_on_host(type, table)) report(failures);
}

void check_user_operations(const Type& type) {
  for (const Row& row : type.rows) report(check_claims(Subject(type, row)));
}

}  // namespace atomsmith_test
