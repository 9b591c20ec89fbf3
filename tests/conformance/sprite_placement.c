/* Where a sprite lands and which texels it shows. */
#include <math.h>

#include "support/picture.h"

#define UNIT VEC2(1, 1)

static void begin_point(xn_sprite_batch *batch, const xn_matrix *transform) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch,
                          &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP, .transform = transform});
}

static picture end_and_read(xn_sprite_batch *batch) {
    xn_sprite_batch_end(batch);
    return screen();
}

static picture one_sprite(xn_sprite_batch *batch, const xn_matrix *transform, xn_texture texture,
                          xn_vec2 position, xn_vec2 scale, xn_sprite_options options) {
    begin_point(batch, transform);
    xn_draw_ex(batch, texture, position, scale, WHITE, &options);
    return end_and_read(batch);
}

static xn_matrix camera(float zoom, float x, float y) {
    return (xn_matrix){{{zoom, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, zoom, 0}, {x, y, 0, 1}}};
}

TEST(every_form_of_draw_places_its_sprite) {
    xn_texture texture = art_texture("RG/BW");
    xn_sprite_options right_column = {.source = &RECT(1, 0, 1, 2)};
    begin_point(batch, NULL);
    xn_draw_at(batch, texture, 0, 0);
    xn_draw(batch, texture, VEC2(2, 0), YELLOW);
    xn_draw_ex(batch, texture, VEC2(4, 0), UNIT, WHITE, NULL);
    xn_draw_ex(batch, texture, VEC2(6, 0), UNIT, WHITE, &right_column);
    xn_draw_ex(batch, texture, VEC2(7, 0), VEC2(2, 1), WHITE, NULL);
    xn_draw_rect(batch, texture, RECT(0, 2, 6, 2), WHITE, NULL);
    xn_draw_rect(batch, texture, RECT(6, 2, 3, 2), CYAN, &right_column);
    assert_art(end_and_read(batch), 0, 0,
               "RGRGRGGRRGG./"
               "BW.YBWWBBWW./"
               "RRRGGGGGG.../"
               "BBBWWWCCC.../"
               "............");
}

TEST(the_tint_multiplies_all_four_channels) {
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE});
    xn_draw(batch, solid_texture(SIDE, SIDE, RGBA(200, 100, 50, 240)), VEC2(0, 0), RGBA(128, 255, 51, 85));
    assert_all_near(end_and_read(batch), RGBA(100, 100, 10, 80), 1);
}

TEST(a_zero_tint_scale_or_size_draws_nothing) {
    xn_texture texture = solid_texture(4, 4, WHITE);
    begin_point(batch, NULL);
    xn_draw(batch, texture, VEC2(0, 0), CLEAR);
    xn_draw_ex(batch, texture, VEC2(4.5f, 4.5f), VEC2(0, 0), WHITE, NULL);
    xn_draw_ex(batch, texture, VEC2(4.5f, 4.5f), VEC2(1, 0), WHITE, &(xn_sprite_options){.rotation = 1});
    xn_draw_rect(batch, texture, RECT(8, 8, 0, 4), WHITE, NULL);
    xn_draw_ex(batch, texture, VEC2(8, 8), UNIT, WHITE, &(xn_sprite_options){.source = &RECT(0, 0, 0, 0)});
    assert_all(end_and_read(batch), BLACK);
}

TEST_WITH(the_origin_is_both_anchor_and_pivot, .width = 140, .height = 140) {
    xn_texture texture = solid_texture(64, 64, RED);
    xn_sprite_options turned = {.origin = {32, 32}, .rotation = XN_PI};
    assert_only(one_sprite(batch, NULL, texture, VEC2(100, 100), UNIT, turned), RECT(68, 68, 64, 64), RED);
    turned.origin = VEC2(0, 0);
    assert_only(one_sprite(batch, NULL, texture, VEC2(100, 100), UNIT, turned), RECT(36, 36, 64, 64), RED);
}

TEST(rotation_is_clockwise_and_follows_the_scale) {
    picture drawn = one_sprite(batch, NULL, art_texture("RG/BW"), VEC2(3, 1), VEC2(2, 1),
                               (xn_sprite_options){.rotation = XN_PI / 2});
    assert_art(drawn, 0, 0, "..../.BR./.BR./.WG./.WG./....");
}

