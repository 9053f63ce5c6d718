# docs/testing.md describes the tests. Labels decide which target of the Makefile runs each:
#
#   quick      `make test`. These may use only the Makefile's QUICK_TEST_PACKAGES.
#   no label   `make test-more`
#   wabt       `make test-more`, and again with the quick ones in `make test-system-wabt`
#   slow       only `make test-all`
function(label name)
    set_tests_properties(${ARGN} PROPERTIES LABELS ${name})
endfunction()

include(scripts.cmake)
include(fuzz/inputs/targets.cmake)

foreach(check samples cases)
    add_test(NAME small_boards.${check}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/small_boards/run.sh $<TARGET_FILE:wasm2laksa> ${check})
    set_tests_properties(small_boards.${check} PROPERTIES LABELS slow TIMEOUT 3600)
endforeach()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE laksa PkgConfig::CMOCKA)
    add_test(NAME unit.${name} COMMAND test_${name})
    label(quick unit.${name})
endforeach()

# These are only compiled, so that the build and the linter check the runtime's own files.
foreach(memory FLAT POOL)
    add_library(runtime_${memory} OBJECT runtime/every_part.c)
    target_include_directories(runtime_${memory} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(runtime_${memory} PRIVATE -D${memory} -Wall -Wextra -pedantic
        $<$<BOOL:${LAKSA_STRICT}>:-Werror>)
endforeach()

file(GLOB pass_tests CONFIGURE_DEPENDS passes/*.mlir passes/*.wat)
foreach(source ${pass_tests})
    cmake_path(GET source STEM name)
    add_test(NAME passes.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/passes/check.sh $<TARGET_FILE:wasm2laksa> ${source})
    label(quick passes.${name})
endforeach()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
function(add_python_test name module)
    add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest ${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 3600
        ENVIRONMENT WASM2LAKSA=$<TARGET_FILE:wasm2laksa>)
endfunction()

# AREA/test_NAME.py is the test NAME, and AREA/slow_NAME.py is slow_NAME. In two areas the names
# would be ambiguous alone, so they keep the area as a prefix.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    */test_*.py */slow_*.py)
foreach(source ${python_tests})
    cmake_path(GET source PARENT_PATH area)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" name ${stem})
    if(area MATCHES "^(portable|wasi)$")
        string(PREPEND name ${area}.)
    endif()
    add_python_test(${name} ${area}.${stem})
    if(stem MATCHES "^slow_")
        label(slow ${name})
    endif()
endforeach()
# The part of the test `diff` that needs neither Clang nor a board.
add_python_test(diff.reporting diff.test_diff.Reporting)

label(quick cases.O2 cases.ram own-proposals.O2 spec.O0 simd.O0 relaxed-simd.O0 proposals.O0
    backend_layers board_files command_line diff.reporting help pass_table pipeline pool_model
    released_text run_calls sections stub_imports)
label(wabt diff limits proposals stubs)

# The longest tests that use one processor start first, so that none is left to run alone.
set_tests_properties(stack kernels sweeps narrow_loops stages diff PROPERTIES COST 100)
