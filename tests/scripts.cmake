# The tests that run .wast scripts through the generated C: ours, and the specification's.

# The arguments after the name go to `wasm2laksa wast`.
function(add_script_test suite name)
    add_test(NAME ${suite}.${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts.sh $<TARGET_FILE:wasm2laksa> ${suite} ${ARGN})
    set_tests_properties(${suite}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
endfunction()

set(strict_c "-std=c99 -Wall -Wextra -pedantic -Werror")
set(gcc --cc gcc --cflags ${strict_c})
set(sanitizing_clang --cc clang-19
    --cflags "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all ${strict_c}")

foreach(suite cases own-proposals spec simd relaxed-simd proposals)
    add_script_test(${suite} O2 ${gcc})
    add_script_test(${suite} sanitized ${sanitizing_clang})
endforeach()

# These variants test our passes and not the C compiler's, so they use tcc, which takes an eighth
# of GCC's time. Our own scripts go through GCC under the same options.
foreach(suite spec simd relaxed-simd proposals)
    add_script_test(${suite} O0 -O0 --cc tcc)
    add_script_test(${suite} removed_checks --assert-removed-checks --cc tcc)
endforeach()
add_script_test(spec Os -Os ${gcc} --cflags -Os)

add_script_test(cases O0 -O0 ${gcc})
add_script_test(cases Os -Os ${gcc} --cflags -Os)
add_script_test(cases removed_checks --assert-removed-checks ${gcc})
add_script_test(cases split --split 3 ${gcc})
add_script_test(cases ram --ram 8K ${gcc})
add_script_test(cases ram_sanitized -Os --ram 8K --instances --split 2 ${sanitizing_clang})
add_script_test(cases instances_and_fuel --instances --fuel ${gcc})
add_script_test(cases cortex_m4 --board mps2-an386)
foreach(board mps2-an500 mps2-an505 mps3-an547)
    add_script_test(cases ${board} --board ${board})
endforeach()
foreach(board mps2-an386 mps2-an500 mps2-an505 mps3-an547 riscv32-virt)
    add_script_test(cases ${board}_clang --board ${board} --cc clang-19)
endforeach()
# One pairing of each newer core with a compiler is enough for `make test-more`.
label(slow cases.mps2-an500_clang cases.mps2-an505 cases.mps3-an547_clang cases.mps2-an386_clang
    cases.riscv32-virt_clang)
add_script_test(cases unoptimised_c --cc clang-19 --cflags "-O0 ${strict_c}")

add_script_test(own-proposals O0 -O0 ${gcc} --cflags -O0)
add_script_test(own-proposals instances_and_fuel -Os --instances --fuel --split 2 ${gcc})
add_script_test(own-proposals cortex_m4 --board mps2-an386)

# The other forms of the SIMD runtime.
foreach(suite simd relaxed-simd)
    add_script_test(${suite} plain_lanes ${gcc} --cflags -DLAKSA_PLAIN_LANES)
    add_script_test(${suite} plain_lanes_sanitized ${sanitizing_clang} --cflags -DLAKSA_PLAIN_LANES)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
        add_script_test(${suite} native ${gcc} --cflags -march=native)
        label(slow ${suite}.native)
    endif()
endforeach()
label(slow proposals.sanitized simd.sanitized simd.plain_lanes simd.plain_lanes_sanitized)
