# Loading is the same on every renderer, so these run on one that can read pixels back.
if(NOT software IN_LIST XENNA_BUILT_RENDERERS)
    message(STATUS "Xenna: skipping the content tests, which need the software renderer")
    return()
endif()

add_executable(test-content command.c dds.c files.c images.c import_support.c imported_models.c imported_textures.c
    main.c manager.c samples.c saving.c xnb.c xnb_compressed.c xnb_models.c xnb_writer.c)
if(TARGET xenna-tool)
    add_dependencies(test-content xenna-tool)
    set(command $<TARGET_FILE:xenna-tool>)
endif()
set_source_files_properties(command.c PROPERTIES COMPILE_DEFINITIONS XENNA_COMMAND="${command}")
target_include_directories(test-content SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(samples.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
target_link_libraries(test-content PRIVATE xenna_test_support)
add_test(NAME conformance-content COMMAND test-content)
set_tests_properties(conformance-content PROPERTIES ENVIRONMENT XENNA_SCENE_CORPUS=${XENNA_SCENE_CORPUS})
