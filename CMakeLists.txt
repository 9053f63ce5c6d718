cmake_minimum_required(VERSION 3.20)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    include(packaging/subproject.cmake)
    return()
endif()
project(wasm2laksa VERSION 0.1.0 LANGUAGES C CXX)

option(LAKSA_TESTS "Build the tests, and verify the IR after every pass" OFF)
option(LAKSA_STRICT "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
# The passes are made of small calls into ir/, which only the linker can inline.
if(NOT LAKSA_TESTS)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.74)
find_library(DWARF_LIBRARY dwarf REQUIRED)
include(third_party/wabt.cmake)

function(laksa_embed name folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/* ${ARGN})
    add_custom_command(OUTPUT ${name}.c DEPENDS ${files} support/embed.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder}
            "-DFILES=${files}" -DOUTPUT=${name}.c -P ${PROJECT_SOURCE_DIR}/support/embed.cmake)
endfunction()
laksa_embed(embedded_runtime runtime)
# The harness reads the stack pointer as the runtime does.
laksa_embed(embedded_harness tools/harness/target runtime/core/stack.h runtime/core/target.h)
laksa_embed(embedded_boards tools/boards/builtin)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    support/*.c ir/*.c frontend/*.c frontend/*.cc lowering/*.c backend/*.c driver/*.c tools/*.c
    tools/*.cc)
list(FILTER sources EXCLUDE REGEX "tools/main\\.c$")
add_library(laksa STATIC ${sources} embedded_runtime.c embedded_harness.c embedded_boards.c)
target_include_directories(laksa PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(laksa PUBLIC PkgConfig::GLIB m PRIVATE laksa_wabt ${DWARF_LIBRARY})
target_compile_definitions(laksa PUBLIC _DEFAULT_SOURCE LAKSA_VERSION="${PROJECT_VERSION}"
    LAKSA_VERIFY=$<BOOL:${LAKSA_TESTS}>)
target_compile_options(laksa PUBLIC -Wall -Wextra -Wconversion
    "$<$<COMPILE_LANGUAGE:C>:-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes>"
    $<$<BOOL:${LAKSA_STRICT}>:-Werror>)
# Ops are put together field by field, and reading those back as one vector stalls the processor.
# Most loops run over the few operands of an op, which a vectorised loop is slow to start on.
target_compile_options(laksa PRIVATE -fno-tree-vectorize -fno-plt)
# GCC's usual limits leave many of the passes' small calls into ir/ as calls.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT LAKSA_TESTS)
    target_compile_options(laksa PUBLIC --param=max-inline-insns-auto=80
        --param=max-inline-insns-single=400 --param=inline-unit-growth=100)
endif()

add_executable(wasm2laksa tools/main.c)
target_link_libraries(wasm2laksa PRIVATE laksa)
# Loading the C++ library takes a twentieth of a small translation. Not every system has it static.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" HAS_STATIC_CXX_LIBRARY)
if(HAS_STATIC_CXX_LIBRARY AND NOT LAKSA_TESTS)
    target_link_options(wasm2laksa PRIVATE -static-libstdc++ -static-libgcc)
endif()
include(packaging/install.cmake)

if(LAKSA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
