/* The front end puts off, reorders and merges work. None of that may show: random calls, wrong ones
 * included, must give the results and pictures of a device that finishes after every call. */
#include "errands.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEXTURES = 5, BATCHES = 2, STEPS = 400, MOST_SIDE = 24, VERTICES = 12 };

/* A world that also keeps resources from call to call. */
typedef struct stage {
    world world;
    xn_sprite_batch *batches[BATCHES];
    xn_texture textures[TEXTURES];
    xn_vertex_buffer buffer;
    xn_effect effect;
} stage;

static stage *stage_of(world *w) { return (stage *)w; }

static xn_color any_color(world *w) {
    xn_color color;
    for (size_t i = 0; i < sizeof color; i++) ((uint8_t *)&color)[i] = (uint8_t)below(w, 256);
    return color;
}

static xn_rect any_rect(world *w, int side) {
    int parts[4];
    for (int i = 0; i < 4; i++) parts[i] = below(w, side / 2 + 1) + i / 2 - one_in(w, 40) * side;
    return (xn_rect){parts[0], parts[1], parts[2], parts[3]};
}

static xn_texture any_texture(world *w) { return stage_of(w)->textures[below(w, TEXTURES)]; }
static xn_texture any_or_screen(world *w) { return one_in(w, 3) ? XN_BACK_BUFFER : any_texture(w); }
static xn_sprite_batch *any_batch(world *w) { return stage_of(w)->batches[below(w, BATCHES)]; }

static xn_result replace_texture(world *w) {
    xn_texture *slot = &stage_of(w)->textures[below(w, TEXTURES)];
    xn_result result = xn_texture_destroy(w->device, *slot);
    if (result == XN_INVALID_OPERATION || one_in(w, 8)) return result;
    int width = 8 + below(w, MOST_SIDE - 7), height = 8 + below(w, MOST_SIDE - 7), choice = below(w, 48);
    xn_target_desc target = {.width = width,
                             .height = height,
                             .mipmaps = choice & 1,
                             .usage = choice & 2 ? XN_PRESERVE_CONTENTS : XN_DISCARD_CONTENTS,
                             .depth_format = choice & 4 ? XN_DEPTH_FORMAT_24_STENCIL_8 : XN_DEPTH_FORMAT_NONE,
                             .samples = choice & 8 ? 4 : 0};
    *slot = choice < 32
                ? xn_target_create(w->device, &target)
                : xn_texture_create(
                      w->device, &(xn_texture_desc){.width = width, .height = height, .mipmaps = choice & 1});
    return result;
}

static xn_result transfer(world *w, bool reads) {
    xn_color texels[MOST_SIDE * MOST_SIDE];
    xn_rect rect = any_rect(w, 8);
    xn_region region = {.level = one_in(w, 5), .rect = &rect};
    size_t size = xn_format_size(XN_FORMAT_COLOR, rect.width, rect.height);
    for (size_t i = 0; i < size / sizeof *texels; i++) texels[i] = any_color(w);
    if (!reads) return xn_texture_set_data(w->device, any_texture(w), &region, texels, size);
    xn_result result = xn_texture_get_data(w->device, any_or_screen(w), &region, texels, size);
    for (size_t i = 0; i < size; i++) see(w, ((uint8_t *)texels)[i]);
    return result;
}

static xn_result begin_batch(world *w) {
    const xn_blend_state *blends[] = {NULL, &XN_BLEND_OPAQUE, &XN_BLEND_NON_PREMULTIPLIED};
    xn_batch_desc desc = {.sort = (xn_sort_mode)(below(w, 8) % 6)};
    desc.blend = blends[below(w, COUNT_OF(blends))];
    desc.sampler = one_in(w, 2) ? &XN_SAMPLER_POINT_WRAP : NULL;
    desc.depth_stencil = one_in(w, 4) ? &XN_DEPTH_DEFAULT : NULL;
    return xn_sprite_batch_begin(any_batch(w), &desc);
}

/* Now and then there are enough to fill several blocks of the stream. */
static xn_result draw_sprites(world *w) {
    xn_sprite_batch *batch = any_batch(w);
    xn_texture texture = any_texture(w);
    xn_result result = XN_OK;
    bool many = one_in(w, 150);
    for (int count = many ? 17000 : 1 + below(w, 3); count && result == XN_OK; count--) {
        xn_rect place = any_rect(w, SIDE), source = any_rect(w, MOST_SIDE);
        if (many) place.width = place.height = 1;
        xn_sprite_options options = {.source = &source, .depth = (float)below(w, 4) / 4};
        options.rotation = !many && one_in(w, 60) ? NAN : (float)one_in(w, 3);
        result = xn_draw_rect(batch, texture, place, any_color(w), &options);
    }
    return result;
}

static xn_result write_vertices(world *w) {
    xn_vertex_position_color vertices[3];
    for (int i = 0; i < 3; i++) {
        float position[3];
        for (int axis = 0; axis < 3; axis++) position[axis] = (float)below(w, 64) / 32 - 1;
        vertices[i] =
            (xn_vertex_position_color){{position[0], position[1], position[2] / 2 + 0.5f}, any_color(w)};
    }
    return xn_vertex_buffer_set_data(w->device, stage_of(w)->buffer, below(w, VERTICES), 3, vertices);
}

static xn_result draw_triangles(world *w) {
    if (!one_in(w, 4)) see(w, xn_effect_apply(w->device, stage_of(w)->effect, 0));
    return xn_draw_primitives(w->device, &(xn_draw_desc){.count = 2,
                                                         .start = below(w, VERTICES - 4),
                                                         .streams = {{.buffer = stage_of(w)->buffer}}});
}

