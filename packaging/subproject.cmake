# Under FetchContent or add_subdirectory. The translator runs on the build machine, so it gets a
# build of its own, which the parent's toolchain and flags do not reach.
include(ExternalProject)

set(WASM2LAKSA_CMAKE_ARGS "" CACHE STRING "CMake arguments for building the translator")

set(host_cmake "${CMAKE_COMMAND}")
if(CMAKE_CROSSCOMPILING)
    set(variables CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE
        PKG_CONFIG_LIBDIR PKG_CONFIG_PATH PKG_CONFIG_SYSROOT_DIR)
    list(TRANSFORM variables PREPEND --unset=)
    list(PREPEND host_cmake "${CMAKE_COMMAND}" -E env ${variables})
endif()

set(folder "${CMAKE_CURRENT_BINARY_DIR}/host")
set(arguments -DCMAKE_BUILD_TYPE=Release "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
foreach(configuration Release ${CMAKE_CONFIGURATION_TYPES})
    string(TOUPPER ${configuration} configuration)
    list(APPEND arguments "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_${configuration}=${folder}")
endforeach()

# BUILD_ALWAYS, since another GIT_TAG changes the sources in place.
ExternalProject_Add(wasm2laksa_host SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}" BINARY_DIR "${folder}"
    CMAKE_COMMAND ${host_cmake} CMAKE_ARGS ${arguments} ${WASM2LAKSA_CMAKE_ARGS}
    BUILD_ALWAYS TRUE BUILD_BYPRODUCTS "${folder}/wasm2laksa" INSTALL_COMMAND "")

add_executable(wasm2laksa::wasm2laksa IMPORTED GLOBAL)
set_target_properties(wasm2laksa::wasm2laksa PROPERTIES IMPORTED_LOCATION "${folder}/wasm2laksa")
add_dependencies(wasm2laksa::wasm2laksa wasm2laksa_host)
include("${CMAKE_CURRENT_LIST_DIR}/add_module.cmake")
