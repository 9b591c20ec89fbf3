add_library(xenna_test_support STATIC effects.c fixture.c pack.c picture.c platform.c runner.c watch.c)
target_include_directories(xenna_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(xenna_test_support PUBLIC xenna Threads::Threads m)
target_compile_definitions(xenna_test_support PRIVATE
    HAS_SHADER_COMPILER=$<TARGET_EXISTS:xenna_compiler> BUILT_PACK="${XENNA_EFFECT_PACK}")
if(XENNA_EFFECT_PACK)
    add_dependencies(xenna_test_support test-effects)
endif()
