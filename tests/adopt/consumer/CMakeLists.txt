# An outside project that pins pqcortex, as docs/firmware.md shows.
cmake_minimum_required(VERSION 3.15)
project(consumer C)

include(FetchContent)
set(PQCORTEX_SCHEMES ml-kem-768 ml-dsa-44)
FetchContent_Declare(pqcortex GIT_REPOSITORY "${URL}" GIT_TAG "${TAG}")
FetchContent_MakeAvailable(pqcortex)

add_executable(consumer main.c)
target_compile_options(consumer PRIVATE -Wall -Wextra)
target_link_libraries(consumer PRIVATE pqcortex)
