#include "canvas.h"

#include <stdlib.h>

static size_t target_size(const scene *scene) {
    return xn_format_size(XN_FORMAT_COLOR, scene->width, scene->height);
}

static void draw_sprites(const canvas *canvas, const scene_step *step, xn_texture texture) {
    xn_matrix transform =
        xn_matrix_multiply(step->transform, xn_matrix_translation(canvas->shift.x, canvas->shift.y, 0));
    xn_depth_stencil_state depth_stencil = step->depth_stencil;
    if (canvas->avoids_kernels) {
        depth_stencil.stencil_enable = true;
        depth_stencil.stencil.pass = XN_STENCIL_INCREMENT;
    }
    xn_sprite_batch_begin(
        canvas->batch, &(xn_batch_desc){.sort = step->sort,
                                        .blend = &step->blend,
                                        .sampler = &step->sampler,
                                        .depth_stencil = &depth_stencil,
                                        .rasterizer = &step->rasterizer,
                                        .effect = step->uses_effect ? canvas->sprite_effect : (xn_effect){0},
                                        .transform = &transform,
                                        .clamp_to_source = step->clamp_to_source});
    for (const scene_sprite *sprite = step->sprites; sprite < step->sprites + step->count; sprite++)
        xn_draw_ex(canvas->batch, texture, sprite->position, sprite->scale, sprite->tint,
                   &(xn_sprite_options){&sprite->source, sprite->origin, sprite->rotation, sprite->depth,
                                        sprite->flip});
    xn_sprite_batch_end(canvas->batch);
}

static void apply_basic_effect(const canvas *canvas, const scene_step *step, xn_texture texture) {
    xn_stock_properties properties;
    xn_stock_effect_get(canvas->device, canvas->basic, &properties);
    properties.projection = xn_matrix_translation(2 * canvas->shift.x / (float)step->viewport.width,
                                                  -2 * canvas->shift.y / (float)step->viewport.height, 0);
    properties.texture = texture;
    properties.texture_enabled = properties.vertex_color_enabled = true;
    xn_enable_default_lighting(&properties);
    properties.lighting_enabled = properties.fog_enabled = step->lit;
    properties.fog_end = 4;
    properties.prefer_per_pixel_lighting = step->count % 2;
    xn_stock_effect_set(canvas->device, canvas->basic, &properties);
    xn_effect_apply(canvas->device, canvas->basic, 0);
}

static void draw_primitives(const canvas *canvas, const scene_step *step, xn_texture texture) {
    static const xn_vertex_format format = {
        .elements = {{.usage = XN_USAGE_POSITION, .components = 4},
                     {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8},
                     {.usage = XN_USAGE_TEXCOORD, .components = 2}}};
    /* The positions serve as normals too. */
    static const xn_vertex_format normals = {{{.usage = XN_USAGE_NORMAL, .components = 3}},
                                             sizeof(scene_vertex)};
    xn_device *device = canvas->device;
    xn_set_blend_state(device, &step->blend);
    xn_set_depth_stencil_state(device, &step->depth_stencil);
    xn_set_rasterizer_state(device, &step->rasterizer);
    xn_set_sampler_state(device, 0, &step->sampler);
    apply_basic_effect(canvas, step, texture);
    xn_draw_primitives(
        device, &(xn_draw_desc){
                    step->primitive, step->count,
                    .streams = {{.vertices = step->vertices, .format = &format, .count = 3 * step->count},
                                {.vertices = step->vertices, .format = &normals, .count = 3 * step->count}}});
}

static void open_extras(canvas *canvas) {
    enum { SIDE = 4 };
    xn_device *device = canvas->device;
    const scene *scene = canvas->scene;
    const scene_texture *from = scene->textures;
    size_t face_size = xn_format_size(from->format, SIDE, SIDE);
    canvas->volume =
        xn_texture_create(device, &(xn_texture_desc){SIDE, SIDE, from->format, XN_TEXTURE_VOLUME, true,
                                                     from->texels, face_size * SIDE, .depth = SIDE});
    canvas->cube = xn_texture_create(
        device, &(xn_texture_desc){SIDE, SIDE, from->format, XN_TEXTURE_CUBE, .mipmaps = true});
    for (size_t face = 0; face < 6; face++)
        xn_texture_set_data(device, canvas->cube, &(xn_region){.face = (xn_cube_face)face},
                            from->texels + face, face_size);
    xn_texture_generate_mips(device, canvas->volume);
    xn_texture_generate_mips(device, canvas->cube);
    canvas->second_output = xn_target_create(
        device, &(xn_target_desc){scene->width, scene->height, from[1].format, .samples = scene->samples});
    canvas->shadow_map = xn_target_create(device, &(xn_target_desc){scene->width, scene->height,
                                                                    .depth_format = XN_DEPTH_FORMAT_24,
                                                                    .sampled_depth = true});
    xn_set_target(device, canvas->shadow_map);
    for (const scene_step *step = scene->steps; step < scene->steps + SCENE_STEPS; step++)
        if (!step->is_sprites) draw_primitives(canvas, step, canvas->textures[0]);
    xn_set_target(device, XN_BACK_BUFFER);
    xn_effect_set_texture(device, canvas->sprite_effect, "volume", canvas->volume);
    xn_effect_set_texture(device, canvas->sprite_effect, "cube", canvas->cube);
    xn_effect_set_texture(device, canvas->sprite_effect, "shadows",
                          xn_target_get_depth(device, canvas->shadow_map));
}

