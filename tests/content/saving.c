#include "content/samples.h"

static picture reload(const char *path, xn_alpha_mode alpha) {
    return picture_of(xn_texture_load(test_device(), path, &(xn_load_options){.alpha = alpha}));
}

TEST(the_back_buffer_is_saved_top_row_first) {
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, art_texture("RG/BW"), 3, 1);
    xn_sprite_batch_end(batch);
    assert_ok(xn_save_png(device, XN_BACK_BUFFER, test_path("främe.png")));
    picture saved = reload(test_path("främe.png"), XN_ALPHA_RAW);
    assert_art(saved, 3, 1, "RG/BW");
    assert_picture(saved, screen(), 0);
}

TEST(saving_undoes_premultiplying_unless_it_is_raw) {
    xn_texture texture = solid_texture(1, 1, RGBA(128, 64, 32, 128));
    xn_save_png(device, texture, test_path("a.png"));
    assert_all(reload(test_path("a.png"), XN_ALPHA_RAW), RGBA(255, 128, 64, 128));
    xn_save_png_raw(device, texture, test_path("a.png"));
    assert_all(reload(test_path("a.png"), XN_ALPHA_RAW), RGBA(128, 64, 32, 128));
}

TEST(loading_and_saving_again_changes_nothing) {
    picture noise = noise_picture(33, 17, 5);
    for (int i = 0; i < 33 * 17; i++) noise.pixels[i].a = (uint8_t)i;
    picture first = reload(save_file("a.png", image_file(PNG, noise)), XN_ALPHA_PREMULTIPLIED);
    xn_image image = {.width = first.width, .height = first.height, .pixels = first.pixels};
    assert_ok(xn_image_save_png(&image, XN_ALPHA_PREMULTIPLIED, test_path("b.png"), test_hooks()));
    assert_picture(reload(test_path("b.png"), XN_ALPHA_PREMULTIPLIED), first, 0);
}

TEST(any_format_is_saved_with_its_values_clamped) {
    xn_texture_desc desc = {.width = 2,
                            .height = 1,
                            .format = XN_FORMAT_BGR565,
                            .pixels = (uint16_t[]){0xF800, 0x001F},
                            .size = 4};
    assert_ok(xn_save_png(device, xn_texture_create(device, &desc), test_path("a.png")));
    assert_art(reload(test_path("a.png"), XN_ALPHA_RAW), 0, 0, "RB");
    desc = (xn_texture_desc){
        .width = 2, .height = 1, .format = XN_FORMAT_VECTOR2, .pixels = (float[]){7, -1, 0, 1}, .size = 16};
    assert_ok(xn_save_png(device, xn_texture_create(device, &desc), test_path("a.png")));
    assert_art(reload(test_path("a.png"), XN_ALPHA_RAW), 0, 0, "MC");
}

TEST(a_failed_save_keeps_the_old_file) {
    const char *path = save_file("kept.png", image_file(PNG, art_picture("G")));
    xn_texture cube =
        xn_texture_create(device, &(xn_texture_desc){.width = 2, .height = 2, .kind = XN_TEXTURE_CUBE});
    assert_fails(xn_save_png(device, cube, path), XN_NOT_SUPPORTED, "cube");
    xn_texture_destroy(device, cube);
    assert_fails(xn_save_png(device, cube, path), XN_DISPOSED, "xn_save_png");
    assert_fails(xn_save_png(device, XN_BACK_BUFFER, "absent-folder/a.png"), XN_IO_ERROR, "absent-folder");
    assert_all(reload(path, XN_ALPHA_RAW), GREEN);
}

static bool save(const void *image) {
    return xn_image_save_png(image, XN_ALPHA_RAW, test_path("a.png"), test_hooks()) == XN_OK;
}

TEST(running_out_of_memory_while_saving_leaves_nothing) {
    fail_each_allocation(save, &(xn_image){.width = 3, .height = 3, .pixels = noise_picture(3, 3, 1).pixels});
}
