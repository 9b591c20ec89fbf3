/* Models in XNB files. */
#include <unistd.h>

#include "content/command.h"
#include "content/xnb_writer.h"

static void put_bone(file *xnb, const char *name, xn_matrix transform) {
    put_byte(xnb, STRING);
    put_string(xnb, name);
    put(xnb, &transform, sizeof transform);
}

/* All of a model but its effect, which must follow. Two parts make a square over the top right quarter of
 * clip space, after an empty one as MonoGame builds it for geometry with no vertices. */
static file begin_tagged_model(file tag) {
    file xnb = begin_xnb(3);
    PUT_BYTES(&xnb, MODEL, 2, 0, 0, 0);
    put_bone(&xnb, "root", xn_matrix_translation(0.5f, 0.5f, 0));
    put_bone(&xnb, "arm", xn_matrix_scale(0.5f, 0.5f, 1));
    PUT_BYTES(&xnb, 0, 1, 0, 0, 0, 2, 1, 0, 0, 0, 0); /* parents and children */
    PUT_BYTES(&xnb, 1, 0, 0, 0, STRING, 4, 'q', 'u', 'a', 'd', 2);
    PUT_FLOATS(&xnb, 1, 2, 3, 4);
    put(&xnb, tag.bytes, tag.size);
    PUT_INTS(&xnb, 3, 0, 0, 0, 0);
    PUT_BYTES(&xnb, NULL_OBJECT, 0, 0, 3);
    for (int part = 0; part < 2; part++) {
        PUT_INTS(&xnb, part, 3, part * 3, 1);
        PUT_BYTES(&xnb, NULL_OBJECT, 1, 2, 3);
    }
    PUT_BYTES(&xnb, 1, DICTIONARY, 1, 0, 0, 0, STRING, 1, 't', INT32, 7, 0, 0, 0); /* the root and a tag */

    put_byte(&xnb, VERTEX_BUFFER);
    PUT_INTS(&xnb, 20, 2, 0, 2, 0, 0, 12, 1, 2, 0, 4); /* a Vector3 position and a Vector2 coordinate */
    PUT_FLOATS(&xnb, -1, 1, 0, 0, 0, 1, 1, 0, 1, 0, -1, -1, 0, 0, 1, 1, -1, 0, 1, 1);
    PUT_BYTES(&xnb, INDEX_BUFFER, 1, 12, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0, 0, 2, 0, 1, 0);
    return xnb;
}

static file begin_model(void) { return begin_tagged_model((file){(uint8_t[]){NULL_OBJECT}, 1, 0}); }

/* With a yellow BasicEffect. */
static file end_model(file xnb, const char *texture) {
    put_byte(&xnb, BASIC_EFFECT);
    put_string(&xnb, texture);
    PUT_FLOATS(&xnb, 1, 1, 0, 0, 0, 0, 0.25f, 0.25f, 0.25f, 9, 1);
    put_byte(&xnb, 0);
    return end_xnb(xnb);
}

static file model_xnb(const char *texture) { return end_model(begin_model(), texture); }

static xn_model load(const char *name, file xnb) {
    return xn_model_load(test_device(), save_file(name, end_xnb(xnb)), NULL);
}

static xn_stock_properties properties_of(xn_model model, xn_stock_kind kind) {
    int count;
    const xn_effect *effects = xn_model_get_effects(test_device(), model, &count);
    assert_int_equal(count, 1);
    assert_int_equal(xn_stock_effect_kind(test_device(), effects[0]), kind);
    xn_stock_properties properties;
    xn_stock_effect_get(test_device(), effects[0], &properties);
    return properties;
}

