# wasm2laksa_add_module(TARGET MODULE [NAME name] [OPTIONS option...])
#
# Translates MODULE at build time, and compiles it into TARGET, which becomes a static library if it
# does not exist yet. The header is NAME.h; NAME defaults to MODULE's base name.
# Needs the executable wasm2laksa::wasm2laksa.
cmake_policy(VERSION 3.20)

# The files to compile. They must be known before the translator has run, or even been built.
function(_wasm2laksa_list_sources result stem options)
    set(language C)
    set(extension c)
    if("--wrap-in-class" IN_LIST options)
        set(language CXX)
        set(extension cpp)
    endif()
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(NOT language IN_LIST languages)
        message(FATAL_ERROR "wasm2laksa_add_module: enable the language ${language} in project()")
    endif()

    set(sources "${stem}.${extension}")
    if(";${options};" MATCHES ".*;--split[=;]0*([0-9]+);" AND CMAKE_MATCH_1 GREATER 1)
        math(EXPR last "${CMAKE_MATCH_1} - 1")
        foreach(part RANGE 1 ${last})
            list(APPEND sources "${stem}_${part}.${extension}")
        endforeach()
    endif()
    set(${result} "${sources}" PARENT_SCOPE)
endfunction()

function(wasm2laksa_add_module target module)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" NAME OPTIONS)
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "wasm2laksa_add_module: put OPTIONS before ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(";${arg_OPTIONS}" MATCHES ";(-o|--output|--emit)")
        message(FATAL_ERROR
            "wasm2laksa_add_module: ${CMAKE_MATCH_1} is not for OPTIONS; NAME names the C files")
    endif()
    cmake_path(ABSOLUTE_PATH module NORMALIZE)
    if(NOT DEFINED arg_NAME)
        cmake_path(GET module STEM LAST_ONLY arg_NAME)
    endif()
    string(MAKE_C_IDENTIFIER "${target}_translate_${arg_NAME}" step)
    if(TARGET ${step})
        message(FATAL_ERROR
            "wasm2laksa_add_module: ${target} has a module ${arg_NAME} already; give this one a NAME")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.wasm2laksa/${arg_NAME}")
    _wasm2laksa_list_sources(sources "${folder}/${arg_NAME}" "${arg_OPTIONS}")
    list(GET sources 0 output)
    set(headers "${folder}/${arg_NAME}.h")
    if(NOT sources STREQUAL output)
        list(APPEND headers "${folder}/${arg_NAME}_shared.h")
    endif()
    # laksa.h is a byproduct, since a translation does not touch it if it is up to date.
    add_custom_command(OUTPUT ${sources} ${headers} BYPRODUCTS "${folder}/laksa.h"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND wasm2laksa::wasm2laksa "${module}" -o "${output}" ${arg_OPTIONS}
        DEPENDS wasm2laksa::wasm2laksa "${module}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Translating ${module}"
        VERBATIM COMMAND_EXPAND_LISTS)
    # A target of its own, since a rule is seen only in this folder, and TARGET may be in another.
    add_custom_target(${step} DEPENDS ${sources})

    if(NOT TARGET ${target})
        add_library(${target} STATIC)
    endif()
    add_dependencies(${target} ${step})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES GENERATED TRUE)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # Not target_link_libraries, which would bind the caller to one of its two forms.
    if(NOT MSVC)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES -lm)
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES -lm)
    endif()
endfunction()
