# A user's project. It fetches wasm2laksa from REPOSITORY if that is set, and else finds it.
cmake_minimum_required(VERSION 3.20)
project(firmware C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(wasm2laksa GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(wasm2laksa)
else()
    find_package(wasm2laksa 0.1 REQUIRED)
endif()

add_compile_options(-Wall -Wextra -Werror)
add_executable(firmware main.c)
wasm2laksa_add_module(firmware app.wat OPTIONS --split 3 $<$<CONFIG:MinSizeRel>:-Os>)
target_link_libraries(firmware m)

add_subdirectory(modules)
