# Configures only where a usable Catch2 is installed.
cmake_minimum_required(VERSION 3.25)
project(find_catch2 LANGUAGES CXX)
find_package(Catch2 3.3 REQUIRED)
