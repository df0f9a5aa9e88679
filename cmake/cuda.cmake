# Enables CUDA where there is a toolkit, chooses the architecture, and sets ATOMSMITH_HAS_CUDA.

option(ATOMSMITH_CUDA "Build the device half where a CUDA toolkit is found" ON)
set(ATOMSMITH_PTX_ARCHITECTURE "" CACHE STRING "Run the lowerings of this older architecture, such as 75")

set(ATOMSMITH_HAS_CUDA FALSE)
if(NOT ATOMSMITH_CUDA)
  return()
endif()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No CUDA toolkit: building the host half only")
  # Look again next time, so that a toolkit installed later is found.
  unset(CMAKE_CUDA_COMPILER CACHE)
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # CMake's own `native` is an error on a machine with no GPU, and gives no number for the option above.
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  RESULT_VARIABLE status OUTPUT_VARIABLE capabilities ERROR_QUIET)
  string(REPLACE "." "" capabilities "${capabilities}")
  string(REGEX MATCHALL "[0-9]+" architectures "${capabilities}")
  list(REMOVE_DUPLICATES architectures)
  if(NOT status EQUAL 0 OR NOT architectures)
    set(architectures 90)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "CUDA architectures")
endif()

enable_language(CUDA)
set(ATOMSMITH_HAS_CUDA TRUE)
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")

if(ATOMSMITH_PTX_ARCHITECTURE)
  # The older PTX is assembled for the real GPU now, so that its errors are build errors.
  string(REGEX MATCHALL "[0-9]+" architectures "${CMAKE_CUDA_ARCHITECTURES}")
  list(TRANSFORM architectures PREPEND "--generate-code=arch=compute_${ATOMSMITH_PTX_ARCHITECTURE},code=sm_"
       OUTPUT_VARIABLE options)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${options}>")
  set(CMAKE_CUDA_ARCHITECTURES ${ATOMSMITH_PTX_ARCHITECTURE}-virtual)
endif()
