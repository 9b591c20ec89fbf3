#include "target_support.h"

#include <stdio.h>

#include "effect_support.h"

void require_format(xn_format format, unsigned uses) {
    if (!xn_device_supports_format(test_device(), format, uses))
        skip_because("lacks %s for the uses 0x%x", xn_format_name(format), uses);
}

xn_texture target_of(xn_target_desc desc) {
    require_targets();
    require_format(desc.format, XN_USE_TARGET | (desc.kind == XN_TEXTURE_CUBE ? XN_USE_CUBE : 0) |
                                    (desc.samples > 1 ? XN_USE_MULTISAMPLE : 0));
    if (desc.depth_format) require_capability(XN_CAP_DEPTH_STENCIL_BUFFER);
    if (!desc.width) desc.width = desc.height = 8;
    return xn_target_create(test_device(), &desc);
}

xn_result bind_face(xn_texture target, int face) {
    return xn_set_targets(test_device(), &(xn_target_binding){target, (xn_cube_face)face}, 1);
}

picture leave_and_read(xn_texture target) {
    xn_set_target(test_device(), XN_BACK_BUFFER);
    return picture_of(target);
}

picture leave_and_read_face(xn_texture target, int face, int level) {
    xn_set_target(test_device(), XN_BACK_BUFFER);
    if (!has_readback()) return picture_of_level(target, level);
    int side = xn_texture_get_info(test_device(), target).width >> level;
    picture read = solid_picture(side, side, CLEAR);
    assert_ok(xn_texture_get_data(test_device(), target,
                                  &(xn_region){.level = level, .face = (xn_cube_face)face}, read.pixels,
                                  xn_format_size(XN_FORMAT_COLOR, side, side)));
    return read;
}

picture sampled(xn_sprite_batch *batch, xn_texture texture, int level) {
    xn_texture_info info = xn_texture_get_info(test_device(), texture);
    xn_set_target(test_device(), XN_BACK_BUFFER);
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch,
                          &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE, .sampler = &XN_SAMPLER_POINT_CLAMP});
    xn_draw_rect(batch, texture, RECT(0, 0, info.width >> level, info.height >> level), WHITE, NULL);
    xn_sprite_batch_end(batch);
    return screen();
}

xn_result shade(xn_sprite_batch *batch, const char *declarations, const char *body) {
    char source[2048];
    snprintf(source, sizeof source, SPRITE_GLSL "%s\nvoid main() { %s }\n", declarations, body);
    xn_states states = current_states();
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = glsl_effect(source), .blend = &XN_BLEND_OPAQUE});
    xn_draw_rect(batch, solid_texture(1, 1, WHITE), RECT(0, 0, states.viewport.width, states.viewport.height),
                 WHITE, NULL);
    return xn_sprite_batch_end(batch);
}

picture sampled_faces(xn_sprite_batch *batch, xn_texture cube) {
    xn_set_target(test_device(), XN_BACK_BUFFER);
    xn_set_texture(test_device(), 1, cube);
    xn_set_sampler_state(test_device(), 1, &XN_SAMPLER_POINT_CLAMP);
    shade(batch, "layout(binding = 1) uniform samplerCube cube;",
          "int face = int(gl_FragCoord.x) % 6;"
          "vec3 axis = vec3(equal(ivec3(face / 2), ivec3(0, 1, 2))) * (face % 2 == 0 ? 1.0 : -1.0);"
          "color = textureLod(cube, axis, floor(gl_FragCoord.y));");
    return screen();
}

void paint_slant(xn_sprite_batch *batch) {
    xn_states states = current_states();
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.blend = &states.blend,
                                                  .depth_stencil = &states.depth_stencil,
                                                  .rasterizer = &states.rasterizer});
    xn_draw_ex(batch, solid_texture(1, 1, WHITE), VEC2(4, 4), VEC2(40, 20), WHITE,
               &(xn_sprite_options){.origin = {0.5f, 0}, .rotation = 0.3f, .depth = 0.5f});
    xn_sprite_batch_end(batch);
}

int count_greys(picture picture) {
    return picture.width * picture.height - count_pixels(picture, WHITE) - count_pixels(picture, BLACK);
}

void assert_round_trip(xn_texture texture, xn_region region, size_t size) {
    const void *written = noise_picture((int)size / 4 + 1, 1, (uint32_t)size).pixels;
    assert_ok(xn_texture_set_data(test_device(), texture, &region, written, size));
    if (!has_readback()) return;
    void *read = scratch(size);
    assert_ok(xn_texture_get_data(test_device(), texture, &region, read, size));
    assert_memory_equal(read, written, size);
}
