xenna_add_test(effect-file xenna_objects effect_file_test.c)
target_compile_definitions(test-effect-file PRIVATE VERSION_1_FILE="${CMAKE_CURRENT_SOURCE_DIR}/version-1.xnfx")

if(NOT TARGET xenna_compiler)
    message(STATUS "Xenna: the shader compiler's tests are off (they need the compiler)")
    return()
endif()

xenna_add_test(shader-compiler xenna_objects compiler_test.c ../support/folder.c)
add_dependencies(test-shader-compiler xenna_compiler)

xenna_add_test(shader-dialects xenna_objects dialects_test.c)
add_dependencies(test-shader-dialects xenna_compiler)
target_compile_definitions(test-shader-dialects PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    $<$<TARGET_EXISTS:PkgConfig::MOJOSHADER>:XN_HAS_MOJOSHADER>)
target_link_libraries(test-shader-dialects PRIVATE
    PkgConfig::COMPILER_TOOLS $<TARGET_NAME_IF_EXISTS:PkgConfig::MOJOSHADER> stdc++)
target_link_options(test-shader-dialects PRIVATE LINKER:--no-as-needed) # the C++ library comes before its users

if(TARGET xenna-tool)
    add_test(NAME shader-command COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command_test.sh
        $<TARGET_FILE:xenna-tool> ${CMAKE_C_COMPILER})
    add_test(NAME generated-is-current
        COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:xenna-tool> -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/generated
            "-DTOOL_VERSIONS=$<TARGET_PROPERTY:xenna_compiler,XENNA_TOOL_VERSIONS>" -DCHECK=ON
            -P ${PROJECT_SOURCE_DIR}/cmake/generate.cmake)
endif()
