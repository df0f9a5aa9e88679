# A user's project. ROUTE says how it gets atomsmith; OWN_SPEC and WITH_TESTS say what it does with it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

# An older standard than the headers need: their target must raise it.
set(CMAKE_CXX_STANDARD 11)

if(ROUTE STREQUAL "find_package")
  find_package(atomsmith REQUIRED)
elseif(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory("${ATOMSMITH_SOURCE}" atomsmith)
else()
  include(FetchContent)
  FetchContent_Declare(atomsmith URL "${ATOMSMITH_ARCHIVE}")
  FetchContent_MakeAvailable(atomsmith)
endif()

if(OWN_SPEC)
  if(WITH_TESTS)
    set(tests TESTS)
  endif()
  atomsmith_generate(TARGET mine SPEC "my spec.yaml" ${tests})
  add_executable(app own.cpp)
  target_link_libraries(app PRIVATE mine)
else()
  add_executable(app stock.cpp)
  target_link_libraries(app PRIVATE atomsmith::atomsmith)
endif()
