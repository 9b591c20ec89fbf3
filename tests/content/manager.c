/* The content manager, and the effects that it loads. */
#include <unistd.h>

#include "content/command.h"
#include "content/xnb_writer.h"
#include "support/effects.h"

static xn_content content_in(const char *folder) {
    return xn_content_create(test_device(), test_path(folder));
}

static uint64_t live(void) { return xn_device_get_stats(test_device()).live_resources; }

TEST(an_asset_is_loaded_once_however_it_is_spelled_until_it_is_unloaded) {
    save_file("once/Schiffe/Übung.XNB", texture_xnb(art_picture("R")));
    xn_content content = content_in("once");
    uint64_t before = live();
    xn_texture texture = xn_content_texture(device, content, "schiffe\\übung");
    assert_all(picture_of(texture), RED);
    assert_int_equal(xn_content_texture(device, content, "./Absent/../SCHIFFE//ÜBUNG.xnb").id, texture.id);
    xn_texture_destroy(device, texture);
    assert_all(picture_of(xn_content_texture(device, content, "schiffe\\übung")), RED);
    xn_content_unload(device, content);
    assert_int_equal(live(), before);
    assert_all(picture_of(xn_content_texture(device, content, "schiffe\\übung")), RED);
    xn_content_destroy(device, content);
    assert_not_made(xn_content_texture(device, content, "a"), XN_DISPOSED, "content manager");
}

TEST(a_loose_file_stands_in_for_an_xnb) {
    save_art("loose/a.png", "G");
    save_art("loose/b.png", "G");
    save_file("loose/b.xnb", texture_xnb(art_picture("B")));
    xn_content content = content_in("loose");
    assert_all(picture_of(xn_content_texture(device, content, "A")), GREEN);
    assert_all(picture_of(xn_content_texture(device, content, "b")), BLUE);
    assert_all(picture_of(xn_content_texture(device, content, "b.png")), GREEN);
    assert_not_made(xn_content_font(device, content, "a", 0), XN_IO_ERROR, "no font 'a.xnb'");
}

TEST(a_name_never_leaves_the_content_folder) {
    save_art("walled-off/secret.png", "R");
    assert_int_equal(symlink("../walled-off", test_path("walled/door")), 0);
    assert_int_equal(symlink("loop.png", test_path("walled/loop.png")), 0);
    xn_content content = content_in("walled");
    const char *const names[] = {"..\\walled-off\\secret", "DOOR/secret", "/secret", "C:\\secret"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_not_made(xn_content_texture(device, content, names[i]), XN_INVALID_ARGUMENT, "outside");
    assert_not_made(xn_content_texture(device, content, "loop"), XN_IO_ERROR, "loop");
    assert_not_made(content_in("absent"), XN_IO_ERROR, "absent");
}

static const char shader[] = "#version 450\n"
                             "uniform sampler2D skin; uniform vec3 tint; uniform int steps;\n"
                             "uniform mat4 turns[2]; out vec4 result;\n"
                             "void main() {\n"
                             "    vec4 shade = turns[1] * vec4(tint, 1);\n"
                             "    result = texture(skin, vec2(0.5)) * shade * float(steps);\n"
                             "}\n";

static file effect_xnb(void) {
    require_compiler();
    xn_compiled_effect compiled;
    assert_ok(xn_effect_compile(&(xn_effect_desc){.source = shader}, test_hooks(), &compiled));
    file xnb = begin_xnb(0);
    put_byte(&xnb, EFFECT);
    put_int(&xnb, (uint32_t)compiled.size);
    put(&xnb, compiled.data, compiled.size);
    xn_compiled_effect_free(&compiled, test_hooks());
    return end_xnb(xnb);
}

static void put_key(file *xnb, const char *name, unsigned type) {
    put_byte(xnb, STRING);
    put_string(xnb, name);
    put_byte(xnb, type);
}

static file material_xnb(const char *effect) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, EFFECT_MATERIAL);
    put_string(&xnb, effect);
    PUT_BYTES(&xnb, DICTIONARY, 5, 0, 0, 0);
    put_key(&xnb, "skin", REFERENCE);
    put_string(&xnb, "..\\Skin");
    put_key(&xnb, "tint", VECTOR4);
    PUT_FLOATS(&xnb, 1, 0, 0, 9);
    put_key(&xnb, "unused", VECTOR4);
    PUT_FLOATS(&xnb, 1, 2, 3, 4);
    put_key(&xnb, "steps", INT32);
    PUT_INTS(&xnb, 1);
    put_key(&xnb, "turns", MATRIX_ARRAY);
    const xn_matrix turns[] = {xn_matrix_identity(), xn_matrix_translation(0, 1, 0)};
    PUT_INTS(&xnb, 2);
    put(&xnb, turns, sizeof turns);
    return end_xnb(xnb);
}

