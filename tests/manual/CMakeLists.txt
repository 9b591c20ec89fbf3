find_package(Python3 COMPONENTS Interpreter)
find_program(IMAGEMAGICK convert)
if(NOT Python3_FOUND OR NOT IMAGEMAGICK OR NOT TARGET xenna-tool OR NOT TARGET xenna_compiler
   OR NOT TARGET xenna_import OR NOT "software" IN_LIST XENNA_BUILT_RENDERERS OR XENNA_SANITIZE)
    message(STATUS "Xenna: skipping the manual's test, which needs a whole build without sanitizers, Python and ImageMagick")
    return()
endif()

add_test(NAME manual COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check.py
    ${CMAKE_C_COMPILER} $<TARGET_FILE:xenna> $<TARGET_FILE:xenna-tool>)
