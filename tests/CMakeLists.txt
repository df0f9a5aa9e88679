add_test(NAME drift
  COMMAND Python3::Interpreter -B -m generator check -o generated
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(drift PROPERTIES LABELS python)

include_directories(support)
add_folders("*")

set(environment "CXX=${CMAKE_CXX_COMPILER}" "ATOMSMITH_GENERATED=${ATOMSMITH_GENERATED}")
# Projects that the tests build can share an installed Catch2, but not one that is part of this build.
get_target_property(catch2_is_installed Catch2::Catch2 IMPORTED)
if(catch2_is_installed)
  list(APPEND environment "Catch2_DIR=${Catch2_DIR}")
endif()
# The instruction tests reuse the matrix's PTX when it holds every cell as a user's build would compile it.
if(ATOMSMITH_HAS_CUDA AND NOT ATOMSMITH_SAMPLE_TESTS AND NOT CMAKE_CUDA_FLAGS)
  list(APPEND environment "ATOMSMITH_MATRIX_MODULES=${PROJECT_BINARY_DIR}/stock.tests/modules")
endif()

# One entry for each folder of pytest files, so that CTest runs the folders side by side.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/test_*.py")
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_test(NAME pytest_${folder}
    COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider tests/${folder}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # COST starts these long entries first, which keeps every core busy to the end.
  set_tests_properties(pytest_${folder} PROPERTIES
    LABELS python
    COST 100
    ENVIRONMENT "${environment}"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()
