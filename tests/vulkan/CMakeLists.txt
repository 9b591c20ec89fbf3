if(NOT "vulkan" IN_LIST XENNA_BUILT_RENDERERS)
    return()
endif()

add_executable(test-vulkan-fault planted_fault.c)
target_link_libraries(test-vulkan-fault PRIVATE xenna_objects)
if(XENNA_VALIDATION_LAYER)
    add_test(NAME vulkan-validation-sees-a-fault COMMAND test-vulkan-fault)
    set_tests_properties(vulkan-validation-sees-a-fault PROPERTIES
        ENVIRONMENT "${XENNA_VALIDATION_SETTINGS}" PASS_REGULAR_EXPRESSION "${XENNA_VALIDATION_MESSAGE}SYNC-HAZARD")
else()
    message(STATUS "Xenna: Vulkan is tested without the validation layer, which is not installed")
endif()

xenna_add_test(vulkan-loss xenna_test_support loss.c)
target_include_directories(test-vulkan-loss PRIVATE $<TARGET_PROPERTY:xenna_objects,INTERFACE_INCLUDE_DIRECTORIES>)
set_tests_properties(vulkan-loss PROPERTIES SKIP_RETURN_CODE 77)
xenna_validate_vulkan(vulkan-loss)

set(borrowed brush.c compute_support.c effect_support.c restated_draws.c shadows.c shapes.c target_support.c)
list(TRANSFORM borrowed PREPEND ../conformance/)
xenna_add_test(vulkan-lean-driver "xenna_objects;xenna_test_support" lean_driver.c ${borrowed})
set_tests_properties(vulkan-lean-driver PROPERTIES SKIP_RETURN_CODE 77)
xenna_validate_vulkan(vulkan-lean-driver)
