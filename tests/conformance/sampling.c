/* Filters, address modes and mip selection. */
#include <math.h>

#include "addressing.h"
#include "brush.h"

static void use_sampler(xn_sampler_state state) { xn_set_sampler_state(test_device(), 0, &state); }

static xn_sampler_state sampler_of(xn_filter filter, xn_address_mode u, xn_address_mode v) {
    xn_sampler_state state = XN_SAMPLER_LINEAR_CLAMP;
    state.filter = filter;
    state.address_u = u;
    state.address_v = v;
    return state;
}

/* (u, v) is in texels. */
static xn_color expected_sample(picture texels, xn_sampler_state state, double u, double v) {
    bool linear = state.filter == XN_FILTER_LINEAR;
    u = linear ? u - 0.5 : floor(u);
    v = linear ? v - 0.5 : floor(v);
    double sum[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        double x = floor(u) + (corner & 1), y = floor(v) + (corner >> 1);
        const xn_color *texel = pixel_at(texels, addressed((int)x, texels.width, state.address_u),
                                         addressed((int)y, texels.height, state.address_v));
        for (int c = 0; c < 4; c++)
            sum[c] += (1 - fabs(u - x)) * (1 - fabs(v - y)) * ((const uint8_t *)texel)[c];
    }
    return RGBA((uint8_t)lround(sum[0]), (uint8_t)lround(sum[1]), (uint8_t)lround(sum[2]),
                (uint8_t)lround(sum[3]));
}

static void assert_samples(const brush *brush, picture texels, xn_sampler_state state, xn_rect source) {
    use_sampler(state);
    paint_texture(brush, EVERYWHERE, texture_of(texels), &source);
    picture expected = solid_picture(SIDE, SIDE, CLEAR);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            *pixel_at(expected, x, y) =
                expected_sample(texels, state, source.x + (x + 0.5) * source.width / SIDE,
                                source.y + (y + 0.5) * source.height / SIDE);
    assert_picture(screen(), expected, state.filter == XN_FILTER_LINEAR);
}

TEST_BRUSHES(every_address_mode_works_on_each_axis_with_each_filter) {
    for (xn_filter filter = XN_FILTER_LINEAR; filter <= XN_FILTER_POINT; filter++)
        for (xn_address_mode u = XN_ADDRESS_WRAP; u <= XN_ADDRESS_MIRROR; u++) {
            xn_address_mode v = u % XN_ADDRESS_MIRROR + 1;
            in_case("filter %u, u %u, v %u", filter, u, v);
            assert_samples(brush, noise_picture(3, 5, u), sampler_of(filter, u, v), RECT(-7, -6, 16, 16));
            assert_samples(brush, noise_picture(4, 2, u), sampler_of(filter, u, u), RECT(-5, -3, 16, 8));
        }
}

TEST_BRUSHES(linear_filtering_at_half_size_averages_four_texels) {
    assert_samples(brush, noise_picture(64, 64, 7), XN_SAMPLER_LINEAR_CLAMP, RECT(0, 0, 64, 64));
}

TEST_BRUSHES(linear_filtering_reads_past_the_source_rectangle) {
    assert_samples(brush, noise_picture(24, 24, 7), XN_SAMPLER_LINEAR_CLAMP, RECT(4, 4, 16, 16));
}

TEST_BRUSHES_WITH(an_odd_sized_texture_wraps_without_padding, .width = 180, .height = 180) {
    picture texels = noise_picture(60, 60, 3);
    for (int mipmaps = 0; mipmaps < 2; mipmaps++) {
        in_case("mipmaps %d", mipmaps);
        xn_texture texture = xn_texture_create(
            device,
            &(xn_texture_desc){
                .width = 60, .height = 60, .mipmaps = mipmaps, .pixels = texels.pixels, .size = 14400});
        xn_clear(device, BLACK);
        use_sampler(XN_SAMPLER_POINT_WRAP);
        paint_texture(brush, RECT(0, 0, 180, 180), texture, &RECT(0, 0, 180, 180));
        picture drawn = screen();
        for (int tile = 0; tile < 9; tile++) assert_part(drawn, tile % 3 * 60, tile / 3 * 60, texels, 0);
    }
}

/* Levels of 16, 8, 4, 2 and 1 texels: red, green, blue, yellow and cyan. */
static xn_texture coloured_levels(void) {
    const xn_color colors[] = {RED, GREEN, BLUE, YELLOW, CYAN};
    xn_texture texture =
        xn_texture_create(test_device(), &(xn_texture_desc){.width = 16, .height = 16, .mipmaps = true});
    for (int level = 0, side = 16; side; level++, side /= 2)
        xn_texture_set_data(test_device(), texture, &(xn_region){.level = level},
                            solid_picture(side, side, colors[level]).pixels,
                            xn_format_size(XN_FORMAT_COLOR, side, side));
    return texture;
}

static void assert_level(const brush *brush, xn_texture texture, int width, int height, xn_color color) {
    in_case("drawn at %dx%d", width, height);
    paint_texture(brush, RECT(0, 0, width, height), texture, NULL);
    assert_area(screen(), RECT(0, 0, width, height), color);
}

TEST_BRUSHES(the_drawn_size_selects_the_mip_level) {
    xn_texture texture = coloured_levels();
    use_sampler(XN_SAMPLER_POINT_CLAMP);
    assert_level(brush, texture, 32, 32, RED);
    assert_level(brush, texture, 16, 16, RED);
    assert_level(brush, texture, 13, 13, RED);
    assert_level(brush, texture, 10, 10, GREEN);
    assert_level(brush, texture, 8, 8, GREEN);
    assert_level(brush, texture, 4, 4, BLUE);
    assert_level(brush, texture, 16, 2, YELLOW);
    assert_level(brush, texture, 1, 1, CYAN);
}