TEST(the_origin_is_in_texels_of_the_source) {
    xn_texture texture = solid_texture(8, 8, RED);
    xn_sprite_options options = {.source = &RECT(4, 4, 4, 2), .origin = {1, 2}};
    assert_only(one_sprite(batch, NULL, texture, VEC2(16, 16), VEC2(3, 2), options), RECT(13, 12, 12, 4),
                RED);
    begin_point(batch, NULL);
    xn_draw_rect(batch, texture, RECT(16, 16, 12, 4), WHITE, &options);
    assert_only(end_and_read(batch), RECT(13, 12, 12, 4), RED);
}

TEST(positions_and_sizes_stay_floats) {
    xn_texture texture = solid_texture(4, 4, RED);
    const xn_sprite_options plain = {0};
    assert_only(one_sprite(batch, NULL, texture, VEC2(10.4f, 2.6f), UNIT, plain), RECT(10, 3, 4, 4), RED);
    assert_only(one_sprite(batch, NULL, texture, VEC2(10.6f, 2.4f), UNIT, plain), RECT(11, 2, 4, 4), RED);
    assert_only(one_sprite(batch, NULL, texture, VEC2(0.4f, 0), VEC2(1.1f, 1.1f), plain), RECT(0, 0, 5, 4),
                RED);
    xn_matrix zoom = camera(10, 0, 0);
    assert_only(one_sprite(batch, &zoom, texture, VEC2(1.5f, 0), UNIT, plain), RECT(15, 0, 17, SIDE), RED);
}

TEST(an_edge_through_pixel_centres_keeps_the_top_and_left_ones) {
    picture drawn =
        one_sprite(batch, NULL, solid_texture(4, 4, RED), VEC2(2.5f, 6.5f), UNIT, (xn_sprite_options){0});
    assert_only(drawn, RECT(2, 6, 4, 4), RED);
}

TEST(point_sampling_at_half_a_pixel_shows_each_texel_once) {
    picture drawn = one_sprite(batch, NULL, art_texture("RGBWY/YWBGR/CMCMC"), VEC2(1.5f, 1.5f), UNIT,
                               (xn_sprite_options){0});
    assert_art(drawn, 0, 0, "......./.RGBWY./.YWBGR./.CMCMC./.......");
}

TEST(a_checker_drawn_one_to_one_with_linear_filtering_is_exact) {
    const char *checker = "W.W./.W.W/W.W./.W.W";
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, art_texture(checker), 5, 9);
    assert_art(end_and_read(batch), 5, 9, checker);
}

TEST_WITH(a_checker_is_exact_under_xnas_pixel_centres_too, .xna_exact = true) {
    const char *checker = "W.W./.W.W/W.W./.W.W";
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, art_texture(checker), 5, 9);
    assert_art(end_and_read(batch), 5, 9, checker);
}

TEST(a_fractional_position_blends_neighbouring_texels) {
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, art_texture("..WW/..WW"), 0.25f, 0);
    picture drawn = end_and_read(batch);
    assert_pixel_near(drawn, 2, 0, RGBA(191, 191, 191, 255), 1);
    assert_art(drawn, 3, 0, "W.");
}

TEST_WITH(a_particle_looks_the_same_wherever_it_lies, .width = 280, .height = 140) {
    enum { PITCH = 7, COLUMNS = 40, COUNT = COLUMNS * 20 };
    xn_texture noise = texture_of(noise_picture(8, 8, 1));
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE});
    for (int i = 0; i < COUNT; i++)
        xn_draw_rect(batch, noise, RECT(i % COLUMNS * PITCH, i / COLUMNS * PITCH, 6, 6), WHITE, NULL);
    xn_sprite_batch_end(batch);
    picture shown = screen(), first = solid_picture(PITCH, PITCH, BLACK);
    for (int i = 0; shown.pixels && i < PITCH * PITCH; i++)
        first.pixels[i] = *pixel_at(shown, i % PITCH, i / PITCH);
    for (int i = 0; i < COUNT; i++) assert_part(shown, i % COLUMNS * PITCH, i / COLUMNS * PITCH, first, 1);
    assert_true(!shown.pixels || count_pixels(first, BLACK) < PITCH * PITCH / 2);
}

