/* Effects that follow their files. */
#include "effect_support.h"

#include <stdio.h>

#define SAVE_INCLUDE(text) scratch_file("paint.glsl", text, sizeof(text) - 1)

/* The path of a shader that includes the other file. */
static const char *start_project(void) {
    require_effects();
    require_compiler();
    char source[512];
    int length = snprintf(
        source, sizeof source, SPRITE_GLSL "#include \"%s\"\nvoid main() { color = vec4(PAINT, 1); }",
        SAVE_INCLUDE("uniform float level, green = 0;\n#define PAINT vec3(level, green, 0)"));
    return scratch_file("main.frag", source, (size_t)length);
}

TEST(a_reload_keeps_what_was_set_and_survives_bad_source) {
    const char *path = start_project();
    xn_effect effect = xn_effect_create(device, &(xn_effect_desc){.path = path, .no_reload = true});
    xn_parameter level = xn_effect_parameter(device, effect, "level");
    xn_parameter_set_float(device, level, 1);
    bool reloaded;
    xn_effect_reload(device, effect, &reloaded);
    assert_false(reloaded);

    SAVE_INCLUDE("\nnonsense");
    assert_all(shade_white(batch, effect), RED);
    assert_fails(xn_effect_reload(device, effect, &reloaded), XN_BAD_DATA, "paint.glsl:2");
    assert_ok(xn_effect_reload(device, effect, &reloaded));
    assert_all(shade_white(batch, effect), RED);

    SAVE_INCLUDE("uniform vec4 added; uniform float green = 1, level;\n#define PAINT vec3(0, green, level)");
    xn_effect_reload(device, effect, &reloaded);
    assert_true(reloaded);
    assert_all(shade_white(batch, effect), CYAN);
    xn_parameter_set_float(device, level, 0);
    assert_all(shade_white(batch, effect), GREEN);

    SAVE_INCLUDE("#define PAINT vec3(1)");
    xn_effect_reload(device, effect, NULL);
    assert_fails(xn_parameter_set_float(device, level, 0), XN_INVALID_ARGUMENT, "'level'");
}

TEST(an_effect_and_its_clone_reload_by_themselves) {
    const char *path = start_project();
    xn_effect effect = xn_effect_load(device, path), clone = xn_effect_clone(device, effect);
    SAVE_INCLUDE("#define PAINT vec3(0, 0, 1)");
    assert_all(shade_white(batch, effect), BLUE);
    assert_all(shade_white(batch, clone), BLUE);
}

TEST(an_effect_file_loads_whatever_its_name) {
    const char *path = start_project();
    xn_compiled_effect compiled;
    assert_ok(xn_effect_compile(&(xn_effect_desc){.path = path}, test_hooks(), &compiled));
    scratch_file("main.frag", compiled.data, compiled.size);
    assert_not_made(xn_effect_load_memory(device, compiled.data, compiled.size - 1), XN_BAD_DATA, "bytes");
    xn_compiled_effect_free(&compiled, test_hooks());
    xn_effect effect = xn_effect_load(device, path);
    xn_effect_set_float(device, effect, "green", 1);
    assert_all(shade_white(batch, effect), GREEN);
    remove(path);
    assert_not_made(xn_effect_load(device, path), XN_IO_ERROR, "main.frag");
}
