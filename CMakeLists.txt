cmake_minimum_required(VERSION 3.25)

file(STRINGS generator/__init__.py version REGEX "^__version__")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(atomsmith VERSION ${version} LANGUAGES CXX)

option(ATOMSMITH_DEVELOP "Build atomsmith's own tests, examples and benchmark" ${PROJECT_IS_TOP_LEVEL})
option(ATOMSMITH_INSTALL "Install the headers, the generator and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(cmake/generate.cmake)

# The committed headers: using them takes no Python, Catch2 or CUDA.
add_library(atomsmith INTERFACE)
add_library(atomsmith::atomsmith ALIAS atomsmith)
_atomsmith_describe_library(atomsmith "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/generated/include>")

if(ATOMSMITH_INSTALL)
  include(cmake/install.cmake)
endif()
if(ATOMSMITH_DEVELOP)
  include(cmake/develop.cmake)
endif()
