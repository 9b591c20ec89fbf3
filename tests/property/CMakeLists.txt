if(NOT "software" IN_LIST XENNA_BUILT_RENDERERS)
    return()
endif()

add_executable(test-property agreement.c identity.c main.c samples.c)
target_compile_definitions(test-property PRIVATE SPRITE_EFFECT="${CMAKE_CURRENT_SOURCE_DIR}/warp.frag")
target_link_libraries(test-property PRIVATE xenna_random_scenes xenna_test_support)
add_dependencies(test-property test-hashes)

foreach(renderer ${XENNA_DRAWING_RENDERERS})
    xenna_add_suite_run(property-agreement-${renderer} test-property agreement/ ${renderer})
endforeach()
xenna_add_suite_run(property-identity test-property identity/)
xenna_add_suite_run(property-samples test-property samples/)
