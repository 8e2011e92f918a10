# pqcortex as a dependency: set PQCORTEX_SCHEMES, bring this folder in with FetchContent or
# add_subdirectory(), and link the target `pqcortex`. docs/firmware.md has an example.
cmake_minimum_required(VERSION 3.15)
project(pqcortex_sources C)

if(NOT PQCORTEX_SCHEMES)
    message(FATAL_ERROR "Set PQCORTEX_SCHEMES first, for example to \"ml-kem-768;ml-dsa-65\"")
endif()
option(PQCORTEX_SLOW_FLASH "Prefer code that suits flash with wait states" OFF)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# The compiler as it will be run, from which the processor is learnt.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
separate_arguments(flags NATIVE_COMMAND
    "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
get_directory_property(inherited COMPILE_OPTIONS)
string(GENEX_STRIP "${inherited}" inherited)
list(FILTER inherited EXCLUDE REGEX "^SHELL:")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(PREPEND flags "--target=${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_SYSROOT)
    list(APPEND flags "--sysroot=${CMAKE_SYSROOT}")
endif()
list(TRANSFORM CMAKE_C_STANDARD_INCLUDE_DIRECTORIES PREPEND "-isystem" OUTPUT_VARIABLE headers)

set(choices)
if(type STREQUAL "MINSIZEREL")
    list(APPEND choices --size)
endif()
if(PQCORTEX_SLOW_FLASH)
    list(APPEND choices --slow-flash)
endif()

set(export "${CMAKE_CURRENT_BINARY_DIR}/export")
execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env "PQCORTEX_BUILD_DIR=${CMAKE_CURRENT_BINARY_DIR}/work"
        PYTHONDONTWRITEBYTECODE=1 "${Python3_EXECUTABLE}" -m mupq.build.export.cmake
        --out "${export}" --nm "${CMAKE_NM}" ${choices} ${PQCORTEX_SCHEMES}
        -- "${CMAKE_C_COMPILER}" ${flags} ${headers} ${inherited} ${PQCORTEX_FLAGS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    RESULT_VARIABLE status OUTPUT_VARIABLE chosen ERROR_VARIABLE notes
    OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_STRIP_TRAILING_WHITESPACE)
if(status)
    message(FATAL_ERROR "${notes}")
endif()
message(STATUS "${chosen}")
if(notes)
    message(NOTICE "pqcortex: ${notes}")
endif()

file(GLOB_RECURSE originals common/* crypto_kem/* crypto_sign/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${originals})
add_subdirectory("${export}" "${CMAKE_CURRENT_BINARY_DIR}/library")
target_compile_options(pqcortex PRIVATE ${PQCORTEX_FLAGS})
