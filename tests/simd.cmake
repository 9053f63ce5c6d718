# The specification's SIMD scripts, through each form of the runtime.
set(plain_lanes "-DLAKSA_PLAIN_LANES ${strict_c}")
foreach(suite simd relaxed-simd)
    add_script_test(${suite} O2 --cc gcc --cflags ${strict_c})
    add_script_test(${suite} plain_lanes --cc gcc --cflags ${plain_lanes})
    add_script_test(${suite} sanitized --cc clang-19 --cflags "${sanitizers} ${strict_c}")
    add_script_test(${suite} plain_lanes_sanitized
        --cc clang-19 --cflags "${sanitizers} ${plain_lanes}")
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
        add_script_test(${suite} native --cc gcc --cflags "-march=native ${strict_c}")
        set_tests_properties(${suite}.native PROPERTIES LABELS slow)
    endif()
endforeach()
set_tests_properties(simd.plain_lanes simd.sanitized simd.plain_lanes_sanitized
    PROPERTIES LABELS slow)
