target_sources(xenna_objects PRIVATE compile.c effect_file.c file_watch.c pass_states.c)

# The module shares the library's internal structs, so its name holds the whole version.
set(compiler_name xenna-compiler-${PROJECT_VERSION})
set_source_files_properties(compile.c TARGET_DIRECTORY xenna_objects PROPERTIES COMPILE_DEFINITIONS
    XN_COMPILER_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${compiler_name}${CMAKE_SHARED_MODULE_SUFFIX}")

option(XENNA_COMPILER "Compile shaders from source, if glslang and SPIRV-Cross are found" ${XENNA_COMPONENTS_DEFAULT})
if(XENNA_COMPILER AND PKG_CONFIG_FOUND)
    add_subdirectory(compiler)
endif()
