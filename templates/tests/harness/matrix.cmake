# Builds the tests of host_types, device_types and hip_types.

if(MATRIX_SAMPLE)
  add_compile_definitions(ATOMSMITH_TEST_SAMPLE)
endif()

set(harness ${MATRIX_PREFIX}_harness)
add_library(${harness} OBJECT
  harness/claims.cpp harness/contention.cpp harness/script.cpp harness/subject.cpp harness/values.cpp)
target_link_libraries(${harness} PRIVATE ${MATRIX_LIBRARY})
# The model runs some hundred million times, and must round as written.
target_compile_options(${harness} PRIVATE -O2 -fno-fast-math -ffp-contract=off)

list(TRANSFORM host_types REPLACE ".+" "cells/\\0.cpp" OUTPUT_VARIABLE host_cells)
add_matrix_test(host host_cases.cpp harness/host.cpp harness/controls.cpp ${host_cells})
target_link_libraries(${MATRIX_PREFIX}_host PRIVATE ${harness})

set(module_dir "${CMAKE_CURRENT_BINARY_DIR}/modules")
file(MAKE_DIRECTORY "${module_dir}")

# The test that loads the modules, and the modules themselves by way of the caller's add_matrix_module.
function(add_device_test runner)
  add_matrix_test(device device_cases.cpp ${runner})
  target_link_libraries(${MATRIX_PREFIX}_device PRIVATE ${harness})
  target_compile_definitions(${MATRIX_PREFIX}_device PRIVATE "ATOMSMITH_TEST_MODULES=\"${module_dir}\"")
  add_matrix_module(atomsmith_controls harness/controls.cpp)
  foreach(type ${ARGN})
    add_matrix_module(${type} cells/${type}.cpp)
  endforeach()
endfunction()

if(MATRIX_HIP_OPTIONS AND hip_types)
  # What the device pass alone writes is a code object for each architecture, ready to load.
  function(add_matrix_module name source)
    set(target ${MATRIX_PREFIX}_module_${name})
    add_library(${target} OBJECT ${source})
    target_link_libraries(${target} PRIVATE ${MATRIX_LIBRARY})
    target_compile_options(${target} PRIVATE ${MATRIX_HIP_OPTIONS} --cuda-device-only)
    add_custom_command(
      OUTPUT "${module_dir}/${name}.cubin"
      COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:${target}> "${module_dir}/${name}.cubin"
      DEPENDS ${target} $<TARGET_OBJECTS:${target}>
      VERBATIM)
    target_sources(${MATRIX_PREFIX}_device PRIVATE "${module_dir}/${name}.cubin")
  endfunction()

  file(CONFIGURE OUTPUT device.hip CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/harness/device.cu\"\n" @ONLY)
  add_device_test("${CMAKE_CURRENT_BINARY_DIR}/device.hip" ${hip_types})
  return()
endif()

if(NOT MATRIX_HAS_CUDA OR NOT CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA OR NOT device_types)
  return()
endif()

# Device cells become modules that the test loads, which spares nvcc its host passes. They are compiled to PTX
# for the first architecture named, and assembled only where there is a GPU to run them.
set(MATRIX_GPU "" CACHE STRING "The GPU that will run the generated tests, such as 90 (default: this machine's)")
string(REGEX MATCH "[0-9]+" gpu "${MATRIX_GPU};${CMAKE_CUDA_ARCHITECTURES_NATIVE}")
string(REGEX MATCH "[0-9]+" architecture "${CMAKE_CUDA_ARCHITECTURES};${gpu};90")
separate_arguments(cuda_flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
set(assemble "${CMAKE_CUDA_COMPILER}" ${cuda_flags} -arch=sm_${gpu} -cubin)

function(add_matrix_module name source)
  set(target ${MATRIX_PREFIX}_ptx_${name})
  set(module "${module_dir}/${name}")
  file(CONFIGURE OUTPUT ${name}.cu CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@source@\"\n" @ONLY)
  add_library(${target} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/${name}.cu")
  target_link_libraries(${target} PRIVATE ${MATRIX_LIBRARY})
  target_compile_definitions(${target} PRIVATE __NV_NO_VECTOR_DEPRECATION_DIAG) # double4 and its like
  set_target_properties(${target} PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES ${architecture}-virtual)

  set(outputs "${module}.ptx")
  add_custom_command(
    OUTPUT "${module}.ptx"
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:${target}> "${module}.ptx"
    DEPENDS ${target} $<TARGET_OBJECTS:${target}>
    VERBATIM)
  if(gpu)
    list(APPEND outputs "${module}.cubin")
    # As one whole program, a thousand functions take ptxas ten times as long as this.
    add_custom_command(
      OUTPUT "${module}.cubin"
      BYPRODUCTS "${module}.unlinked.cubin"
      COMMAND ${assemble} -rdc=true "${module}.ptx" -o "${module}.unlinked.cubin"
      COMMAND ${assemble} -dlink "${module}.unlinked.cubin" -o "${module}.cubin"
      DEPENDS "${module}.ptx"
      VERBATIM)
  endif()
  # A target for each module, or none would be assembled until all were compiled.
  add_custom_target(${MATRIX_PREFIX}_module_${name} DEPENDS ${outputs})
  add_dependencies(${MATRIX_PREFIX}_device ${MATRIX_PREFIX}_module_${name})
endfunction()

add_device_test(harness/device.cu ${device_types})
