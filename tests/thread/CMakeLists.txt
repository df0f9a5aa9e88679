# Each .cpp here runs on host threads, and again on the GPU through a .cu file that includes it.
function(add_thread_test name)
  set(host_sources ${ARGN})
  list(FILTER host_sources INCLUDE REGEX "\\.cpp$")
  set(device_sources ${ARGN})
  list(FILTER device_sources INCLUDE REGEX "\\.cu$")
  foreach(source IN LISTS host_sources)
    file(CONFIGURE OUTPUT ${source}.cu CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@source@\"\n" @ONLY)
    list(APPEND device_sources "${CMAKE_CURRENT_BINARY_DIR}/${source}.cu")
  endforeach()
  if(host_sources)
    atomsmith_add_test(NAME ${name}_host SOURCES ${host_sources})
  endif()
  atomsmith_add_test(NAME ${name}_device SOURCES ${device_sources})
endfunction()

# CUDA 13 deprecates double4 and its like.
set_source_files_properties(cuda_types.cu PROPERTIES COMPILE_DEFINITIONS __NV_NO_VECTOR_DEPRECATION_DIAG)

add_thread_test(thread arrays.cpp classes.cpp functions.cpp known_faults.cpp races.cpp cuda_types.cu drop_in.cu)
add_thread_test(thread_litmus litmus.cpp)
add_thread_test(thread_sanitizer sanitizer.cu)
add_thread_test(thread_spaces spaces_float.cu spaces_integer.cu)
add_thread_test(thread_stops stops.cpp)
