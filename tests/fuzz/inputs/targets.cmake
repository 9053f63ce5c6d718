# The libFuzzer targets. They link only in the folder that `make fuzz-wasm` configures.
add_executable(fuzz_wasm EXCLUDE_FROM_ALL fuzz/inputs/target.c fuzz/inputs/wasm_mutator.c)
add_executable(fuzz_mlir EXCLUDE_FROM_ALL fuzz/inputs/target.c fuzz/inputs/mlir_mutator.c)
foreach(format wasm mlir)
    target_compile_definitions(fuzz_${format} PRIVATE FUZZ_INPUT="input.${format}")
    target_link_libraries(fuzz_${format} PRIVATE laksa)
    target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
endforeach()
