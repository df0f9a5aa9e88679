function(add_lanes_test name width mask_bytes)
  atomsmith_add_test(NAME lanes_${name} SOURCES lanes.cpp LIBRARIES atomsmith_built lanes_scheduler)
  target_compile_definitions(lanes_${name} PRIVATE WAVE_WIDTH=${width} WAVE_MASK_BYTES=${mask_bytes})
endfunction()

# The emulation needs glibc's coroutines, which ThreadSanitizer cannot follow.
if(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  add_library(lanes_scheduler OBJECT wave.cpp)
  target_compile_options(lanes_scheduler PRIVATE -O1)
  add_lanes_test(nvidia 32 4)
  add_lanes_test(amd32 32 8)
  add_lanes_test(amd64 64 8)
endif()

# The pytest files build these with other compilers and options.
foreach(name program sanitized)
  add_executable(ports_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(ports_${name} PRIVATE atomsmith_built)
endforeach()

if(NOT ATOMSMITH_HIP_ARCHITECTURES)
  return()
endif()

# The tests of the upper levels, compiled as HIP.
function(add_hip_test name)
  set(sources "")
  foreach(source harness/device_memory ${ARGN})
    set(text "#include <cuda_runtime.h>\n#include \"@PROJECT_SOURCE_DIR@/tests/levels/@source@.cu\"\n")
    if(source MATCHES harness)
      # Clang would copy its constant table of host functions to the device.
      set(text "#ifndef __HIP_DEVICE_COMPILE__\n${text}#endif\n")
    endif()
    file(CONFIGURE OUTPUT ${source}.hip CONTENT "${text}" @ONLY)
    list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/${source}.hip")
  endforeach()
  atomsmith_add_test(NAME hip_${name} SOURCES ${sources} LIBRARIES atomsmith_built levels_harness)
  target_include_directories(hip_${name} PRIVATE hip ../support)
endfunction()

add_hip_test(warp warp_scalars warp_arrays warp_pairs)
# Its kernels have no launch bounds, and need more registers than 1,024 threads would leave them.
target_compile_options(hip_warp PRIVATE --gpu-max-threads-per-block=256)
add_hip_test(block block)
foreach(part scatter_f32 scatter_narrow scatter_operations listed_rows histogram reproducible)
  add_hip_test(${part} device_${part})
endforeach()
target_link_libraries(hip_reproducible PRIVATE levels_host_sums)
