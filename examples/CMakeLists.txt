add_executable(xenna-demo demo/art.c demo/main.c)
target_link_libraries(xenna-demo PRIVATE xenna m)
add_executable(xenna-animated-model animated-model/main.c)
target_link_libraries(xenna-animated-model PRIVATE xenna m)
add_executable(xenna-particles particles/main.c)
target_link_libraries(xenna-particles PRIVATE xenna m)

# The programs find their art and shaders beside themselves. A link, so that an edited shader reloads.
get_target_property(programs xenna-demo RUNTIME_OUTPUT_DIRECTORY)
if(NOT programs)
    set(programs ${CMAKE_CURRENT_BINARY_DIR})
endif()
file(MAKE_DIRECTORY ${programs})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/content ${programs}/content SYMBOLIC)

file(GLOB short_examples CONFIGURE_DEPENDS *.c)
foreach(source ${short_examples})
    get_filename_component(name ${source} NAME_WE)
    add_executable(xenna-${name} ${source})
    target_link_libraries(xenna-${name} PRIVATE xenna m)
endforeach()

add_executable(xenna-pearl-diver pearl-diver/art.c pearl-diver/controls.c pearl-diver/dive.c pearl-diver/main.c
    pearl-diver/screens.c pearl-diver/sea.c)
target_link_libraries(xenna-pearl-diver PRIVATE xenna m)

if(EMSCRIPTEN)
    xenna_make_page(xenna-demo)
    xenna_make_page(xenna-pearl-diver content)
    # Their loops are reached by direct calls alone, so little of the program has to be able to sleep.
    set_property(TARGET xenna-demo xenna-pearl-diver APPEND PROPERTY LINK_OPTIONS -sASYNCIFY_IGNORE_INDIRECT)
endif()