TEST(flips_combine_within_the_same_rectangle) {
    const char *expected[] = {"..../.RG./.BW./....", "..../.GR./.WB./....", "..../.BW./.RG./....",
                              "..../.WB./.GR./...."};
    xn_texture texture = art_texture("YYYY/YRGY/YBWY");
    for (unsigned flip = 0; flip < 4; flip++) {
        in_case("flip %u", flip);
        xn_sprite_options options = {.source = &RECT(1, 1, 2, 2), .origin = {2, 0}, .flip = flip};
        assert_art(one_sprite(batch, NULL, texture, VEC2(3, 1), UNIT, options), 0, 0, expected[flip]);
    }
}

TEST(a_mirroring_scale_is_culled_unless_culling_is_off) {
    xn_texture texture = art_texture("RG");
    assert_all(one_sprite(batch, NULL, texture, VEC2(3, 0), VEC2(-1, 1), (xn_sprite_options){0}), BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.rasterizer = &XN_RASTERIZER_CULL_NONE});
    xn_draw_ex(batch, texture, VEC2(3, 0), VEC2(-1, 1), WHITE, NULL);
    assert_art(end_and_read(batch), 0, 0, ".GR.");
}

TEST(a_far_position_is_merely_off_screen) {
    xn_texture texture = solid_texture(4, 4, RED);
    begin_point(batch, NULL);
    const float far[] = {1e20f, -1e20f, 3e38f, 2147483648.0f, 65536, -4};
    for (int i = 0; i < COUNT_OF(far); i++) {
        assert_ok(xn_draw_at(batch, texture, far[i], 0));
        assert_ok(xn_draw_ex(batch, texture, VEC2(0, far[i] * 1.1f - 2), UNIT, WHITE,
                             &(xn_sprite_options){.rotation = 0.1f}));
    }
    xn_draw_at(batch, texture, SIDE - 1, -3);
    assert_only(end_and_read(batch), RECT(SIDE - 1, 0, 1, 1), RED);
}

TEST(a_huge_sprite_keeps_its_edge_in_place) {
    xn_texture texture = solid_texture(1, 1, RED);
    picture drawn =
        one_sprite(batch, NULL, texture, VEC2(-99990, 5), VEC2(1e5f, 1e5f), (xn_sprite_options){0});
    assert_only(drawn, RECT(0, 5, 10, SIDE), RED);
    drawn = one_sprite(batch, NULL, texture, VEC2(16, 16), VEC2(1e7f, 1e7f),
                       (xn_sprite_options){.origin = {0.5f, 0.5f}, .rotation = 0.7f});
    assert_all(drawn, RED);
}

TEST(a_source_rectangle_far_beyond_sixteen_bits_wraps) {
    xn_texture texture = art_texture("RGBW/YCM.");
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_WRAP});
    xn_draw_at(batch, texture, 0, 0);
    xn_draw_ex(batch, texture, VEC2(0, 2), UNIT, WHITE,
               &(xn_sprite_options){.source = &RECT(100001, -70001, 4, 1)});
    xn_draw_ex(batch, texture, VEC2(-99998, 3), UNIT, WHITE,
               &(xn_sprite_options){.source = &RECT(0, 0, 100003, 1)});
    xn_draw_at(batch, texture, 0, 4);
    assert_art(end_and_read(batch), 0, 0, "RGBW../YCM.../CM.Y../BWRGB./RGBW..");
}

