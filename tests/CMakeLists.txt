set(XENNA_SCENE_CORPUS ${PROJECT_SOURCE_DIR}/../shared/xna-reference CACHE PATH "The XNA reference scenes")
if(CMAKE_CROSSCOMPILING)
    include(pack.cmake)
else()
    pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
endif()
set(XENNA_DRAWING_RENDERERS ${XENNA_BUILT_RENDERERS})
list(REMOVE_ITEM XENNA_DRAWING_RENDERERS headless stub)

# A program that CTest runs. LIBRARY is xenna_test_support for the fixture; for a cmocka program it is xenna, or
# xenna_objects in a test of internals.
function(xenna_add_test name library)
    add_executable(test-${name} ${ARGN})
    target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE ${library} $<TARGET_NAME_IF_EXISTS:PkgConfig::CMOCKA> m)
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

# A run of a program on the fixture. XN_TEST_READS tells a cross build's launcher which files it needs.
function(xenna_add_suite_run name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT XN_TEST_READS=${XENNA_EFFECT_PACK})
endfunction()

option(XENNA_VALIDATE "Run the tests of Vulkan under its validation layer, which is several times slower" OFF)
find_file(XENNA_VALIDATION_LAYER share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json)
set(XENNA_VALIDATION_SETTINGS VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "VK_LAYER_ENABLES=\
VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:\
VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT")
# Newer layers remark on a shader output that has no target. That is valid, and one test does it on purpose.
list(APPEND XENNA_VALIDATION_SETTINGS
    VK_LAYER_MESSAGE_ID_FILTER=Undefined-Value-ShaderOutputNotConsumed-DynamicRendering)
set(XENNA_VALIDATION_MESSAGE "Validation [A-Za-z ]+: . ")

# Runs the tests that are named for a renderer on Vulkan under its validation layer, and fails them on any message.
function(xenna_validate_vulkan)
    if(NOT XENNA_VALIDATE)
        return()
    endif()
    list(FILTER ARGN INCLUDE REGEX "vulkan|sdl-gpu")
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT ${XENNA_VALIDATION_SETTINGS})
    set_property(TEST ${ARGN} APPEND PROPERTY FAIL_REGULAR_EXPRESSION ${XENNA_VALIDATION_MESSAGE})
endfunction()

if(CMAKE_CROSSCOMPILING)
    set(suites support conformance profiles property scenes web windows)
else()
    file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
    list(TRANSFORM suites REPLACE /CMakeLists.txt$ "")
endif()
foreach(suite ${suites})
    add_subdirectory(${suite})
endforeach()
