add_executable(xenna-bench arithmetic_frames.c compute_frames.c game_frames.c geometry_frames.c loading_frames.c main.c post_frames.c shader_frames.c sprite_frames.c target_frames.c)
target_link_libraries(xenna-bench PRIVATE xenna m $<$<PLATFORM_ID:Windows>:pthread>)
target_compile_definitions(xenna-bench PRIVATE SHADER_DIR="${PROJECT_SOURCE_DIR}/tests/conformance/shaders")
add_executable(xenna-bench-difference difference.c)
if(EMSCRIPTEN)
    # Its static data needs the memory, and the program that runs the page waits for it to exit.
    target_link_options(xenna-bench PRIVATE -sINITIAL_MEMORY=64MB -sEXIT_RUNTIME)
endif()
