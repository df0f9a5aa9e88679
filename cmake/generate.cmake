# atomsmith_generate(TARGET <name> [SPEC <file>] [TESTS])
#
# Makes the INTERFACE library <name> from a spec (by default the stock one), in <name>.generated/ of the current
# build folder. With TESTS, the spec's generated tests are added to CTest as <name>_*.

cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

function(atomsmith_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "TESTS" "TARGET;SPEC" "")
  if(NOT arg_TARGET OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "usage: atomsmith_generate(TARGET <name> [SPEC <file>] [TESTS])")
  endif()
  set(spec "")
  if(DEFINED arg_SPEC)
    cmake_path(ABSOLUTE_PATH arg_SPEC NORMALIZE OUTPUT_VARIABLE spec)
  endif()

  set(Python3_FIND_UNVERSIONED_NAMES FIRST)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(output_dir "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}.generated")
  set(generate "${Python3_EXECUTABLE}" -B -m generator generate ${spec} -o "${output_dir}")

  # Any input can change the list of outputs, so each one reruns CMake too.
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${root}/generator/*.py" "${root}/spec/*.yaml" "${root}/templates/*")
  list(APPEND inputs ${spec})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  # Time stamps miss a file that was removed, or added with an old date. This list changes with either.
  file(CONFIGURE OUTPUT "${output_dir}.inputs" CONTENT "@inputs@" @ONLY)

  _atomsmith_run_generator(outputs "${root}" ${generate} --list-outputs)
  string(REPLACE "\n" ";" outputs "${outputs}")
  list(TRANSFORM outputs PREPEND "${output_dir}/")
  # CMake itself reads this one, so `clean` must leave it.
  list(REMOVE_ITEM outputs "${output_dir}/tests/CMakeLists.txt")

  # The generator leaves unchanged files alone. As BYPRODUCTS of a stamp, they then recompile nothing.
  add_custom_command(
    OUTPUT "${output_dir}.stamp"
    BYPRODUCTS ${outputs}
    COMMAND ${generate}
    COMMAND "${CMAKE_COMMAND}" -E touch "${output_dir}.stamp"
    DEPENDS ${inputs} "${output_dir}.inputs"
    WORKING_DIRECTORY "${root}"
    COMMENT "Generating ${arg_TARGET}"
    VERBATIM)
  add_custom_target(${arg_TARGET}_generate DEPENDS "${output_dir}.stamp")
  if(TARGET atomsmith_headers)
    add_dependencies(atomsmith_headers ${arg_TARGET}_generate)
  endif()

  add_library(${arg_TARGET} INTERFACE)
  add_dependencies(${arg_TARGET} ${arg_TARGET}_generate)
  _atomsmith_describe_library(${arg_TARGET} "$<BUILD_INTERFACE:${output_dir}/include>")

  _atomsmith_testing_is_on(testing)
  if(arg_TESTS AND testing)
    # The list of tests is generated too, and is needed now.
    _atomsmith_run_generator(ignored "${root}" ${generate})
    _atomsmith_find_catch2()
    # The generated folder knows its caller by these names, which no spec's namespace renames.
    set(MATRIX_PREFIX ${arg_TARGET})
    set(MATRIX_LIBRARY ${arg_TARGET})
    set(MATRIX_HAS_CUDA "${CMAKE_CUDA_COMPILER_LOADED}")
    _atomsmith_hip_options(MATRIX_HIP_OPTIONS)
    set(MATRIX_SAMPLE "${ATOMSMITH_SAMPLE_TESTS}")
    add_subdirectory("${output_dir}/tests" "${CMAKE_CURRENT_BINARY_DIR}/${arg_TARGET}.tests")
  endif()
endfunction()

# add_matrix_test(<name> <source>...) is what a generated tests/CMakeLists.txt calls.
function(add_matrix_test name)
  atomsmith_add_test(NAME ${MATRIX_PREFIX}_${name} SOURCES ${ARGN} LIBRARIES ${MATRIX_LIBRARY})
endfunction()

function(_atomsmith_run_generator output_variable root)
  # The generator's messages go straight through: CMake would re-wrap them, and break their FILE:LINE form.
  execute_process(
    COMMAND ${ARGN}
    WORKING_DIRECTORY "${root}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE output
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The atomsmith generator failed, for the reason above. "
                        "It runs with ${Python3_EXECUTABLE}, which needs Jinja2 and PyYAML.")
  endif()
  set(${output_variable} "${output}" PARENT_SCOPE)
endfunction()

function(_atomsmith_describe_library target include_dir)
  _atomsmith_find_threads()
  target_include_directories(${target} INTERFACE "${include_dir}")
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_link_libraries(${target} INTERFACE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
endfunction()

# The host scatter starts threads. FindThreads cannot run in a project whose only language is CUDA or HIP.
function(_atomsmith_find_threads)
  if(CMAKE_CXX_COMPILER_LOADED)
    find_package(Threads REQUIRED GLOBAL)
  endif()
endfunction()
