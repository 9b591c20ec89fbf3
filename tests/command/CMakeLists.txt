if(TARGET xenna-tool AND software IN_LIST XENNA_BUILT_RENDERERS)
    add_test(NAME command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command_test.sh
        $<TARGET_FILE:xenna-tool> ${PROJECT_VERSION} ${XENNA_BUILT_RENDERERS})
    set_tests_properties(command PROPERTIES ENVIRONMENT HAS_TRUETYPE=$<TARGET_EXISTS:xenna_truetype>)
else()
    message(STATUS "Xenna: the tests of `xenna info` are off (they need the tools and the software renderer)")
endif()