static xn_result clear(world *w) {
    unsigned planes = (unsigned)below(w, XN_CLEAR_ALL + 2);
    return xn_clear_ex(w->device, planes, any_color(w), 0.75f, 0);
}

static xn_result set_viewport(world *w) {
    xn_rect area = any_rect(w, MOST_SIDE);
    return xn_set_viewport(w->device, (xn_viewport){area.x, area.y, area.width, area.height, 0, 1});
}

static xn_result run_any_errand(world *w) {
    const errand *errand = errand_at(below(w, errand_count()));
    if (errand->cost == 1 || one_in(w, starts_quickly() ? 2 : 6)) errand->run(w);
    return XN_OK;
}

static xn_result any_call(world *w) {
    switch (below(w, 27)) {
    case 24:
    case 25:
    case 26: return run_any_errand(w);
    case 0: return replace_texture(w);
    case 1:
    case 2: return transfer(w, false);
    case 3: return one_in(w, 3) ? transfer(w, true) : xn_texture_generate_mips(w->device, any_texture(w));
    case 4:
    case 5: return xn_set_target(w->device, any_or_screen(w));
    case 6: return clear(w);
    case 7: return one_in(w, 3) ? xn_present(w->device) : set_viewport(w);
    case 8:
    case 9:
    case 10: return begin_batch(w);
    case 11:
    case 12: return xn_sprite_batch_end(any_batch(w));
    case 13:
    case 14: return write_vertices(w);
    case 15:
    case 16: return draw_triangles(w);
    default: return draw_sprites(w);
    }
}

static void start(world *w, uint32_t seed) {
    const xn_hooks *hooks = test_hooks();
    xn_device *device = xn_device_create(
        &(xn_device_desc){.width = SIDE,
                          .height = SIDE,
                          .custom_renderer = test_renderer(),
                          .depth_format = XN_DEPTH_FORMAT_24,
                          .hooks = {ignore_message, hooks->allocate, hooks->release, hooks->user}});
    assert_non_null(device);
    w->device = device;
    w->batch = xn_sprite_batch_create(device);
    w->random = seed * 2654435761u;
    stage_of(w)->effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    for (int i = 0; i < BATCHES; i++) stage_of(w)->batches[i] = xn_sprite_batch_create(device);
    for (int i = 0; i < 3 * TEXTURES; i++) replace_texture(w);
    stage_of(w)->buffer = xn_vertex_buffer_create(
        device,
        &(xn_vertex_buffer_desc){.format = &XN_POSITION_COLOR, .count = VERTICES, .dynamic = seed % 2});
    xn_stock_properties properties = {0};
    xn_stock_effect_get(device, stage_of(w)->effect, &properties);
    properties.vertex_color_enabled = true;
    xn_stock_effect_set(device, stage_of(w)->effect, &properties);
}

static void see_everything(world *w) {
    xn_set_target(w->device, XN_BACK_BUFFER);
    for (int i = 0; i <= TEXTURES; i++) {
        uint32_t texels[SIDE * SIDE] = {0};
        xn_texture texture = i < TEXTURES ? stage_of(w)->textures[i] : XN_BACK_BUFFER;
        xn_texture_info info = xn_texture_get_info(w->device, texture);
        xn_rect part = {0, 0, info.width < SIDE ? info.width : SIDE, info.height < SIDE ? info.height : SIDE};
        see(w, xn_texture_get_data(w->device, texture, &(xn_region){.rect = &part}, texels,
                                   xn_format_size(XN_FORMAT_COLOR, part.width, part.height)));
        for (int texel = 0; texel < COUNT_OF(texels); texel++) see(w, texels[texel]);
    }
}

static uint64_t play(const supplies *supplies, uint32_t seed, bool finishes_each_call) {
    stage stage = {
        .world = {.supplies = supplies, .is_careless = true, .finishes_each_call = finishes_each_call}};
    world *w = &stage.world;
    start(w, seed);
    for (int step = 0; step < STEPS; step++) after_call(w, any_call(w));
    w->has_broken |= xn_device_finish(w->device) != XN_OK;
    see_everything(w);
    xn_device_destroy(w->device);
    assert_false(w->has_broken);
    return w->seen;
}

TEST(random_calls_give_what_they_would_if_each_were_finished_at_once) {
    const supplies *supplies = make_supplies();
    const char *rounds = getenv("XN_TEST_ROUNDS");
    unsigned long count = rounds ? strtoul(rounds, NULL, 10) : starts_quickly() ? 12 : 2;
    for (uint32_t seed = 1; seed <= count; seed++) {
        in_case("seed %u", seed);
        assert_true(play(supplies, seed, false) == play(supplies, seed, true));
    }
}

/* Otherwise an errand that goes wrong by itself would test little. After a refusal, its later calls fail too.
 */
TEST(each_errand_with_right_arguments_succeeds_or_is_refused) {
    world w = {device, batch, make_supplies(), .random = 1};
    for (int i = 0; i < errand_count(); i++) {
        in_case("%s", errand_at(i)->name);
        errand_at(i)->run(&w);
        watch *watch = test_watch();
        if (watch->errors && watch->result == XN_NOT_SUPPORTED) {
            printf("%s: %s\n", errand_at(i)->name, watch->message);
            watch->errors = 0;
        }
        assert_ok(xn_device_finish(device));
    }
}
