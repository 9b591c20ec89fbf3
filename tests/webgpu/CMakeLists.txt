if(NOT "webgpu" IN_LIST XENNA_BUILT_RENDERERS OR CMAKE_CROSSCOMPILING)
    return()
endif()

xenna_add_test(webgpu-internals xenna_test_support internals.c)
target_include_directories(test-webgpu-internals
    PRIVATE $<TARGET_PROPERTY:xenna_objects,INTERFACE_INCLUDE_DIRECTORIES>)
set_tests_properties(webgpu-internals PROPERTIES SKIP_RETURN_CODE 77)

if(TARGET xenna-tool)
    add_library(test-later-wgpu MODULE later_version.c)
    set_target_properties(test-later-wgpu PROPERTIES
        OUTPUT_NAME wgpu_native LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME webgpu-refuses-another-version COMMAND xenna-tool info --renderer webgpu)
    set_tests_properties(webgpu-refuses-another-version PROPERTIES
        ENVIRONMENT LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}
        PASS_REGULAR_EXPRESSION "is version 28, but version 27 is needed")
endif()

if(TARGET xenna-demo AND XENNA_HAS_WINDOWS AND XVFB_RUN)
    add_test(NAME window-webgpu-without-a-driver COMMAND ${XVFB_RUN} -a -n 190 $<TARGET_FILE:xenna-demo>)
    set_tests_properties(window-webgpu-without-a-driver PROPERTIES TIMEOUT 600
        ENVIRONMENT "SDL_VIDEO_DRIVER=x11;XN_RENDERER=webgpu;VK_ICD_FILENAMES=none"
        PASS_REGULAR_EXPRESSION "WebGPU finds no adapter" FAIL_REGULAR_EXPRESSION panicked)
endif()
