# TESTS checks every cell, and the spec's laws, identities and examples, under CTest.
atomsmith_generate(TARGET custom SPEC custom.yaml TESTS)
target_include_directories(custom INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}") # for geometry.hpp
# These operations compare floats in plain C++, where --use_fast_math would take a subnormal for zero.
target_compile_options(custom INTERFACE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--ftz=false>)

foreach(example zbuffer argmin absmax saturating_add bounding_box)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE custom)
  add_test(NAME example_${example} COMMAND example_${example})

  set(label host)
  if(CMAKE_CUDA_COMPILER_LOADED)
    set_source_files_properties(${example}.cpp PROPERTIES LANGUAGE CUDA)
    set(label gpu)
  endif()

  # Only atomsmith's own build needs the rest.
  set_tests_properties(example_${example} PROPERTIES LABELS ${label})
  if(TARGET atomsmith_${label}_tests)
    add_dependencies(atomsmith_${label}_tests example_${example})
  endif()
endforeach()