TEST(a_matrix_can_turn_and_shear) {
    xn_texture texture = art_texture("RG/BW");
    xn_matrix turn = {{{0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {4, 0, 0, 1}}};
    assert_art(one_sprite(batch, &turn, texture, VEC2(1, 1), UNIT, (xn_sprite_options){0}), 0, 0,
               "..../.BR./.WG./....");
    xn_matrix shear = {{{1, 0, 0, 0}, {2, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    assert_art(one_sprite(batch, &shear, texture, VEC2(0, 0), UNIT, (xn_sprite_options){0}), 0, 0,
               ".RG.../...BW./......");
}

TEST(a_matrix_can_move_a_sprite_by_its_depth) {
    require_capability(XN_CAP_THREE_D);
    xn_matrix parallax = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {8, 4, 1, 0}, {0, 0, 0, 1}}};
    picture drawn = one_sprite(batch, &parallax, solid_texture(2, 2, RED), VEC2(1, 1), UNIT,
                               (xn_sprite_options){.depth = 0.5f});
    assert_only(drawn, RECT(5, 3, 2, 2), RED);
}

TEST(a_perspective_matrix_divides_positions_and_texels) {
    require_capability(XN_CAP_THREE_D);
    /* w runs from 1 to 2 across the sprite, so its middle, at x = 30, lands on 20 and its end on 30. */
    xn_matrix perspective = {{{1, 0, 0, 1.0f / 60}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    picture drawn =
        one_sprite(batch, &perspective, art_texture("RG"), VEC2(0, 0), VEC2(30, 20), (xn_sprite_options){0});
    assert_area(drawn, RECT(0, 0, 20, 10), RED);
    assert_area(drawn, RECT(20, 0, 10, 10), GREEN);
    assert_area(drawn, RECT(30, 0, 2, SIDE), BLACK);
    assert_pixel(drawn, 0, 19, RED);
    assert_pixel(drawn, 29, 11, BLACK);
}

static picture deep_sprite_under_a_zoom(xn_sprite_batch *batch) {
    xn_matrix zoom = camera(2, 0, 0);
    return one_sprite(batch, &zoom, solid_texture(2, 2, RED), VEC2(1, 1), UNIT,
                      (xn_sprite_options){.depth = 1});
}

TEST(a_zoom_does_not_clip_a_deep_sprite) {
    assert_only(deep_sprite_under_a_zoom(batch), RECT(2, 2, 4, 4), RED);
}

TEST_WITH(a_zoom_clips_a_deep_sprite_on_an_xna_exact_device, .xna_exact = true) {
    assert_all(deep_sprite_under_a_zoom(batch), BLACK);
}

static picture tiled_floor(xn_sprite_batch *batch, xn_texture atlas, xn_batch_desc desc, float offset) {
    xn_matrix view = camera(1.075f, -offset, -offset * 0.7f);
    desc.transform = &view;
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, &desc);
    for (int y = 0; y < 160; y += 16)
        for (int x = 0; x < 160; x += 16)
            xn_draw_ex(batch, atlas, VEC2((float)x, (float)y), UNIT, WHITE,
                       &(xn_sprite_options){.source = &RECT(16, 16, 16, 16)});
    return end_and_read(batch);
}

TEST_WITH(atlas_tiles_neither_bleed_nor_part_under_a_fractional_camera, .width = 150, .height = 150) {
    picture texels = solid_picture(48, 48, GREEN);
    fill_picture(texels, RECT(16, 16, 16, 16), RED);
    xn_texture atlas = texture_of(texels);
    for (int step = 0; step < 20; step++) {
        float offset = 0.1f * (float)step;
        in_case("offset %g", offset);
        assert_all(tiled_floor(batch, atlas, (xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP}, offset),
                   RED);
        assert_all(tiled_floor(batch, atlas, (xn_batch_desc){.clamp_to_source = true}, offset), RED);
    }
    picture bleeding = tiled_floor(batch, atlas, (xn_batch_desc){0}, 0.3f);
    if (bleeding.pixels) assert_true(count_pixels(bleeding, RED) < 150 * 150);
}

TEST(clamping_to_the_source_does_not_shrink_the_tile) {
    xn_texture atlas = art_texture("GGGG/GRBG/GRBG/GGGG"), alone = art_texture("RB/RB");
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_rect(batch, alone, RECT(0, 0, 16, 16), WHITE, NULL);
    picture expected = end_and_read(batch);
    xn_clear(device, BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.clamp_to_source = true});
    xn_draw_rect(batch, atlas, RECT(0, 0, 16, 16), WHITE, &(xn_sprite_options){.source = &RECT(1, 1, 2, 2)});
    assert_picture(end_and_read(batch), expected, 1);
}

TEST_WITH(turned_tiles_cover_each_pixel_exactly_once, .width = 150, .height = 90) {
    float c = cosf(0.3f), s = sinf(0.3f);
    xn_matrix turn = {{{c, s, 0, 0}, {-s, c, 0, 0}, {0, 0, 1, 0}, {0.3f, 0.6f, 0, 1}}};
    xn_texture tile = solid_texture(16, 16, RGBA(100, 0, 0, 0));
    begin_point(batch, &turn);
    for (int y = -64; y < 112; y += 16)
        for (int x = -16; x < 192; x += 16) xn_draw_at(batch, tile, (float)x, (float)y);
    assert_all(end_and_read(batch), RGBA(100, 0, 0, 255));
}
