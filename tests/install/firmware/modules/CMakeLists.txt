# Inputs that the build makes: one for a library of its own, one for a target of another folder.
# The library has the name of libm, which must not be taken for it.
set(source "${PROJECT_SOURCE_DIR}/app.wat")
set(made "${CMAKE_CURRENT_BINARY_DIR}")

add_custom_command(OUTPUT app.wasm COMMAND wat2wasm "${source}" -o app.wasm DEPENDS "${source}"
    VERBATIM)
wasm2laksa_add_module(m "${made}/app.wasm" NAME binary OPTIONS --ram 2K --split=2)

add_custom_command(OUTPUT staged.mlir DEPENDS wasm2laksa::wasm2laksa "${source}" VERBATIM
    COMMAND wasm2laksa::wasm2laksa "${source}" --emit raised -o staged.mlir)
wasm2laksa_add_module(firmware "${made}/staged.mlir")
