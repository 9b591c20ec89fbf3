# Of the lines that Xenna turns into triangles itself, where no graphics API's latitude applies.
add_executable(test-own-lines own_lines.c ../conformance/main.c ../conformance/shapes.c)
target_link_libraries(test-own-lines PRIVATE xenna_test_support)
foreach(renderer software sdl-gpu webgpu)
    if(renderer IN_LIST XENNA_BUILT_RENDERERS)
        xenna_add_suite_run(own-lines-${renderer} test-own-lines ${renderer})
        xenna_validate_vulkan(own-lines-${renderer})
    endif()
endforeach()
