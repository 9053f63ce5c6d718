# What find_package(wasm2laksa) reads.
include("${CMAKE_CURRENT_LIST_DIR}/wasm2laksa-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_module.cmake")
