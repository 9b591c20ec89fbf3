# Compiles the library's own effects into OUTPUT with TOOL, and records what they were made from.
# With CHECK, it then fails unless generated/ agrees. Other tool versions give other bytes, so bytes are
# compared only where the versions match.

cmake_minimum_required(VERSION 3.22)
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
set(effects sprite/sprite stock/basic stock/alpha_test stock/dual_texture stock/environment_map stock/skinned)
list(TRANSFORM effects PREPEND effects/)
list(APPEND effects post/ascii post/crt post/color_depth post/color_matrix)

file(GLOB_RECURSE sources ${root}/src/post/*.glsl
    ${root}/src/effects/*.glsl ${root}/src/effects/*.vert ${root}/src/effects/*.frag)
set(hashes "")
foreach(source ${sources})
    file(READ ${source} text)
    string(SHA256 hash "${text}")
    string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")

# A file holds one dialect, so that a build carries, and a device reads, no other.
set(files "")
set(options_for_d3d9-bytecode -DMODEL_3)
foreach(dialect spirv glsl glsl-es sdl-spirv sdl-msl webgpu-spirv hlsl-5 d3d9-bytecode)
    file(MAKE_DIRECTORY ${OUTPUT}/${dialect})
    foreach(effect ${effects})
        get_filename_component(name ${effect} NAME)
        list(APPEND files ${dialect}/${name}.xnfx)
        execute_process(COMMAND ${TOOL} shader ${root}/src/${effect}.glsl --dialect ${dialect}
            ${options_for_${dialect}} -o ${OUTPUT}/${dialect}/${name}.xnfx COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endforeach()
file(WRITE ${OUTPUT}/made-from.txt "sources ${hash}\n${TOOL_VERSIONS}\n")

if(CHECK)
    set(advice "is out of date: build the target `generate`")
    file(STRINGS ${root}/generated/made-from.txt recorded)
    if(NOT "sources ${hash}" IN_LIST recorded)
        message(FATAL_ERROR "generated/ ${advice}")
    endif()
    if(NOT TOOL_VERSIONS IN_LIST recorded)
        message(STATUS "Skipped comparing bytes: generated/ was made with other tools than ${TOOL_VERSIONS}")
        return()
    endif()
    foreach(name ${files})
        file(SHA256 ${OUTPUT}/${name} fresh)
        file(SHA256 ${root}/generated/${name} committed)
        if(NOT fresh STREQUAL committed)
            message(FATAL_ERROR "generated/${name} ${advice}")
        endif()
    endforeach()
endif()
