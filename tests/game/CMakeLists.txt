xenna_add_test(clock xenna clock.c ${PROJECT_SOURCE_DIR}/src/game/clock.c)
target_include_directories(test-clock PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(NOT "software" IN_LIST XENNA_BUILT_RENDERERS)
    message(STATUS "Xenna: skipping the game layer's tests, which need the software renderer")
    return()
endif()
xenna_add_test(game xenna_test_support capture.c)

if(TARGET xenna-demo)
    add_test(NAME demo COMMAND xenna-demo)
    set_tests_properties(demo PROPERTIES
        ENVIRONMENT "SDL_VIDEO_DRIVER=dummy;XN_RENDERER=software;XN_CAPTURE_FRAME=3"
        PASS_REGULAR_EXPRESSION "drew demo.png" FAIL_REGULAR_EXPRESSION "xenna:")
endif()

if(NOT XENNA_HAS_WINDOWS)
    message(STATUS "Xenna: skipping the window tests, which need SDL3")
    return()
endif()
find_package(SDL3 CONFIG REQUIRED)
xenna_add_test(window xenna_test_support window.c)
target_link_libraries(test-window PRIVATE SDL3::SDL3)
set_tests_properties(window PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=offscreen)

find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    # By default the server restarts between two tests' connections, and refuses the second.
    add_test(NAME window-x11 COMMAND ${XVFB_RUN} -a -s "-noreset -screen 0 640x480x24" $<TARGET_FILE:test-window>)
    set_tests_properties(window-x11 PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=x11)

    add_executable(test-shown own_sdl.c shown.c)
    target_link_libraries(test-shown PRIVATE xenna_test_support SDL3::SDL3 ${CMAKE_DL_LIBS})
    set(display 200) # each has its own, since xvfb-run's search for a free one is a race
    foreach(renderer vulkan sdl-gpu sdl-renderer webgpu)
        if(renderer IN_LIST XENNA_BUILT_RENDERERS)
            math(EXPR display "${display} + 10")
            add_test(NAME window-${renderer} COMMAND ${XVFB_RUN} -a -n ${display} -s "-noreset -screen 0 640x480x24"
                $<TARGET_FILE:test-shown> ${renderer})
            set_tests_properties(window-${renderer} PROPERTIES ENVIRONMENT SDL_VIDEO_DRIVER=x11 SKIP_RETURN_CODE 77)
            xenna_validate_vulkan(window-${renderer})
        endif()
    endforeach()
else()
    message(STATUS "Xenna: skipping the X11 window tests, which need xvfb-run")
endif()
