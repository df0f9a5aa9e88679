# The inputs, the serial references and the checks. None of it includes the library.
add_library(levels_harness STATIC
  harness/model.cpp harness/workload.cpp harness/subject.cpp
  harness/scatter_checks.cpp harness/reproducible_checks.cpp)
target_link_libraries(levels_harness PUBLIC Catch2::Catch2)
# The references work through millions of updates.
set_source_files_properties(harness/model.cpp harness/workload.cpp harness/subject.cpp harness/reproducible_checks.cpp
  PROPERTIES COMPILE_OPTIONS -O2)

atomsmith_generate(TARGET levels_custom_spec SPEC custom.yaml)
target_compile_definitions(levels_custom_spec INTERFACE LEVELS_CUSTOM_SPEC)

add_library(levels_host_sums OBJECT harness/host_sums.cpp)
target_link_libraries(levels_host_sums PUBLIC atomsmith_built levels_harness)

atomsmith_add_test(NAME levels_host SOURCES host_scatter.cpp host_lanes.cpp LIBRARIES atomsmith_built levels_harness)
atomsmith_add_test(NAME levels_host_reproducible SOURCES host_reproducible.cpp LIBRARIES levels_host_sums)
atomsmith_add_test(NAME levels_custom_host SOURCES custom_host.cpp LIBRARIES levels_custom_spec levels_harness)

# ThreadSanitizer cannot see the synchronisation inside an OpenMP runtime.
find_package(OpenMP COMPONENTS CXX)
if(OpenMP_CXX_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  atomsmith_add_test(NAME levels_openmp
    SOURCES host_scatter.cpp LIBRARIES atomsmith_built levels_harness OpenMP::OpenMP_CXX)
endif()

if(NOT ATOMSMITH_HAS_CUDA)
  return()
endif()

add_library(levels_device_memory OBJECT harness/device_memory.cu)
target_link_libraries(levels_device_memory PUBLIC levels_harness)
target_include_directories(levels_device_memory PUBLIC ../support)
set(on_device atomsmith_built levels_device_memory)

atomsmith_add_test(NAME levels_warp SOURCES warp_scalars.cu warp_arrays.cu warp_pairs.cu warp_lanes.cu LIBRARIES ${on_device})
atomsmith_add_test(NAME levels_block SOURCES block.cu LIBRARIES ${on_device})
foreach(part scatter_f32 scatter_narrow listed_rows histogram calls)
  atomsmith_add_test(NAME levels_${part} SOURCES device_${part}.cu LIBRARIES ${on_device})
endforeach()
atomsmith_add_test(NAME levels_reproducible SOURCES device_reproducible.cu LIBRARIES ${on_device} levels_host_sums)
atomsmith_add_test(NAME levels_scatter_others
  SOURCES device_scatter_wide.cu device_scatter_operations.cu LIBRARIES ${on_device})
atomsmith_add_test(NAME levels_custom
  SOURCES custom_kernels.cu custom_scatter.cu LIBRARIES levels_custom_spec levels_device_memory)
