find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_executable(test-profile print.c)
target_link_libraries(test-profile PRIVATE xenna_test_support)

foreach(renderer ${XENNA_DRAWING_RENDERERS})
    add_test(NAME table-${renderer}
        COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/table.py ${PROJECT_SOURCE_DIR}/docs/renderer-table.md
            ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test-profile> ${renderer})
    set_tests_properties(table-${renderer} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK table)
endforeach()
