/* The kinds of shader that people write give the same picture here as on the software renderer. */
#include "effect_support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 64, TOLERANCE = 2, MOST_OFF = SIZE * SIZE / 200, LEAST_CHANGED = SIZE * SIZE / 10 };

static const char *const shaders[] = {"bloom.frag",
                                      "clouds.frag",
                                      "color_fringes.hlsl",
                                      "dissolve.frag",
                                      "distance_field_text.frag",
                                      "gaussian_blur.frag",
                                      "hue_shift.frag",
                                      "julia_set.frag",
                                      "light_shafts.frag",
                                      "median.frag",
                                      "normal_mapped_lights.frag",
                                      "old_monitor.frag",
                                      "ordered_dither.frag",
                                      "outline.frag",
                                      "palette_swap.frag",
                                      "perspective_floor.frag",
                                      "pixelate_es.frag",
                                      "ray_marcher.frag",
                                      "relief.frag",
                                      "ripples.frag",
                                      "sepia_vignette.hlsl",
                                      "sobel.frag",
                                      "swirl.frag",
                                      "tone_map.hlsl",
                                      "voronoi.frag"};

static uint8_t wave(float phase) { return (uint8_t)(128 + 120 * sinf(phase)); }

static picture wavy_picture(float scale) {
    picture result = solid_picture(SIZE, SIZE, BLACK);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            float u = (float)x * scale, v = (float)y * scale;
            *pixel_at(result, x, y) =
                RGBA(wave(u), wave(v * 1.3f), wave(u * 0.7f + v), wave(u * 0.4f - v * 0.6f));
        }
    return result;
}

static picture draw_on(xn_device *device, xn_effect effect, picture source) {
    if (xn_effect_has_parameter(device, effect, "second"))
        xn_effect_set_texture(device, effect, "second", texture_on(device, wavy_picture(0.23f)));
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_clear(device, BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect, .blend = &XN_BLEND_OPAQUE});
    xn_draw(batch, texture_on(device, source), VEC2(0, 0), WHITE);
    xn_sprite_batch_end(batch);
    return read_picture(HERE, device, XN_BACK_BUFFER, 0);
}

static int count_off(picture a, picture b) {
    int off = 0;
    for (int i = 0; i < SIZE * SIZE; i++) off += color_distance(a.pixels[i], b.pixels[i]) > TOLERANCE;
    return off;
}

TEST_WITH(varied_shaders_match_the_software_renderer, .width = SIZE, .height = SIZE) {
    require_effects();
    require_readback();
    bool is_software = !strcmp(test_renderer()->name, "software");
    xn_device *software =
        is_software ? NULL
                    : another_device((xn_device_desc){.width = SIZE, .height = SIZE, .renderer = "software"});
    picture source = wavy_picture(0.35f);
    for (int i = 0; i < COUNT_OF(shaders); i++) {
        in_case("%s", shaders[i]);
        char path[1024];
        snprintf(path, sizeof path, "%s/%s", SHADER_FOLDER, shaders[i]);
        const xn_effect_desc desc = {.path = path};
        xn_effect effect = make_effect(device, &desc);
        if (!effect.id && is_restricted(XN_CAP_CUSTOM_EFFECTS, "32-bit integers")) {
            assert_logged(XN_NOT_SUPPORTED, "shader model 3 has no");
            continue;
        }
        picture drawn = draw_on(device, effect, source);
        int off = software ? count_off(drawn, draw_on(software, make_effect(software, &desc), source)) : 0;
        if (off > MOST_OFF) fail_at(HERE, "%d pixels are off, and %d may be", off, MOST_OFF);
        if (count_off(drawn, source) < LEAST_CHANGED ||
            count_off(drawn, solid_picture(SIZE, SIZE, drawn.pixels[0])) < LEAST_CHANGED)
            fail_at(HERE, "the picture is flat, or the same as without the shader");
    }
}
