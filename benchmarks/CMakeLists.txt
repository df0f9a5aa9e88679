set(ATOMSMITH_BENCH_ROWS "*" CACHE STRING "The files of benchmarks/rows to build, such as host.cpp;native_*")

set(patterns ${ATOMSMITH_BENCH_ROWS})
list(TRANSFORM patterns PREPEND rows/)
file(GLOB sources CONFIGURE_DEPENDS harness/* ${patterns})
if(ATOMSMITH_HAS_CUDA)
  list(FILTER sources INCLUDE REGEX "\\.(cpp|cu)$")
else()
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
endif()

add_executable(atomsmith_bench ${sources})
target_link_libraries(atomsmith_bench PRIVATE atomsmith_built)
# The host's peer, std::atomic_ref, is C++20.
set_target_properties(atomsmith_bench PROPERTIES CXX_STANDARD 20)
# In every build type. nvcc warns if it is given a second level.
target_compile_options(atomsmith_bench PRIVATE $<$<OR:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:,Debug>>:-O2>)

find_package(OpenMP COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  target_link_libraries(atomsmith_bench PRIVATE OpenMP::OpenMP_CXX)
endif()

if(ATOMSMITH_HAS_CUDA)
  # Peers use instructions that are new in sm_90. On an older GPU their rows are skipped.
  set(architectures ${CMAKE_CUDA_ARCHITECTURES})
  list(FILTER architectures INCLUDE REGEX "^(9|1[0-9])[0-9]")
  if(NOT architectures)
    set(architectures 90)
  endif()
  set_target_properties(atomsmith_bench PROPERTIES CUDA_ARCHITECTURES "${architectures}")

  # For workload_mesh.cu, compiled here to get -O2, and for wide_user.cu.
  target_sources(atomsmith_bench PRIVATE ../examples/demo/mesh.cpp ../examples/demo/metis.cpp)
  target_link_libraries(atomsmith_bench PRIVATE custom)
endif()
