foreach(name programs calls hosts memories slow_prism)
    string(REGEX REPLACE "^slow_" "" stem ${name})
    add_test(NAME wasi.${name} COMMAND Python3::Interpreter -m unittest wasi.test_${stem}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(wasi.${name} PROPERTIES TIMEOUT 3600
        ENVIRONMENT WASM2LAKSA=$<TARGET_FILE:wasm2laksa>)
endforeach()
set_tests_properties(wasi.slow_prism PROPERTIES LABELS slow)
