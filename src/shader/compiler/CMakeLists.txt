target_sources(xenna_compiler PRIVATE
    builder.c effect.c expressions.c job.c passes.c states.c
    dialects/addresses.c dialects/cross.c dialects/dialects.c dialects/front_end_inputs.c dialects/functions.c
    dialects/glsl.c dialects/hlsl_5.c dialects/naga_faults.c dialects/outline_corners.c
    dialects/outline_form.c dialects/plain_ports.c dialects/resources.c dialects/samples.c dialects/sdl.c
    dialects/switches.c dialects/webgpu.c dialects/word_buffers.c
    dialects/model_3/arithmetic.c dialects/model_3/counters.c dialects/model_3/flow.c
    dialects/model_3/functions.c dialects/model_3/memory.c dialects/model_3/model_3.c dialects/model_3/ports.c
    dialects/model_3/registers.c dialects/model_3/sampling.c dialects/model_3/scalars.c
    dialects/model_3/tokens.c dialects/model_3/values.c
    fx/assignments.c fx/declarations.c fx/functions.c fx/intrinsics.c fx/reader.c fx/techniques.c
    ports/adapters.c ports/ports.c ports/semantics.c ports/varyings.c ports/vertex_inputs.c
    resources/blocks.c resources/invocations.c resources/parameters.c resources/storage.c
    resources/struct_samplers.c resources/system_uniforms.c resources/texture_slots.c resources/textures.c
    spirv/emit.c spirv/spirv.c
    text/annotate.c text/glslang.c text/macro_checks.c text/size_checks.c text/source.c text/tokens.c
    ../effect_file.c ../file_watch.c ../pass_states.c)
target_link_libraries(xenna_compiler PRIVATE glslang-default-resource-limits stdc++ Threads::Threads)
target_link_options(xenna_compiler PRIVATE LINKER:--exclude-libs,ALL)
# The order in which a C compiler evaluates arguments decides that of the instructions which we add.
set(built_by "${CMAKE_C_COMPILER_ID} ${CMAKE_SYSTEM_PROCESSOR}")
set_target_properties(xenna_compiler PROPERTIES
    XENNA_TOOL_VERSIONS "SPIRV-Tools ${COMPILER_TOOLS_SPIRV-Tools_VERSION}, SPIRV-Cross ${COMPILER_TOOLS_spirv-cross-c-shared_VERSION}, ${built_by}")

option(XENNA_MOJOSHADER "Load compiled Direct3D 9 effects, if MojoShader is found" ON)
if(XENNA_MOJOSHADER)
    pkg_check_modules(MOJOSHADER QUIET IMPORTED_TARGET GLOBAL mojoshader)
endif()
if(NOT TARGET PkgConfig::MOJOSHADER)
    message(STATUS "Xenna: compiled Direct3D 9 effects are off (they need XENNA_MOJOSHADER, and MojoShader)")
    return()
endif()
target_sources(xenna_compiler PRIVATE
    d3d9/bytecode.c d3d9/constants.c d3d9/container.c d3d9/cursor.c d3d9/instructions.c d3d9/parameters.c
    d3d9/preshader.c d3d9/registers.c d3d9/translation.c)
target_link_libraries(xenna_compiler PRIVATE PkgConfig::MOJOSHADER)
target_compile_definitions(xenna_compiler PRIVATE XN_HAS_MOJOSHADER)
set_property(SOURCE ../compile.c TARGET_DIRECTORY xenna_objects APPEND PROPERTY COMPILE_DEFINITIONS XN_HAS_MOJOSHADER)
