if(NOT EMSCRIPTEN)
    return()
endif()

add_custom_target(web-tests)

# The suites have no game loop, and the optimiser's passes over the linked program would only cost time.
foreach(program test-conformance test-profile test-property xenna-scene)
    if(TARGET ${program})
        set_target_properties(${program} PROPERTIES XENNA_NO_GAME_LOOP ON)
        target_link_options(${program} PRIVATE -O1 --profiling-funcs -sEXIT_RUNTIME -sFORCE_FILESYSTEM)
        add_dependencies(web-tests ${program})
    endif()
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_executable(test-watcher watcher.c)
target_link_libraries(test-watcher PRIVATE xenna)
target_link_options(test-watcher PRIVATE -O1)
xenna_make_page(test-watcher)

function(xenna_add_page_test name page)
    add_dependencies(web-tests ${page})
    foreach(renderer ${XENNA_DRAWING_RENDERERS})
        add_test(NAME page-${name}-${renderer}
            COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py $<TARGET_FILE:${page}> ${renderer})
    endforeach()
endfunction()
xenna_add_page_test(window test-watcher)
if(TARGET xenna-pearl-diver)
    xenna_add_page_test(play xenna-pearl-diver)
    xenna_add_page_test(demo xenna-demo)
endif()