static xn_content material_content(void) {
    save_file("fx/shade.xnb", effect_xnb());
    save_art("fx/skin.png", "C");
    save_file("fx/materials/hull.xnb", material_xnb("..\\shade"));
    return content_in("fx");
}

TEST(a_material_is_its_effect_with_its_own_parameters) {
    xn_content content = material_content();
    xn_effect material = xn_content_effect(device, content, "materials/hull");
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = material});
    xn_draw_at(batch, solid_texture(2, 2, CYAN), 0, 0);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(0, 0, 2, 2), GREEN);
    xn_texture skin;
    xn_parameter_get_texture(device, xn_effect_parameter(device, material, "skin"), &skin);
    assert_int_equal(skin.id, xn_content_texture(device, content, "skin").id);
    assert_int_not_equal(xn_content_effect(device, content, "shade").id, 0);
}

TEST(the_command_describes_an_xnb_effect) {
    assert_described(save_file("shade.xnb", effect_xnb()), NULL, "parameter turns: float4x4[2]\n");
}

static file material_with_a_double(const char *parameter) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, EFFECT_MATERIAL);
    put_string(&xnb, "shade");
    PUT_BYTES(&xnb, DICTIONARY, 1, 0, 0, 0);
    put_key(&xnb, parameter, DOUBLE);
    put(&xnb, &(double){1}, sizeof(double));
    return end_xnb(xnb);
}

TEST(a_value_that_no_shader_takes_is_refused_only_where_a_parameter_has_its_name) {
    xn_content content = material_content();
    save_file("fx/spare.xnb", material_with_a_double("unused"));
    save_file("fx/wrong.xnb", material_with_a_double("tint"));
    assert_true(xn_content_effect(device, content, "spare").id);
    assert_not_made(xn_content_effect(device, content, "wrong"), XN_NOT_SUPPORTED, "DoubleReader");
}

TEST(a_material_that_names_itself_or_is_cut_off_is_bad_data_and_leaves_nothing) {
    xn_content content = material_content();
    uint64_t before = live();
    save_file("fx/materials/self.xnb", material_xnb("self"));
    assert_not_made(xn_content_effect(device, content, "materials/self"), XN_BAD_DATA, "in place of");
    file whole = material_xnb("..\\shade");
    for (size_t size = begin_xnb(0).size; size < whole.size; size++) {
        in_case("%zu bytes", size);
        save_file("fx/materials/cut.xnb", cut_xnb(whole, size));
        assert_not_made(xn_content_effect(device, content, "materials/cut"), XN_BAD_DATA, "cut.xnb");
    }
    assert_int_equal(live(), before);
}

TEST(an_effects_source_is_preferred_to_its_xnb) {
    const char source[] = "float4 Shade() : COLOR0 { return 1; }\n"
                          "technique Plain { pass { PixelShader = compile ps_2_0 Shade(); } }\n";
    save_file("source/glow.xnb", effect_xnb());
    save_text("source/Glow.fx", source);
    xn_effect glow = xn_content_effect(device, content_in("source"), "glow");
    assert_string_equal(xn_effect_technique_name(device, glow, 0), "Plain");
}

TEST(an_effect_in_a_content_folder_includes_nothing_from_outside_it) {
    require_compiler();
    save_text("mods/outside.fxh", "float4 main() : COLOR0 { return 1; }");
    save_text("mods/one/common.fxh", "float4 main() : COLOR0 { return 0; }");
    save_text("mods/one/effects/near.fx", "#include \"../common.fxh\"");
    save_text("mods/one/effects/far.fx", "#include \"../../outside.fxh\"");
    save_text("mods/one/effects/linked.fx", "#include \"link.fxh\"");
    assert_int_equal(symlink("../../outside.fxh", test_path("mods/one/effects/link.fxh")), 0);
    xn_content content = content_in("mods/one");
    assert_true(xn_content_effect(device, content, "effects/near").id);
    assert_not_made(xn_content_effect(device, content, "effects/far"), XN_BAD_DATA,
                    "within the content folder");
    assert_not_made(xn_content_effect(device, content, "effects/linked"), XN_BAD_DATA,
                    "within the content folder");

    xn_effect_desc desc = {.path = test_path("mods/one/effects/far.fx")};
    assert_true(xn_effect_create(device, &desc).id);
    desc.content_folder = test_path("mods/one");
    desc.include_folders = (const char *[]){test_path("mods"), NULL};
    assert_true(xn_effect_create(device, &desc).id);
}

static bool load_texture_named_a(const void *content) {
    return xn_content_texture(test_device(), *(const xn_content *)content, "a").id;
}

TEST(running_out_of_memory_in_a_content_manager_leaves_nothing) {
    save_file("short/a.xnb", texture_xnb(art_picture("R")));
    xn_content content = content_in("short");
    fail_each_allocation(load_texture_named_a, &content);
}
