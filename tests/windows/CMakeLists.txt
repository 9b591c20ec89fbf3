if(NOT WIN32)
    return()
endif()

add_executable(test-windows d3d9.c input.c loss.c main.c paths.c presenting.c)
target_link_libraries(test-windows PRIVATE xenna_test_support d3d9)
target_include_directories(test-windows PRIVATE $<TARGET_PROPERTY:xenna_objects,INTERFACE_INCLUDE_DIRECTORIES>)

# In a folder of its own, so that only the test that asks for it gets it.
add_library(test-xinput MODULE xinput.c)
set_target_properties(test-xinput PROPERTIES
    PREFIX "" OUTPUT_NAME xinput1_4 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/xinput)
add_dependencies(test-windows test-xinput)

# These look at the screen, so each needs it to itself.
function(xenna_add_screen_test name renderer filter)
    xenna_add_suite_run(windows-${name} test-windows ${renderer} ${filter})
    set_tests_properties(windows-${name} PROPERTIES RESOURCE_LOCK screen)
endfunction()

if(software IN_LIST XENNA_BUILT_RENDERERS)
    xenna_add_suite_run(windows-paths test-windows software paths/)
    xenna_add_screen_test(input software input/)
    add_test(NAME windows-hashes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same-bytes.sh ${XENNA_HOST_BUILD}/bin
        ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test-hashes>)
endif()
if(d3d11 IN_LIST XENNA_BUILT_RENDERERS)
    target_sources(test-windows PRIVATE d3d11.c)
    xenna_add_screen_test(d3d11 d3d11 d3d11/)
endif()
foreach(renderer ${XENNA_DRAWING_RENDERERS})
    xenna_add_screen_test(presenting-${renderer} ${renderer} presenting/)
endforeach()
if(d3d9 IN_LIST XENNA_BUILT_RENDERERS)
    xenna_add_suite_run(windows-d3d9 test-windows d3d9 d3d9/)
    xenna_add_screen_test(loss-d3d9 d3d9 loss/)
endif()
add_test(NAME windows-exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh ${CMAKE_OBJDUMP} $<TARGET_FILE:xenna>)

# Linked as a user's project links it, without this one's -static. It cannot start if it needs a DLL of MinGW's.
if(software IN_LIST XENNA_BUILT_RENDERERS)
    add_executable(test-starter ${PROJECT_SOURCE_DIR}/examples/starter/main.c)
    target_link_libraries(test-starter PRIVATE xenna::static)
    set_target_properties(test-starter PROPERTIES LINK_OPTIONS "" RUNTIME_OUTPUT_DIRECTORY starter)
    file(COPY ${PROJECT_SOURCE_DIR}/examples/starter/content DESTINATION starter)
    add_test(NAME windows-starter COMMAND test-starter)
    set_tests_properties(windows-starter PROPERTIES ENVIRONMENT "XN_CAPTURE=starter.png;XN_RENDERER=software")
endif()

if(TARGET xenna-tool)
    configure_file(${PROJECT_SOURCE_DIR}/examples/content/coral.png "船 🚀.png" COPYONLY)
    add_test(NAME windows-tool-arguments COMMAND xenna-tool info "船 🚀.png")
endif()
