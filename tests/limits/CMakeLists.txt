if(NOT software IN_LIST XENNA_BUILT_RENDERERS)
    message(STATUS "Xenna: skipping the tests of limits, which need the software renderer")
    return()
endif()

add_executable(test-limits calls.c capped.c files.c models.c shaders.c
    ../content/files.c ../content/samples.c ../content/xnb_writer.c)
target_include_directories(test-limits SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(../content/samples.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
string(LENGTH "${XENNA_SANITIZE}" sanitizer_length)
target_compile_definitions(test-limits PRIVATE IS_SANITIZED=$<BOOL:${sanitizer_length}>
    HAS_IMPORT=$<TARGET_EXISTS:xenna_import> HAS_UNPACK=$<TARGET_EXISTS:xenna_unpack>)
target_link_libraries(test-limits PRIVATE xenna_test_support)
add_test(NAME limits COMMAND test-limits)
