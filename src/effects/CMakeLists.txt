target_sources(xenna_objects PRIVATE
    code.c dispatch.c effect.c expressions.c loading.c origin.c parameter_values.c parameters.c pass_states.c
    sprite_effect.c texture_writes.c
    stock/stock_apply.c stock/stock_properties.c)

# Each committed effect file becomes a C array, so that no build needs a shader compiler.
file(GLOB effect_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/generated/*.xnfx)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${effect_files})
foreach(effect_file ${effect_files})
    get_filename_component(name ${effect_file} NAME_WE)
    file(READ ${effect_file} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${hex}")
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c @ONLY CONTENT [[
#include "effects/embedded.h"
static const unsigned char bytes[] = "@escapes@";
const xn_embedded_file xn_embedded_@name@ = {bytes, sizeof bytes - 1};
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
