# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_custom_command(OUTPUT wasm2laksa.1 COMMAND wasm2laksa --man > wasm2laksa.1 DEPENDS wasm2laksa
    VERBATIM)
add_custom_target(man_page ALL DEPENDS wasm2laksa.1)
# A firmware build has another word size than the translator, and must still find it.
write_basic_package_version_file(wasm2laksa-config-version.cmake COMPATIBILITY SameMajorVersion
    ARCH_INDEPENDENT)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/wasm2laksa)
# A wabt outside the system's folders may bring shared libraries.
set_target_properties(wasm2laksa PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wasm2laksa EXPORT wasm2laksa-targets)
install(EXPORT wasm2laksa-targets NAMESPACE wasm2laksa:: DESTINATION ${package_folder})
install(FILES packaging/wasm2laksa-config.cmake packaging/add_module.cmake
    ${PROJECT_BINARY_DIR}/wasm2laksa-config-version.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/wasm2laksa.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# libwabt is linked in, and its licence asks that its notice go with it.
find_file(LAKSA_WABT_NOTICE NAMES share/doc/wabt/copyright share/licenses/wabt/LICENSE
    DOC "wabt's licence notice")
if(LAKSA_WABT_NOTICE)
    install(FILES ${LAKSA_WABT_NOTICE} TYPE DOC RENAME copyright.wabt)
else()
    install(CODE [[message(WARNING "wabt's notice is left out: set LAKSA_WABT_NOTICE to its file")]])
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wasm2laksa maintainers" CACHE STRING "The package's Maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "translator from WebAssembly to portable C")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The C keeps the module's sandbox, and runs on microcontrollers and servers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, qemu-system-arm, gcc-arm-none-eabi, picolibc-arm-none-eabi")
include(CPack)
