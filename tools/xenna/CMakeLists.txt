add_executable(xenna-tool info.c main.c)
target_sources(xenna-tool PRIVATE post_command.c post_effects.c post_keys.c)
set_target_properties(xenna-tool PROPERTIES OUTPUT_NAME xenna)
target_link_libraries(xenna-tool PRIVATE xenna)

# `xenna shader` writes its output as the library does, without harm to an existing file.
target_sources(xenna-tool PRIVATE shader_command.c ../../src/shader/effect_file.c ../../src/shader/pass_states.c)
target_link_libraries(xenna-tool PRIVATE xenna_support)
target_sources(xenna-tool PRIVATE effect_info.c file_info.c)
