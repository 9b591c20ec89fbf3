if(NOT JSMN_HEADER)
    message(STATUS "Xenna: xenna-scene is off (it needs jsmn)")
    return()
endif()

add_executable(xenna-scene
    commands.c effects.c geometry.c json.c main.c resources.c scene.c sprites.c states.c textures.c values.c)
target_include_directories(xenna-scene SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/jsmn)
target_link_libraries(xenna-scene PRIVATE xenna)
