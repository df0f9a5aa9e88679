# The project's own build: the stock headers, made afresh in the build tree, and everything that uses them.

option(BUILD_TESTING "Build the tests" ON)
option(ATOMSMITH_SAMPLE_TESTS "Test a sample of the scopes and orders of each operation" OFF)
enable_testing()

include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")

foreach(language CXX CUDA)
  if(NOT DEFINED CMAKE_${language}_STANDARD)
    set(CMAKE_${language}_STANDARD 17)
  endif()
  set(CMAKE_${language}_EXTENSIONS OFF)
endforeach()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra>"
                    "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall,-Wextra;--extended-lambda>")

set(Python3_FIND_UNVERSIONED_NAMES FIRST)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# atomsmith_add_test hangs each test on one of these, by its label.
add_custom_target(atomsmith_host_tests)
add_custom_target(atomsmith_gpu_tests)

# atomsmith_generate hangs each spec's output on this one.
add_custom_target(atomsmith_headers ALL)

atomsmith_generate(TARGET stock TESTS)
add_library(atomsmith_built ALIAS stock)
set(ATOMSMITH_GENERATED "${PROJECT_BINARY_DIR}/stock.generated")

add_custom_target(refresh_generated
  COMMAND Python3::Interpreter -B -m generator generate -o generated
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Refreshing generated/"
  VERBATIM)

# Adds each folder that matches `pattern` and has a CMakeLists.txt. Other arguments go to add_subdirectory.
function(add_folders pattern)
  file(GLOB lists CONFIGURE_DEPENDS "${pattern}/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}" ${ARGN})
  endforeach()
endfunction()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
add_folders("examples/*")
add_folders(benchmarks EXCLUDE_FROM_ALL)
