// Mesh assembly. The graphs are read from the folder that ATOMSMITH_GRAPHS names.
#include <cstdlib>
#include <cuda/std/complex>
#include <map>

#include "../../examples/demo/metis.hpp"
#include "../../examples/workloads/mesh_assembly.cuh"
#include "warp_rows.cuh"
#include "workload_trial.cuh"

namespace bench {
namespace {

namespace example = workloads::mesh_assembly;

template <class Caller>
struct Transfer {
  template <class T>
  __device__ static void transfer(T flux, T* to, T* from) {
    using Sum = Case<T, Add>;
    auto negated = from_bits<typename Sum::Parts>(flux);
    for (double& part : negated.items) part = -part;
    Caller::template update<Sum, Form::store>(Place<T>{to, 1, 0}, flux);
    Caller::template update<Sum, Form::store>(Place<T>{from, 1, 0}, from_bits<T>(negated));
  }
};

demo::mesh load(const std::string& source) {
  if (source == "10M cells") return demo::make_mesh(119);
  const char* folder = std::getenv("ATOMSMITH_GRAPHS");
  if (folder == nullptr)
    throw Unavailable("set ATOMSMITH_GRAPHS to a folder with mdual.graph and 4elt.graph");
  return demo::read_metis(std::string(folder) + "/" + source + ".graph");
}

// Both numberings are kept for the later rows.
const example::mesh& find_mesh(const std::string& source, const std::string& numbering) {
  static std::map<std::pair<std::string, std::string>, example::mesh> known;
  if (known.count({source, numbering}) == 0) {
    const demo::mesh grid = load(source);
    known.insert({{source, "ordered"}, example::upload(grid)});
    known.insert({{source, "shuffled"}, example::upload(example::shuffled(grid))});
  }
  return known.at({source, numbering});
}

template <class Atomics, class T>
void assemble(const example::problem<T>& input, T* cells) {
  example::assemble<Atomics>(input.grid, input.fluxes.data(), cells);
}

template <class T>
Trial prepare(const example::mesh& grid) {
  const example::problem<T> input = example::make_problem<T>(grid);
  const workloads::device_array<T> cells(grid.cell_count);
  return {
      2 * grid.owners.size(),
      grid.cell_count,
      {
          solving(input, cells, "atomsmith::warp", Role::ours, assemble<example::with_atomsmith, T>),
          solving(input, cells, "plain adds", Role::peer, assemble<Transfer<PerComponent<Intrinsic>>, T>),
          solving(input, cells, MatchOnAddress::name(), Role::peer, assemble<Transfer<MatchOnAddress>, T>),
      }};
}

template <class T>
void add_rows(const std::string& type) {
  for (const char* source : {"4elt", "mdual", "10M cells"}) {
    add_row({"workloads/mesh assembly",
             type + ", " + source,
             {"ordered", "shuffled"},
             [source](const std::string& numbering) {
               open_device();
               return prepare<T>(find_mesh(source, numbering));
             }});
  }
}

const Registration registration([] {
  add_rows<double>("f64");
  add_rows<as::array<double, 3>>("f64x3");
  add_rows<as::array<double, 9>>("f64x9");
  add_rows<cuda::std::complex<double>>("complex_f64");
});

}  // namespace
}  // namespace bench