void open_canvas(canvas *canvas) {
    xn_device *device = canvas->device;
    canvas->batch = xn_sprite_batch_create(device);
    bool has_depth = xn_device_supports(device, XN_CAP_DEPTH_STENCIL_BUFFER);
    if (xn_device_supports(device, XN_CAP_THREE_D))
        canvas->basic = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    for (int i = 0; i < SCENE_TEXTURES; i++) {
        const scene_texture *from = &canvas->scene->textures[i];
        canvas->textures[i] = xn_texture_create(
            device, &(xn_texture_desc){.width = from->width,
                                       .height = from->height,
                                       .format = from->format,
                                       .mipmaps = from->mipmaps,
                                       .pixels = from->texels,
                                       .size = xn_format_size(from->format, from->width, from->height)});
        if (from->mipmaps) xn_texture_generate_mips(device, canvas->textures[i]);
    }
    for (int i = 0; i < SCENE_TARGETS; i++) {
        canvas->targets[i] = xn_target_create(
            device,
            &(xn_target_desc){.width = canvas->scene->width,
                              .height = canvas->scene->height,
                              .format = canvas->scene->formats[i],
                              .depth_format = has_depth ? XN_DEPTH_FORMAT_24_STENCIL_8 : XN_DEPTH_FORMAT_NONE,
                              .samples = canvas->scene->samples,
                              .usage = XN_PRESERVE_CONTENTS});
        xn_set_target(device, canvas->targets[i]);
        xn_clear(device, canvas->scene->steps[i].clear_color);
    }
    if (canvas->scene->uses_all_samplers) open_extras(canvas);
}

void close_canvas(const canvas *canvas) {
    xn_device *device = canvas->device;
    xn_set_target(device, XN_BACK_BUFFER);
    for (int i = 0; i < SCENE_TARGETS; i++) xn_texture_destroy(device, canvas->targets[i]);
    for (int i = 0; i < SCENE_TEXTURES; i++) xn_texture_destroy(device, canvas->textures[i]);
    const xn_texture extras[] = {canvas->volume, canvas->cube, canvas->shadow_map, canvas->second_output};
    for (size_t i = 0; i < sizeof extras / sizeof *extras; i++) xn_texture_destroy(device, extras[i]);
    xn_effect_destroy(device, canvas->basic);
    xn_sprite_batch_destroy(canvas->batch);
}

void draw_step(const canvas *canvas, const scene_step *step) {
    xn_device *device = canvas->device;
    bool has_two = canvas->scene->uses_all_samplers && step->uses_effect;
    xn_set_targets(
        device,
        (xn_target_binding[]){{.target = canvas->targets[step->target]}, {.target = canvas->second_output}},
        1 + has_two);
    for (int slot = 1; has_two && slot <= 3; slot++) xn_set_sampler_state(device, slot, &step->sampler);
    xn_clear_ex(device, step->clear_planes, step->clear_color, 0.9f, 1);
    xn_set_viewport(device, step->viewport);
    xn_set_scissor(device, step->scissor);
    xn_texture texture =
        step->texture == SCENE_TEXTURES ? canvas->targets[!step->target] : canvas->textures[step->texture];
    if (step->is_sprites)
        draw_sprites(canvas, step, texture);
    else
        draw_primitives(canvas, step, texture);
}

void read_canvas(const canvas *canvas, int target, xn_color *pixels) {
    xn_set_target(canvas->device, XN_BACK_BUFFER);
    xn_texture_get_data(canvas->device, canvas->targets[target], NULL, pixels, target_size(canvas->scene));
}

void write_canvas(const canvas *canvas, int target, const xn_color *pixels) {
    xn_set_target(canvas->device, XN_BACK_BUFFER);
    xn_texture_set_data(canvas->device, canvas->targets[target], NULL, pixels, target_size(canvas->scene));
}

/* FNV-1a */
static uint64_t hash_target(xn_device *device, xn_texture target, uint64_t hash) {
    xn_texture_info info = xn_texture_get_info(device, target);
    size_t size = xn_format_size(info.format, info.width, info.height);
    uint8_t *bytes = calloc(1, size + 1);
    if (!bytes) abort();
    xn_texture_get_data(device, target, NULL, bytes, size);
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001B3u;
    free(bytes);
    return hash;
}

uint64_t hash_scene(canvas canvas, bool stepwise) {
    xn_effect_set_technique(canvas.device, canvas.sprite_effect,
                            canvas.scene->uses_all_samplers ? "AllSamplers" : "Default");
    open_canvas(&canvas);
    for (int i = 0; i < SCENE_STEPS; i++) {
        draw_step(&canvas, &canvas.scene->steps[i]);
        if (stepwise) xn_device_finish(canvas.device);
    }
    xn_set_target(canvas.device, XN_BACK_BUFFER);
    uint64_t hash = 0xCBF29CE484222325u;
    for (int i = 0; i < SCENE_TARGETS; i++) hash = hash_target(canvas.device, canvas.targets[i], hash);
    if (canvas.second_output.id) hash = hash_target(canvas.device, canvas.second_output, hash);
    close_canvas(&canvas);
    return hash;
}
