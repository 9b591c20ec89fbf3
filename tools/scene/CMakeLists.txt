find_file(JSMN_HEADER jsmn.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT JSMN_HEADER)
    message(STATUS "Xenna: xenna-scene is off (it needs jsmn)")
    return()
endif()
# Copied, so that a cross build does not see the host's other headers beside it.
configure_file(${JSMN_HEADER} jsmn/jsmn.h COPYONLY)

add_executable(xenna-scene
    commands.c effects.c geometry.c json.c main.c resources.c scene.c sprites.c states.c textures.c values.c)
target_include_directories(xenna-scene SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/jsmn)
target_link_libraries(xenna-scene PRIVATE xenna)