TEST(a_model_loads_with_its_bones_and_textures_and_owns_them) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    save_file("ship/skins/hull.xnb", texture_xnb(art_picture("C")));
    xn_model model = load("ship/ship.xnb", model_xnb("skins\\hull"));
    const xn_matrix identity = xn_matrix_identity();
    xn_model_draw(device, model, &identity, &identity, &identity);
    assert_only(screen(), RECT(16, 0, 16, 16), GREEN);

    xn_model_desc desc = xn_model_get_desc(device, model);
    assert_string_equal(desc.bones[1].name, "arm");
    assert_string_equal(desc.meshes[0].name, "quad");
    assert_int_equal(desc.meshes[0].part_count, 2);
    assert_true(desc.meshes[0].bounds.center.z == 3 && desc.meshes[0].bounds.radius == 4);
    assert_true(properties_of(model, XN_BASIC_EFFECT).specular_power == 9);
    xn_model_destroy(device, model);
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(a_model_reads_the_other_stock_effects) {
    save_file("skin.xnb", texture_xnb(art_picture("C")));
    save_file("sky.xnb", cube_xnb());
    file xnb = begin_model();
    PUT_BYTES(&xnb, ALPHA_TEST_EFFECT, 0);
    PUT_INTS(&xnb, 3, 77);
    PUT_FLOATS(&xnb, 1, 1, 1, 0.5f);
    put_byte(&xnb, 1);
    xn_stock_properties read = properties_of(load("a.xnb", xnb), XN_ALPHA_TEST_EFFECT);
    assert_true(read.alpha_function == XN_COMPARE_LESS_EQUAL && read.reference_alpha == 77);
    assert_true(read.alpha == 0.5f && read.vertex_color_enabled);

    xnb = begin_model();
    put_byte(&xnb, DUAL_TEXTURE_EFFECT);
    put_string(&xnb, "skin");
    put_string(&xnb, ".\\skin");
    PUT_FLOATS(&xnb, 1, 1, 1, 0.5f);
    put_byte(&xnb, 0);
    read = properties_of(load("a.xnb", xnb), XN_DUAL_TEXTURE_EFFECT);
    assert_true(read.texture.id && read.texture2.id == read.texture.id && read.alpha == 0.5f);

    xnb = begin_model();
    PUT_BYTES(&xnb, ENVIRONMENT_MAP_EFFECT, 0);
    put_string(&xnb, "sky");
    PUT_FLOATS(&xnb, 0.25f, 0, 0, 0.75f, 2, 1, 1, 1, 0, 0, 0.125f, 0.5f);
    read = properties_of(load("a.xnb", xnb), XN_ENVIRONMENT_MAP_EFFECT);
    assert_true(read.environment_map.id && read.environment_map_amount == 0.25f && read.fresnel_factor == 2);
    assert_true(read.environment_map_specular.z == 0.75f && read.emissive_color.z == 0.125f &&
                read.alpha == 0.5f);

    xnb = begin_model();
    PUT_BYTES(&xnb, SKINNED_EFFECT, 0, 2, 0, 0, 0);
    PUT_FLOATS(&xnb, 1, 1, 1, 0, 0, 0, 0, 0, 0.75f, 5, 0.5f);
    read = properties_of(load("a.xnb", xnb), XN_SKINNED_EFFECT);
    assert_true(read.weights_per_vertex == 2 && read.specular_color.z == 0.75f && read.alpha == 0.5f);
}

TEST(a_model_takes_textures_only_from_its_content_folder) {
    save_file("game/textures/hull.xnb", texture_xnb(art_picture("C")));
    save_file("game-other/hull.xnb", texture_xnb(art_picture("C")));
    const xn_model_options in_game = {.content_folder = test_path("game")};
    const char *path = save_file("game/models/ship.xnb", model_xnb("..\\textures\\hull"));
    assert_not_made(xn_model_load(device, path, NULL), XN_BAD_DATA, "outside");
    assert_true(xn_model_load(device, path, &in_game).id);

    save_file("game/models/ship.xnb", model_xnb("../../game-other/hull"));
    assert_not_made(xn_model_load(device, path, &in_game), XN_BAD_DATA, "outside");
    assert_int_equal(symlink("../../game-other/hull.xnb", test_path("game/models/link.xnb")), 0);
    save_file("game/models/ship.xnb", model_xnb("link"));
    assert_not_made(xn_model_load(device, path, &in_game), XN_BAD_DATA, "outside");
    assert_not_made(load("ship.xnb", model_xnb("absent")), XN_IO_ERROR, "absent.xnb");
}

