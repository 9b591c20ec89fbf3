add_executable(xenna-tool effect_info.c file_info.c info.c main.c post_command.c post_effects.c post_keys.c
    shader_command.c)
set_target_properties(xenna-tool PROPERTIES OUTPUT_NAME xenna)
# The library hides its code for effect files, and for writing a file without harm to an existing one.
target_sources(xenna-tool PRIVATE ../../src/shader/effect_file.c ../../src/shader/pass_states.c)
target_link_libraries(xenna-tool PRIVATE xenna xenna_support)
