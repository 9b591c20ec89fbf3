target_sources(xenna_objects PRIVATE compile.c effect_file.c file_watch.c pass_states.c)

xenna_add_module(compiler SUMMARY "the shader compiler" PACKAGES spirv glslang SPIRV-Tools spirv-cross-c-shared
    LOADER compile.c)
if(TARGET xenna_compiler)
    add_subdirectory(compiler)
endif()