TEST(models_from_a_content_manager_share_its_textures) {
    save_file("fleet/hull.xnb", texture_xnb(art_picture("C")));
    save_file("fleet/ships/a.xnb", model_xnb("..\\HULL"));
    xn_content content = xn_content_create(device, test_path("fleet"));
    uint64_t before = xn_device_get_stats(device).live_resources;
    xn_model model = xn_content_model(device, content, "ships/a");
    xn_texture hull = properties_of(model, XN_BASIC_EFFECT).texture;
    xn_model_destroy(device, model);
    assert_int_equal(xn_content_texture(device, content, "hull").id, hull.id);

    model = xn_content_model(device, content, "ships/a");
    assert_int_equal(properties_of(model, XN_BASIC_EFFECT).texture.id, hull.id);
    xn_content_unload(device, content);
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(the_command_describes_an_xnb_model_in_its_content_folder) {
    save_file("dock/hull.xnb", texture_xnb(art_picture("CC")));
    assert_described(save_file("dock/ships/a.xnb", model_xnb("..\\hull")), test_path("dock"),
                     "Bone 0: \"root\", parent -1\n"
                     "Bone 1: \"arm\", parent 0\n"
                     "Mesh \"quad\": bone 1, radius 4\n"
                     "  1 triangle with BasicEffect\n"
                     "  1 triangle with BasicEffect\n"
                     "Texture: 2D, 2x1, Color, levels: 1\n");
}

TEST(tags_of_plain_values_are_passed_over) {
    file tag = {0};
    PUT_BYTES(&tag, DICTIONARY, 3, 0, 0, 0);
    PUT_BYTES(&tag, STRING, 1, 'a', DOUBLE, 1, 2, 3, 4, 5, 6, 7, 8);
    PUT_BYTES(&tag, STRING, 1, 'b', COLOR_LIST, 2, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8);
    PUT_BYTES(&tag, STRING, 1, 'c', RECTANGLE_LIST);
    PUT_INTS(&tag, 1, 1, 2, 3, 4);
    xn_model model = load("a.xnb", end_model(begin_tagged_model(tag), ""));
    assert_true(properties_of(model, XN_BASIC_EFFECT).specular_power == 9);
}

TEST(a_model_with_an_unreadable_resource_names_it) {
    file xnb = begin_model();
    put_byte(&xnb, GAMES_OWN_TYPE);
    assert_not_made(load("a.xnb", xnb), XN_NOT_SUPPORTED, "Game.LevelReader");
}

TEST(a_model_cut_off_at_any_length_is_bad_data) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    save_file("skin.xnb", texture_xnb(art_picture("C")));
    file whole = model_xnb("skin");
    for (size_t size = 0; size < whole.size; size++) {
        in_case("%zu bytes", size);
        assert_not_made(load("cut.xnb", cut_xnb(whole, size)), XN_BAD_DATA, "cut.xnb");
    }
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(a_model_with_any_one_byte_changed_loads_or_leaves_nothing) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    const xn_matrix identity = xn_matrix_identity();
    file whole = model_xnb("");
    for (size_t at = begin_xnb(0).size - 1; at < whole.size; at++)
        for (unsigned flip = 1; flip < 256; flip += 127) {
            in_case("byte %zu ^ %u", at, flip);
            file changed = cut_xnb(whole, whole.size);
            changed.bytes[at] ^= (uint8_t)flip;
            xn_model model = load("changed.xnb", changed);
            assert_true(model.id || test_watch()->errors);
            if (model.id) xn_model_draw(device, model, &identity, &identity, &identity);
            xn_model_destroy(device, model);
            test_watch()->errors = 0;
            assert_int_equal(xn_device_get_stats(device).live_resources, before);
        }
}

static bool load_model_at(const void *path) { return xn_model_load(test_device(), path, NULL).id; }

TEST(running_out_of_memory_while_loading_a_model_leaves_nothing) {
    save_file("skin.xnb", texture_xnb(art_picture("C")));
    fail_each_allocation(load_model_at, save_file("model.xnb", model_xnb("skin")));
}
