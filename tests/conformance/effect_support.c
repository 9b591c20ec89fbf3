#include "effect_support.h"

void require_effects(void) { require_capability(XN_CAP_CUSTOM_EFFECTS); }

xn_effect glsl_effect(const char *source) {
    require_effects();
    return make_effect(test_device(), &(xn_effect_desc){.source = source});
}

xn_effect hlsl_effect(const char *source, const char *vertex_entry) {
    require_effects();
    xn_effect_desc desc = {.source = source, .vertex_entry = vertex_entry, .language = XN_LANGUAGE_HLSL};
    return make_effect(test_device(), &desc);
}

picture shade_sprite(xn_sprite_batch *batch, xn_effect effect, xn_texture texture) {
    xn_device_info info = xn_device_get_info(test_device());
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect, .blend = &XN_BLEND_OPAQUE});
    xn_draw_rect(batch, texture, RECT(0, 0, info.width, info.height), WHITE, NULL);
    xn_sprite_batch_end(batch);
    return screen();
}

picture shade_white(xn_sprite_batch *batch, xn_effect effect) {
    return shade_sprite(batch, effect, solid_texture(1, 1, WHITE));
}

picture shade_square(xn_effect effect, rich_vertex model) {
    static const xn_vertex_format format = {
        .elements = {{.usage = XN_USAGE_POSITION, .components = 3},
                     {.usage = XN_USAGE_NORMAL, .components = 3},
                     {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8},
                     {.usage = XN_USAGE_TEXCOORD, .components = 2},
                     {.usage = XN_USAGE_TEXCOORD, .components = 2, .index = 1},
                     {.usage = XN_USAGE_BLEND_INDICES, .components = 4, .type = XN_UINT8},
                     {.usage = XN_USAGE_BLEND_WEIGHT, .components = 4}}};
    rich_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = model;
        corners[i].uv = VEC2((float)(i & 1), (float)(i >> 1));
        corners[i].position.x = 2 * corners[i].uv.x - 1;
        corners[i].position.y = 1 - 2 * corners[i].uv.y;
    }
    xn_device *device = test_device();
    xn_clear(device, BLACK);
    xn_effect_apply(device, effect, 0);
    xn_draw_primitives(device,
                       &(xn_draw_desc){.primitive = XN_TRIANGLE_STRIP,
                                       .count = 2,
                                       .streams = {{.vertices = corners, .format = &format, .count = 4}}});
    return screen();
}
