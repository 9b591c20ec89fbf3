# Every source here joins the suite, and its tests register themselves.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test-conformance ${sources})
target_link_libraries(test-conformance PRIVATE xenna_test_support)

foreach(renderer ${XENNA_BUILT_RENDERERS})
    xenna_add_suite_run(conformance-${renderer} test-conformance ${renderer})
    xenna_validate_vulkan(conformance-${renderer})
endforeach()

# SDL submits once for each new texture, which takes the synchronisation checks minutes in the test of 10,000, and
# its own barrier for sampling leaves out compute. So they watch the draws, whose buffers the renderer copies itself.
if(XENNA_VALIDATE AND "sdl-gpu" IN_LIST XENNA_BUILT_RENDERERS)
    set_tests_properties(conformance-sdl-gpu PROPERTIES ENVIRONMENT_MODIFICATION VK_LAYER_ENABLES=unset:)
    xenna_add_suite_run(synchronisation-sdl-gpu test-conformance sdl-gpu draws/)
    xenna_validate_vulkan(synchronisation-sdl-gpu)
endif()

target_compile_definitions(test-conformance PRIVATE HAS_TRUETYPE=$<TARGET_EXISTS:xenna_truetype>
    SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shaders")

# MojoShader assembles the shaders of the compiled effects that the tests build.
target_compile_definitions(test-conformance PRIVATE HAS_MOJOSHADER=$<TARGET_EXISTS:PkgConfig::MOJOSHADER>)
target_link_libraries(test-conformance PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::MOJOSHADER>)

if(NOT CMAKE_CROSSCOMPILING)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME errands-cover-the-api COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/errands_cover_the_api.py)
endif()