TEST_BRUSHES(mip_bias_shifts_the_level) {
    xn_texture texture = coloured_levels();
    xn_sampler_state state = XN_SAMPLER_POINT_CLAMP;
    state.mip_bias = 2;
    use_sampler(state);
    assert_level(brush, texture, 16, 16, BLUE);
    assert_level(brush, texture, 32, 32, GREEN);
    state.mip_bias = -1;
    use_sampler(state);
    assert_level(brush, texture, 4, 4, GREEN);
}

TEST_BRUSHES(max_mip_level_shuts_out_the_larger_levels) {
    xn_texture texture = coloured_levels();
    xn_sampler_state state = XN_SAMPLER_POINT_CLAMP;
    state.max_mip_level = 2;
    use_sampler(state);
    assert_level(brush, texture, 32, 32, BLUE);
    assert_level(brush, texture, 2, 2, YELLOW);
    state.max_mip_level = 9;
    use_sampler(state);
    assert_level(brush, texture, 16, 16, CYAN);
    assert_level(brush, solid_texture(4, 4, WHITE), 4, 4, WHITE);
}

/* Whether a pixel mixes the red and the green that it was sampled from. */
static void assert_mixed(int x, bool mixed) {
    picture drawn = screen();
    if (!drawn.pixels) return;
    xn_color pixel = *pixel_at(drawn, x, 0);
    assert_in_range(pixel.r + pixel.g, 254, 256);
    assert_int_equal(pixel.r > 32 && pixel.g > 32, mixed);
}

TEST_BRUSHES(every_filter_is_linear_where_its_name_says) {
    const struct {
        xn_filter filter;
        bool min, mag, mip;
    } cases[] = {{XN_FILTER_LINEAR, 1, 1, 1},
                 {XN_FILTER_POINT, 0, 0, 0},
                 {XN_FILTER_LINEAR_MIP_POINT, 1, 1, 0},
                 {XN_FILTER_POINT_MIP_LINEAR, 0, 0, 1},
                 {XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR, 1, 0, 1},
                 {XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT, 1, 0, 0},
                 {XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR, 0, 1, 1},
                 {XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT, 0, 1, 0}};
    xn_texture stripes = art_texture("RGRGRGRGRG"), levels = coloured_levels();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("filter %u", cases[i].filter);
        use_sampler(sampler_of(cases[i].filter, XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP));
        paint_texture(brush, RECT(0, 0, 4, 1), stripes, NULL);
        assert_mixed(0, cases[i].min);
        paint_texture(brush, RECT(0, 0, 20, 2), stripes, NULL);
        assert_mixed(1, cases[i].mag);
        paint_texture(brush, RECT(0, 0, 12, 12), levels, NULL);
        assert_mixed(5, cases[i].mip);
    }
}

/* A renderer may gather the sprites that mix two levels. Every third one here takes just one. */
static picture draw_shrunk_sprites(xn_sprite_batch *batch, xn_texture texture, bool one_by_one) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, NULL);
    for (int i = 0; i < 60; i++) {
        int side = i % 3 ? 5 + i % 11 : 8;
        xn_draw_rect(batch, texture, RECT(i * 7 % 36 - 4, i * 11 % 36 - 4, side, side),
                     RGBA(200, 200, 200, 200), NULL);
        if (!one_by_one) continue;
        xn_sprite_batch_end(batch);
        xn_device_finish(test_device());
        xn_sprite_batch_begin(batch, NULL);
    }
    xn_sprite_batch_end(batch);
    return screen();
}

TEST(sprites_between_mip_levels_keep_their_order_and_places) {
    xn_texture texture = coloured_levels();
    picture one_by_one = draw_shrunk_sprites(batch, texture, true);
    assert_picture(draw_shrunk_sprites(batch, texture, false), one_by_one, 0);
}

TEST_BRUSHES(anisotropic_filtering_keeps_detail_along_the_unsquashed_axis_or_is_refused) {
    xn_sampler_state state = XN_SAMPLER_ANISOTROPIC_CLAMP;
    state.max_anisotropy = 16;
    if (!xn_device_supports(device, XN_CAP_ANISOTROPIC_FILTERING)) {
        assert_fails(xn_set_sampler_state(device, 0, &state), XN_NOT_SUPPORTED, "anisotropic");
        return;
    }
    xn_sampler_state excessive = state;
    excessive.max_anisotropy = 17;
    assert_fails(xn_set_sampler_state(device, 0, &excessive), XN_INVALID_ARGUMENT, "max_anisotropy");
    picture stripes = solid_picture(32, 64, BLACK);
    for (int x = 0; x < 32; x += 8) fill_picture(stripes, RECT(x, 0, 4, 64), WHITE);
    xn_texture texture = texture_with_mips(stripes);
    use_sampler(XN_SAMPLER_LINEAR_CLAMP);
    paint_texture(brush, RECT(0, 0, 32, 8), texture, NULL);
    use_sampler(state);
    paint_texture(brush, RECT(0, 8, 32, 8), texture, NULL);
    picture drawn = screen();
    assert_area_near(drawn, RECT(8, 2, 8, 4), RGBA(128, 128, 128, 255), 1);
    /* Graphics APIs leave the filter's shape open, so only the contrast is held. */
    assert_area_near(drawn, RECT(9, 10, 2, 4), WHITE, 64);
    assert_area_near(drawn, RECT(13, 10, 2, 4), BLACK, 64);
}
