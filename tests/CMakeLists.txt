# `ctest -LE slow` runs the quick tests, `ctest` all of them. docs/testing.md describes them.

set(strict_c "-std=c99 -Wall -Wextra -pedantic -Werror")
set(sanitizers "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all")

# Runs scripts through the generated C. The rest of the arguments go to `wasm2laksa wast`.
function(add_script_test suite name)
    add_test(NAME ${suite}.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts.sh $<TARGET_FILE:wasm2laksa> ${suite} ${ARGN})
    set_tests_properties(${suite}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

foreach(suite spec cases)
    add_script_test(${suite} O2 --cc gcc --cflags ${strict_c})
    add_script_test(${suite} O0 -O0 --cc gcc --cflags ${strict_c})
    add_script_test(${suite} Os -Os --cc gcc --cflags "-Os ${strict_c}")
    add_script_test(${suite} sanitized --cc clang-19 --cflags "${sanitizers} ${strict_c}")
    add_script_test(${suite} removed_checks --assert-removed-checks --cc gcc --cflags ${strict_c})
endforeach()
add_script_test(cases split --split 3 --cc gcc --cflags ${strict_c})
add_script_test(cases ram --ram 8K --cc gcc --cflags ${strict_c})
add_script_test(cases instances_and_fuel --instances --fuel --cc gcc --cflags ${strict_c})
add_script_test(cases cortex_m4 --board mps2-an386)
add_script_test(cases unoptimised_c --cc clang-19 --cflags "-O0 ${strict_c}")
set_tests_properties(spec.O0 spec.Os spec.sanitized spec.removed_checks PROPERTIES LABELS slow)

foreach(check samples cases)
    add_test(NAME small_boards.${check}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/small_boards/run.sh $<TARGET_FILE:wasm2laksa> ${check})
    set_tests_properties(small_boards.${check} PROPERTIES LABELS slow TIMEOUT 3600)
endforeach()

include(simd.cmake)
include(proposals.cmake)

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE laksa PkgConfig::CMOCKA)
    add_test(NAME unit.${name} COMMAND test_${name})
endforeach()

file(GLOB pass_tests CONFIGURE_DEPENDS passes/*.mlir passes/*.wat)
foreach(source ${pass_tests})
    cmake_path(GET source STEM name)
    add_test(NAME passes.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/passes/check.sh $<TARGET_FILE:wasm2laksa> ${source})
endforeach()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    */test_*.py */slow_*.py)
foreach(source ${python_tests})
    cmake_path(REMOVE_EXTENSION source)
    string(REPLACE "/" "." module ${source})
    string(REPLACE ".test_" "." name ${module})
    if(NOT name MATCHES "^(portable|wasi)")
        string(REGEX REPLACE ".*\\." "" name ${name})
    endif()
    add_test(NAME ${name} COMMAND Python3::Interpreter -m unittest ${module}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 3600
        ENVIRONMENT WASM2LAKSA=$<TARGET_FILE:wasm2laksa>)
    if(name MATCHES "slow_")
        set_tests_properties(${name} PROPERTIES LABELS slow)
    endif()
endforeach()

include(fuzz/inputs/targets.cmake)
