# pytest builds project/ from outside. This target is never built: it gives clang-tidy the flags for its sources.
atomsmith_generate(TARGET consumer_headers SPEC "project/my spec.yaml")
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL project/own.cpp project/stock.cpp)
target_link_libraries(consumer_sources PRIVATE atomsmith_built consumer_headers)
