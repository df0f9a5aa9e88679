# atomsmith_add_test(NAME <name> SOURCES <file>... [LIBRARIES <target>...] [STANDARD <year>])
#
# Adds a Catch2 executable and its CTest entry, labelled `gpu` if it has a .cu or .hip source, else `host`.
# Where the CUDA language is not enabled, .cu sources are left out, and so is a test that has no other.
# A .hip source goes to the C++ compiler, which must then be Clang, for ATOMSMITH_HIP_ARCHITECTURES.

function(atomsmith_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;STANDARD" "SOURCES;LIBRARIES")
  if(NOT arg_NAME OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: atomsmith_add_test(NAME <name> SOURCES <file>... [LIBRARIES ...] [STANDARD <year>])")
  endif()
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    list(FILTER arg_SOURCES EXCLUDE REGEX "\\.cu$")
  endif()
  _atomsmith_testing_is_on(testing)
  if(NOT testing OR NOT arg_SOURCES)
    return()
  endif()
  if(NOT arg_LIBRARIES)
    set(arg_LIBRARIES atomsmith_built)
  endif()

  _atomsmith_find_catch2()
  add_executable(${arg_NAME} ${arg_SOURCES})
  target_link_libraries(${arg_NAME} PRIVATE ${arg_LIBRARIES} Catch2::Catch2WithMain)
  target_compile_options(${arg_NAME} PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
  if(arg_STANDARD)
    set_target_properties(${arg_NAME} PROPERTIES CXX_STANDARD ${arg_STANDARD} CUDA_STANDARD ${arg_STANDARD})
  endif()

  set(hip_sources ${arg_SOURCES})
  list(FILTER hip_sources INCLUDE REGEX "\\.hip$")
  if(hip_sources)
    _atomsmith_hip_options(options)
    set_source_files_properties(${hip_sources} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "${options}")
    find_library(ATOMSMITH_HIP_RUNTIME amdhip64 HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES lib REQUIRED)
    target_link_libraries(${arg_NAME} PRIVATE "${ATOMSMITH_HIP_RUNTIME}")
  endif()

  set(label host)
  if(arg_SOURCES MATCHES "\\.(cu|hip)(;|$)")
    set(label gpu)
  endif()
  add_test(NAME ${arg_NAME} COMMAND ${arg_NAME})
  # Catch2's exit status cannot tell "all skipped" from "four failures", so its summary line decides.
  set_tests_properties(${arg_NAME} PROPERTIES
    LABELS ${label}
    SKIP_REGULAR_EXPRESSION "\ntest cases: +[0-9]+ \\| +[0-9]+ skipped\n")
  if(TARGET atomsmith_${label}_tests)
    add_dependencies(atomsmith_${label}_tests ${arg_NAME})
  endif()
endfunction()

# Empty without HIP. CMake's own HIP language cannot find Debian's HIP in version 3.25.
function(_atomsmith_hip_options output_variable)
  set(options "")
  if(ATOMSMITH_HIP_ARCHITECTURES)
    list(TRANSFORM ATOMSMITH_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE options)
    list(PREPEND options -xhip -O3 ${ATOMSMITH_HIP_OPTIONS})
  endif()
  set(${output_variable} "${options}" PARENT_SCOPE)
endfunction()

function(_atomsmith_testing_is_on output_variable)
  if(BUILD_TESTING OR NOT DEFINED BUILD_TESTING)
    set(${output_variable} TRUE PARENT_SCOPE)
  else()
    set(${output_variable} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Takes the project's own Catch2, or an installed one, or else downloads it.
function(_atomsmith_find_catch2)
  if(TARGET Catch2::Catch2WithMain)
    return()
  endif()
  include(FetchContent)
  FetchContent_Declare(Catch2
    URL https://github.com/catchorg/Catch2/archive/v3.5.4.tar.gz
    URL_HASH SHA256=b7754b711242c167d8f60b890695347f90a1ebc95949a045385114165d606dbb
    SYSTEM
    FIND_PACKAGE_ARGS 3.3 GLOBAL)
  FetchContent_MakeAvailable(Catch2)
endfunction()
