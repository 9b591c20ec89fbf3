# The optional parts that the library loads on first use.

# Adds the option XENNA_<NAME> and, if that is on and the PACKAGES are found, the target xenna_<name>. The
# source LOADER opens it by the file name in XN_<NAME>_MODULE. It shares the library's internal structs, so that
# name holds the whole version.
function(xenna_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "SUMMARY;LOADER" "PACKAGES;SOURCES")
    string(TOUPPER ${name} upper)
    set(file xenna-${name}-${PROJECT_VERSION})
    set_source_files_properties(${module_LOADER} TARGET_DIRECTORY xenna_objects PROPERTIES COMPILE_DEFINITIONS
        XN_${upper}_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${file}${CMAKE_SHARED_MODULE_SUFFIX}")
    list(JOIN module_PACKAGES ", " needs)
    option(XENNA_${upper} "Build ${module_SUMMARY}, if these are found: ${needs}" ${XENNA_COMPONENTS_DEFAULT})
    if(XENNA_${upper} AND PKG_CONFIG_FOUND)
        pkg_check_modules(${upper}_TOOLS QUIET IMPORTED_TARGET GLOBAL ${module_PACKAGES})
    endif()
    if(NOT TARGET PkgConfig::${upper}_TOOLS)
        message(STATUS "Xenna: ${module_SUMMARY} is off (it needs XENNA_${upper}, pkg-config, ${needs})")
        return()
    endif()
    message(STATUS "Xenna: ${module_SUMMARY} is on")
    add_library(xenna_${name} ${XENNA_MODULE_TYPE} ${module_SOURCES})
    target_link_libraries(xenna_${name} PRIVATE xenna_support PkgConfig::${upper}_TOOLS m)
    set_target_properties(xenna_${name} PROPERTIES
        OUTPUT_NAME ${file} LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:xenna>)
    add_dependencies(xenna xenna_${name})
    set_property(TARGET xenna APPEND PROPERTY XENNA_MODULES xenna_${name})
endfunction()
