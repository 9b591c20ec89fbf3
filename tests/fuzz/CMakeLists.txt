if(NOT software IN_LIST XENNA_BUILT_RENDERERS OR NOT headless IN_LIST XENNA_BUILT_RENDERERS)
    message(STATUS "Xenna: the fuzz targets are off (they need the software and headless renderers)")
    return()
endif()

add_library(xenna_fuzz_targets OBJECT content.c effect_file.c script.c spirv.c target.c text.c)
target_include_directories(xenna_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(xenna_fuzz_targets PUBLIC xenna_objects)
file(RELATIVE_PATH content ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/content)
target_compile_definitions(xenna_fuzz_targets PRIVATE CONTENT_FOLDER="${content}"
    HAS_IMPORT=$<TARGET_EXISTS:xenna_import>
    HAS_SHADER_COMPILER=$<TARGET_EXISTS:xenna_compiler> HAS_MOJOSHADER=$<TARGET_EXISTS:PkgConfig::MOJOSHADER>)

# Both programs run from the project's root.
function(xenna_add_fuzz_program name main)
    add_executable(${name} ${main})
    target_link_libraries(${name} PRIVATE xenna_fuzz_targets xenna_objects)
    add_dependencies(${name} xenna)
    if(TARGET xenna_import)
        target_link_libraries(${name} PRIVATE "$<FILTER:$<TARGET_OBJECTS:xenna_import>,INCLUDE,/screen[^/]*$>")
    endif()
    if(TARGET xenna_compiler)
        # The module hides its parsers, so its own objects are linked, without those that the library has.
        target_sources(${name} PRIVATE compiler.c)
        target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:xenna_fuzz_targets,COMPILE_DEFINITIONS>)
        target_link_libraries(${name} PRIVATE "$<FILTER:$<TARGET_OBJECTS:xenna_compiler>,INCLUDE,/compiler/[a-z]>"
            ${compiler_libraries})
    endif()
endfunction()
if(TARGET xenna_compiler)
    get_target_property(compiler_libraries xenna_compiler LINK_LIBRARIES)
endif()

if(XENNA_FUZZ)
    xenna_add_fuzz_program(xenna-fuzz libfuzzer.c)
    target_link_options(xenna-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Compiled so that it is linted.
    add_library(xenna_fuzz_entry OBJECT libfuzzer.c)
    target_link_libraries(xenna_fuzz_entry PRIVATE xenna_fuzz_targets)
endif()

xenna_add_fuzz_program(test-fuzz-replay replay.c)
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/inputs inputs/*)
foreach(target ${targets})
    file(GLOB inputs CONFIGURE_DEPENDS inputs/${target}/*)
    add_test(NAME fuzz-${target} COMMAND test-fuzz-replay ${target} ${inputs}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(fuzz-${target} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endforeach()
