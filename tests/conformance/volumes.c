/* Volume textures. */
#include "effect_support.h"
#include "target_support.h"

static xn_texture volume_of(xn_texture_desc desc) {
    require_capability(XN_CAP_TEXTURE_3D);
    desc.kind = XN_TEXTURE_VOLUME;
    if (desc.pixels) desc.size = xn_format_size(desc.format, desc.width, desc.height) * (size_t)desc.depth;
    return xn_texture_create(test_device(), &desc);
}

static xn_texture column_of(const char *art) {
    picture texels = art_picture(art);
    return volume_of(
        (xn_texture_desc){.width = 1, .height = 1, .depth = texels.width, .pixels = texels.pixels});
}

#define VOLUME "layout(binding = 1) uniform sampler3D volume;"

TEST(a_volume_filters_between_its_own_slices) {
    xn_set_texture(device, 1, column_of("RB"));
    column_of("..");
    shade(batch, VOLUME, "color = texture(volume, vec3(0.5, 0.5, 0.25 * ceil(gl_FragCoord.x)));");
    assert_art(screen(), 0, 0, "R");
    assert_pixel_near(screen(), 1, 0, RGBA(128, 0, 128, 255), 1);
    assert_art(screen(), 2, 0, "B");
}

TEST(the_third_address_mode_applies_to_slices) {
    const char *expected[] = {
        [XN_ADDRESS_WRAP] = "GBRGBRG", [XN_ADDRESS_CLAMP] = "RRRGBBB", [XN_ADDRESS_MIRROR] = "GRRGBBG"};
    xn_set_texture(device, 1, column_of("RGB"));
    xn_sampler_state sampler = XN_SAMPLER_POINT_CLAMP;
    for (sampler.address_w = XN_ADDRESS_WRAP; sampler.address_w <= XN_ADDRESS_MIRROR; sampler.address_w++) {
        xn_set_sampler_state(device, 1, &sampler);
        shade(batch, VOLUME, "color = texture(volume, vec3(0.5, 0.5, (gl_FragCoord.x - 2.0) / 3.0));");
        assert_art(screen(), 0, 0, expected[sampler.address_w]);
    }
}

TEST(a_volume_goes_to_an_effect_parameter_with_each_texel_in_its_place) {
    picture texels = noise_picture(3, 10, 4);
    xn_texture volume =
        volume_of((xn_texture_desc){.width = 3, .height = 2, .depth = 5, .pixels = texels.pixels});
    xn_effect effect =
        glsl_effect(SPRITE_GLSL VOLUME "void main() { ivec2 p = min(ivec2(gl_FragCoord.xy), ivec2(2, 9));"
                                       "color = texelFetch(volume, ivec3(p.x, p.y % 2, p.y / 2), 0); }");
    xn_effect_set_texture(device, effect, "volume", volume);
    assert_part(shade_white(batch, effect), 0, 0, texels, 0);
}

TEST(a_volume_round_trips_by_level_and_box) {
    require_readback();
    xn_texture volume = volume_of((xn_texture_desc){.width = 8, .height = 6, .depth = 20, .mipmaps = true});
    xn_texture_info info = xn_texture_get_info(device, volume);
    assert_true(info.levels == 5 && info.depth == 20);
    picture box = noise_picture(2, 4, 1), read = solid_picture(4, 3 * 4, RED),
            expected = solid_picture(4, 3 * 4, CLEAR);
    xn_texture_set_data(device, volume,
                        &(xn_region){.level = 1, .rect = &RECT(1, 1, 2, 2), .z = 7, .depth = 2}, box.pixels,
                        32);
    xn_texture_get_data(device, volume, &(xn_region){.level = 1, .z = 6}, read.pixels, 192);
    for (int i = 0; i < 8; i++) *pixel_at(expected, 1 + i % 2, 4 + i / 2 + i / 4) = box.pixels[i];
    assert_picture(read, expected, 0);
    assert_round_trip(volume, (xn_region){.level = 4}, 4);
}

TEST(generated_mips_of_a_volume_average_eight_texels) {
    xn_texture volume = volume_of((xn_texture_desc){.width = 2,
                                                    .height = 2,
                                                    .depth = 4,
                                                    .mipmaps = true,
                                                    .pixels = art_picture("RRRR/RRGG/BBBB/BBBB").pixels});
    xn_texture_generate_mips(device, volume);
    xn_set_texture(device, 1, volume);
    xn_set_sampler_state(device, 1, &XN_SAMPLER_POINT_CLAMP);
    shade(batch, VOLUME,
          "color = textureLod(volume, vec3(0.5, 0.5, gl_FragCoord.x / 2.0), ceil(gl_FragCoord.y));");
    assert_pixel_near(screen(), 0, 0, RGBA(191, 64, 0, 255), 1);
    assert_pixel(screen(), 1, 0, BLUE);
    assert_pixel_near(screen(), 0, 1, RGBA(96, 32, 128, 255), 1);
}

TEST(an_empty_volume_slot_is_black_and_another_kind_in_it_is_refused) {
    require_capability(XN_CAP_TEXTURE_3D);
    xn_clear(device, RED);
    shade(batch, VOLUME, "color = texture(volume, vec3(0.5));");
    assert_all(screen(), BLACK);
    xn_set_texture(device, 1, solid_texture(1, 1, RED));
    assert_fails(shade(batch, VOLUME, "color = texture(volume, vec3(0.5));"), XN_INVALID_OPERATION, "volume");
}

TEST(a_bad_volume_or_box_is_refused) {
    xn_texture volume = column_of("RGB");
    xn_color texels[4] = {0};
    assert_not_made(volume_of((xn_texture_desc){.width = 1, .height = 1}), XN_INVALID_ARGUMENT, "depth");
    assert_not_made(volume_of((xn_texture_desc){.width = 1, .height = 1, .depth = 1 << 20}), XN_NOT_SUPPORTED,
                    "limit");
    assert_not_made(volume_of((xn_texture_desc){.width = 1024, .height = 1024, .depth = 1024}),
                    XN_NOT_SUPPORTED, "limit");
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = 1, .depth = 2}),
                    XN_INVALID_ARGUMENT, "depth");
    assert_not_made(
        xn_target_create(device, &(xn_target_desc){.width = 1, .height = 1, .kind = XN_TEXTURE_VOLUME}),
        XN_INVALID_ARGUMENT, "kind");
    assert_fails(xn_texture_set_data(device, volume, &(xn_region){.z = 3}, texels, 4), XN_INVALID_ARGUMENT,
                 "slices");
    assert_fails(xn_texture_set_data(device, volume, &(xn_region){.z = 1, .depth = 3}, texels, 12),
                 XN_INVALID_ARGUMENT, "slices");
    assert_fails(xn_texture_set_data(device, volume, NULL, texels, 4), XN_INVALID_ARGUMENT, "1x1x3");
    xn_sprite_batch_begin(batch, NULL);
    assert_fails(xn_draw_at(batch, volume, 0, 0), XN_INVALID_ARGUMENT, "volume");
}
