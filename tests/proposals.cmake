# The proposals: the specification's folders, and our own scripts.
foreach(suite proposals own-proposals)
    add_script_test(${suite} O2 --cc gcc --cflags ${strict_c})
    add_script_test(${suite} sanitized --cc clang-19 --cflags "${sanitizers} ${strict_c}")
endforeach()
set_tests_properties(proposals.sanitized PROPERTIES LABELS slow)
add_script_test(own-proposals O0 -O0 --cc gcc --cflags "-O0 ${strict_c}")
add_script_test(own-proposals instances_and_fuel
    -Os --instances --fuel --split 2 --cc gcc --cflags ${strict_c})
add_script_test(own-proposals cortex_m4 --board mps2-an386)
