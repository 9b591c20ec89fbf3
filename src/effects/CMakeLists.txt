target_sources(xenna_objects PRIVATE
    code.c dispatch.c effect.c expressions.c loading.c origin.c parameter_values.c parameters.c pass_states.c
    sprite_effect.c texture_writes.c
    stock/stock_apply.c stock/stock_properties.c)

# The library carries its own effects in the dialects of the renderers that are built. SPIR-V is always there.
set(XENNA_DIALECTS "" CACHE STRING "Further shader dialects for the library's own effects, which plug-ins need")
set(dialects_of_opengl glsl)
set(dialects_of_gles glsl-es)
set(dialects_of_webgl glsl-es)
set(dialects_of_sdl-gpu sdl-spirv)
if(APPLE)
    set(dialects_of_sdl-gpu sdl-spirv sdl-msl)
endif()
set(dialects_of_webgpu webgpu-spirv)
set(dialects_of_d3d11 hlsl-5)
set(dialects_of_d3d9 d3d9-bytecode)
set(dialects spirv ${XENNA_DIALECTS})
foreach(renderer ${XENNA_BUILT_RENDERERS})
    list(APPEND dialects ${dialects_of_${renderer}})
endforeach()
list(REMOVE_DUPLICATES dialects)

# Each committed effect file becomes a C array, so that no build needs a shader compiler.
set(generated ${PROJECT_SOURCE_DIR}/generated)
file(GLOB effect_files RELATIVE ${generated}/spirv CONFIGURE_DEPENDS ${generated}/spirv/*.xnfx)
foreach(effect_file ${effect_files})
    get_filename_component(name ${effect_file} NAME_WE)
    set(arrays "")
    set(entries "")
    foreach(dialect ${dialects})
        set(path ${generated}/${dialect}/${effect_file})
        if(NOT EXISTS ${path})
            message(FATAL_ERROR "XENNA_DIALECTS names '${dialect}', which is not a folder of generated/")
        endif()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
        file(READ ${path} hex HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${hex}")
        string(MAKE_C_IDENTIFIER ${dialect} array)
        string(TOUPPER ${array} value)
        string(APPEND arrays "static const unsigned char ${array}[] = \"${escapes}\";\n")
        string(APPEND entries ", [XN_DIALECT_${value}] = {${array}, sizeof ${array} - 1}")
    endforeach()
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c @ONLY CONTENT [[
#include "effects/embedded.h"
@arrays@
const xn_embedded_file xn_embedded_@name@ = {{{spirv, sizeof spirv - 1}@entries@}};
]])
    target_sources(xenna_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c)
endforeach()

if(TARGET xenna_compiler AND XENNA_TOOLS)
    add_custom_target(generate
        COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:xenna-tool> -DOUTPUT=${PROJECT_SOURCE_DIR}/generated
            "-DTOOL_VERSIONS=$<TARGET_PROPERTY:xenna_compiler,XENNA_TOOL_VERSIONS>"
            -P ${PROJECT_SOURCE_DIR}/cmake/generate.cmake
        DEPENDS xenna-tool VERBATIM)
endif()
