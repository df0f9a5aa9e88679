# The generated tests of sample.yaml, as a user's project would build them.
cmake_minimum_required(VERSION 3.25)
project(sample LANGUAGES CXX)
enable_testing()

add_subdirectory(../../.. atomsmith)
set(ATOMSMITH_SAMPLE_TESTS ON)
atomsmith_generate(TARGET sample SPEC sample.yaml TESTS)
