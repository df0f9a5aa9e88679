# Gives find_package(atomsmith) the target atomsmith::atomsmith and the function atomsmith_generate.

include("${CMAKE_CURRENT_LIST_DIR}/generate.cmake")
_atomsmith_find_threads()
include("${CMAKE_CURRENT_LIST_DIR}/atomsmith-targets.cmake")
