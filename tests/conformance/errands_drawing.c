/* The errands of effects, sprites, text, geometry and post effects. */
#include <xenna/compute.h>

#include "errands.h"
#include "shapes.h"

static const vertex triangle[] = {
    {{-1, 1, 0.5f}, {255, 0, 0, 255}}, {{0, 1, 0.5f}, {0, 255, 0, 255}}, {{-1, 0, 0.5f}, {0, 0, 255, 255}}};
static const xn_matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static xn_effect apply_basic_effect(world *w) {
    xn_effect effect = xn_stock_effect_create(w->device, XN_BASIC_EFFECT);
    CALL(xn_stock_effect_set_color(w->device, effect, (xn_vec3){1, (float)below(w, 2), 0}, real(w, 1)));
    CALL(xn_effect_apply(w->device, effect, number(w, 0)));
    return effect;
}

static xn_vertex_buffer new_vertices(world *w) {
    return xn_vertex_buffer_create(w->device, &(xn_vertex_buffer_desc){.format = &XN_POSITION_COLOR,
                                                                       .count = fewer(w, 3),
                                                                       .vertices = triangle,
                                                                       .dynamic = below(w, 2)});
}

static xn_index_buffer new_indices(world *w) {
    const uint16_t order[] = {0, 1, (uint16_t)number(w, 2)};
    return xn_index_buffer_create(w->device, &(xn_index_buffer_desc){.count = fewer(w, 3), .indices = order});
}

static void draw_from_buffers(world *w) {
    xn_device *device = w->device;
    xn_effect effect = apply_basic_effect(w);
    xn_vertex_buffer vertices = new_vertices(w);
    xn_index_buffer indices = new_indices(w);
    vertex corner = triangle[1];
    uint16_t index = 1;
    CALL(xn_vertex_buffer_set_data(device, vertices, number(w, 1), 1, &corner));
    CALL(xn_index_buffer_set_data(device, indices, number(w, 1), 1, &index));
    CALL(xn_vertex_buffer_get_data(device, vertices, number(w, 2), fewer(w, 1), &corner));
    CALL(xn_index_buffer_get_data(device, indices, number(w, 2), fewer(w, 1), &index));
    see(w, corner.color.b + index);
    CALL(xn_vertex_buffer_get_info(device, vertices).count + xn_index_buffer_get_info(device, indices).count);
    xn_draw_desc draw = {(xn_primitive)number(w, XN_TRIANGLE_LIST),
                         number(w, 1),
                         number(w, 0),
                         .base_vertex = number(w, 0),
                         .streams = {{.buffer = vertices, .offset = number(w, 0)}},
                         .indices = {.buffer = indices}};
    CALL(xn_draw_primitives(device, &draw));
    CALL(xn_draw_instanced(device, &draw, fewer(w, 2)));
    const xn_draw_arguments arguments = {3, 1, 0, 0};
    xn_storage_buffer storage = xn_storage_buffer_create(device, sizeof arguments, &arguments);
    CALL(xn_draw_indirect(device, &(xn_draw_desc){.streams = {{.buffer = vertices}}}, storage,
                          (size_t)number(w, 0), number(w, 1)));
    CALL(xn_storage_buffer_destroy(device, storage));
    CALL(xn_vertex_buffer_destroy(device, vertices));
    CALL(xn_index_buffer_destroy(device, indices));
    CALL(xn_effect_destroy(device, effect));
}

static void write_and_batch_vertices(world *w) {
    xn_device *device = w->device;
    xn_effect effect = apply_basic_effect(w);
    xn_vertex_buffer buffer = new_vertices(w);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    xn_primitive_batch *batch = xn_primitive_batch_create(device);
    if (writer && batch) {
        CALL(xn_vertex_writer_lock(writer, buffer, number(w, 0), number(w, 3)));
        CALL(xn_push_vertices(writer, triangle, fewer(w, 1)));
        CALL(xn_push_position(writer, triangle[1].position));
        CALL(xn_push_color(writer, CYAN));
        CALL(xn_seal_vertex(writer));
        CALL(xn_push_attribute(writer, (xn_vertex_usage)number(w, XN_USAGE_POSITION), number(w, 0),
                               &triangle[2], 12));
        CALL(xn_push_color(writer, CYAN));
        if (slips(w))
            see(w, xn_push_normal(writer, (xn_vec3){0})),
                see(w, xn_push_screen_position(writer, (xn_vec4){0}));
        if (slips(w))
            see(w, xn_push_texcoord2(writer, 0, VEC2(0, 0))),
                see(w, xn_push_texcoord3(writer, -1, (xn_vec3){0}));
        CALL(xn_seal_vertex(writer));
        CALL(xn_vertex_writer_unlock(writer));
        CALL(xn_draw_primitives(device, &(xn_draw_desc){.count = 1, .streams = {{.buffer = buffer}}}));
        CALL(xn_primitive_batch_begin(batch, &XN_POSITION_COLOR));
        CALL(xn_primitive_batch_add(batch, (xn_primitive)number(w, XN_LINE_STRIP), triangle, fewer(w, 3)));
        CALL(xn_primitive_batch_flush(batch));
        CALL(xn_primitive_batch_add(batch, XN_TRIANGLE_LIST, triangle, 3));
        CALL(xn_primitive_batch_end(batch));
    }
    xn_vertex_writer_destroy(writer);
    xn_primitive_batch_destroy(batch);
    CALL(xn_vertex_buffer_destroy(device, buffer));
    CALL(xn_effect_destroy(device, effect));
}

static void use_stock_effects(world *w) {
    xn_device *device = w->device;
    xn_effect skinned = xn_stock_effect_create(device, (xn_stock_kind)number(w, XN_SKINNED_EFFECT));
    xn_effect basic = apply_basic_effect(w);
    xn_texture texture = new_texture(w);
    xn_matrix bones[2] = {identity, identity};
    xn_stock_properties properties = {0};
    CALL(xn_stock_effect_kind(device, skinned));
    CALL(xn_skinned_effect_set_bones(device, skinned, bones, fewer(w, 2)));
    CALL(xn_skinned_effect_get_bones(device, skinned, bones, fewer(w, 2)));
    CALL(xn_stock_effect_get(device, basic, &properties));
    properties.texture_enabled = true;
    properties.fog_enabled = one_in(w, 2);
    properties.prefer_per_pixel_lighting = one_in(w, 2);
    if (one_in(w, 2)) xn_enable_default_lighting(&properties);
    CALL(xn_stock_effect_set(device, basic, &properties));
    CALL(xn_stock_effect_set_texture(device, basic, texture_or_other(w, texture)));
    CALL(xn_effect_set_transforms(device, basic, &identity, NULL, &identity));
    CALL(xn_effect_apply(device, basic, 0));
    xn_draw_desc solid = xn_solid_create(device, (xn_solid)number(w, below(w, 3)), number(w, 4));
    CALL(xn_draw_primitives(device, &solid));
    CALL(xn_solid_destroy(device, &solid));
    CALL(xn_texture_destroy(device, texture));
    CALL(xn_effect_destroy(device, skinned));
    CALL(xn_effect_destroy(device, basic));
}

static void use_a_model(world *w) {
    xn_device *device = w->device;
    const xn_model_bone bones[] = {{"root", XN_NO_BONE, identity}, {"arm", number(w, 0), identity}};
    const xn_model_part part = {new_vertices(w), new_indices(w), apply_basic_effect(w),
                                .primitive_count = number(w, 1)};
    const xn_model_mesh mesh = {"hand", number(w, 1), .parts = &part, .part_count = fewer(w, 1)};
    const xn_model_key keys[] = {{0, {0, 0, 0, 0}}, {real(w, 1), {1, 0, 0, 0}}};
    const xn_model_track track = {number(w, 1), XN_TRACK_TRANSLATION, keys, fewer(w, 2)};
    const xn_model_clip clip = {"wave", real(w, 1), &track, 1};
    xn_model model = xn_model_create(
        device, &(xn_model_desc){bones, fewer(w, 2), &mesh, 1, .clips = &clip, .clip_count = 1});
    xn_matrix absolute[2];
    int count = 0;
    CALL(xn_model_find_bone(device, model, "arm") + xn_model_find_mesh(device, model, "hand") +
         xn_model_find_clip(device, model, "wave") + xn_model_get_desc(device, model).bone_count);
    CALL(xn_model_get_effects(device, model, &count) != NULL);
    CALL(xn_model_set_bone_transforms(device, model, number(w, 1), fewer(w, 1), &identity));
    CALL(xn_model_play(device, model, number(w, 0), real(w, 0.5f)));
    CALL(xn_model_blend_clips(device, model, &(xn_clip_layer){number(w, 0), 0.25, real(w, 1), true}, 1));
    CALL(xn_model_get_absolute_transforms(device, model, absolute, fewer(w, 2)));
    CALL(xn_model_set_part_effect(device, model, number(w, 0), number(w, 0), part.effect));
    CALL(xn_model_draw(device, model, &identity, &identity, &identity));
    CALL(xn_model_draw_mesh(device, model, number(w, 0)));
    CALL(xn_model_destroy(device, model));
    CALL(xn_vertex_buffer_destroy(device, part.vertices));
    CALL(xn_index_buffer_destroy(device, part.indices));
    CALL(xn_effect_destroy(device, part.effect));
}

static void draw_sprites_and_shapes(world *w) {
    xn_sprite_batch *batch = xn_sprite_batch_create(w->device);
    if (!batch) return;
    xn_texture texture = new_texture(w);
    const xn_vec2 points[] = {{1, 1}, {9, 2}, {real(w, 5), 5}, {2, 9}};
    const xn_shape_options options = {{(float)below(w, 20), 8}, real(w, 0.5f), real(w, 0.5f)};
    CALL(xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = (xn_sort_mode)number(w, below(w, 5))}));
    CALL(xn_draw_at(batch, texture, real(w, 1), 1));
    CALL(xn_draw_ex(batch, texture, points[2], VEC2(real(w, 2), 2), RED,
                    &(xn_sprite_options){.rotation = real(w, 1)}));
    CALL(xn_draw_rect(batch, texture, RECT(number(w, 3), 3, number(w, 5), 5), BLUE, NULL));
    CALL(xn_fill_rect(batch, (xn_rectf){0, 0, real(w, 3), 3}, GREEN, &options));
    CALL(xn_outline_rect(batch, (xn_rectf){0, 0, 6, 6}, real(w, 1), CYAN, &options));
    CALL(xn_fill_circle(batch, points[2], real(w, 2), RED, NULL));
    CALL(xn_outline_circle(batch, points[1], real(w, 3), real(w, 1), RED, &options));
    CALL(xn_draw_line(batch, points[0], points[2], real(w, 1), WHITE, NULL));
    CALL(xn_draw_polyline(batch, points, fewer(w, 4), real(w, 1), YELLOW, &options));
    CALL(xn_outline_polygon(batch, points, fewer(w, 4), 1, BLUE, NULL));
    CALL(xn_fill_polygon(batch, points, fewer(w, 4), MAGENTA, &options));
    CALL(xn_draw_nine_slice(batch, &(xn_nine_slice){texture, NULL, number(w, 1), 1, 1, 1},
                            (xn_rectf){20, 20, 9, 9}, real(w, 1), WHITE, NULL));
    CALL(xn_sprite_batch_end(batch));
    xn_sprite_batch_destroy(batch);
    CALL(xn_texture_destroy(w->device, texture));
}

static void draw_text(world *w) {
    xn_device *device = w->device;
    xn_texture atlas = new_texture(w);
    const xn_glyph glyph = {'a', {0, 0, number(w, 4), 4}, {0, 0, 4, 4}, 0, real(w, 4), 1};
    xn_font font = xn_font_create(
        device, &(xn_font_desc){texture_or_other(w, atlas), &glyph, fewer(w, 1), .line_spacing = 5});
    const xn_text_options options = {.wrap_width = real(w, 20),
                                     .align = (xn_text_align)number(w, XN_ALIGN_CENTER)};
    xn_vec2 size = {0};
    if (slips(w))
        see(w, xn_font_add_fallback(device, font, font)); /* truetype.c has the fonts that take one */
    CALL(xn_font_set_line_spacing(device, font, number(w, 6)));
    CALL(xn_font_set_spacing(device, font, real(w, 1)));
    CALL(xn_font_set_default_character(device, font, (uint32_t)number(w, 'a')));
    CALL(xn_font_get_desc(device, font).glyph_count);
    CALL(xn_font_measure(device, font,
                         "a\xff"
                         "b",
                         XN_ZERO_TERMINATED, &size));
    CALL(xn_font_measure_ex(device, font, "aa bb aa", 8, &options, &size));
    CALL(xn_sprite_batch_begin(w->batch, NULL));
    CALL(xn_draw_string(w->batch, font, "ab\na", VEC2(real(w, 1), 1), WHITE));
    CALL(xn_draw_string_ex(w->batch, font, "aa bb aa", 8, VEC2(2, 9), VEC2(real(w, 1), 1), RED, &options));
    CALL(xn_draw_printf(w->batch, font, VEC2(0, 20), real(w, 1), BLUE, NULL, "%*d", 1 + 700 * one_in(w, 2),
                        below(w, 99)));
    CALL(xn_sprite_batch_end(w->batch));
    CALL(xn_font_destroy(device, font));
    CALL(xn_texture_destroy(device, atlas));
}

static void set_by_name(world *w, xn_effect effect, xn_texture texture) {
    xn_device *device = w->device;
    CALL(xn_effect_set_float(device, effect, slips(w) ? "pair" : "level", 0.5f));
    CALL(xn_effect_set_vec2(device, effect, slips(w) ? "" : "pair", VEC2(0, 0)));
    CALL(xn_effect_set_vec3(device, effect, slips(w) ? NULL : "triple", (xn_vec3){0, 0.5f, 0}));
    CALL(xn_effect_set_vec4(device, effect, "four", (xn_vec4){0, 0, 0.25f, 0.5f}));
    CALL(xn_effect_set_int(device, effect, "steps", 2));
    CALL(xn_effect_set_bool(device, effect, "on", true));
    CALL(xn_effect_set_texture(device, effect, "other", texture_or_other(w, texture)));
    CALL(xn_effect_set_matrix(device, effect, "World", &identity));
    CALL(xn_effect_set_floats(device, effect, "pair", (float[]){0, 0.5f}, fewer(w, 2)));
    CALL(xn_effect_set_ints(device, effect, "steps", &(int32_t){1}, fewer(w, 1)));
    CALL(xn_effect_set_matrix_array(device, effect, "turns", (xn_matrix[]){identity, identity}, fewer(w, 2)));
}

static xn_parameter parameter(world *w, xn_effect effect, const char *name) {
    return xn_effect_parameter(w->device, effect, slips(w) ? "other" : name);
}

static void set_by_handle(world *w, xn_effect effect, xn_texture texture) {
    xn_device *device = w->device;
    float pair[2] = {0};
    int32_t steps = 1;
    CALL(xn_parameter_set_float(device, parameter(w, effect, "level"), 1));
    CALL(xn_parameter_set_vec2(device, parameter(w, effect, "pair"), VEC2(0.25f, 0)));
    CALL(xn_parameter_set_vec3(device, parameter(w, effect, "triple"), (xn_vec3){0}));
    CALL(xn_parameter_set_vec4(device, parameter(w, effect, "four"), (xn_vec4){0}));
    CALL(xn_parameter_set_int(device, parameter(w, effect, "steps"), 3));
    CALL(xn_parameter_set_bool(device, parameter(w, effect, "on"), false));
    CALL(xn_parameter_set_texture(device, parameter(w, effect, "other"), texture));
    CALL(xn_parameter_set_matrix(device, parameter(w, effect, "World"), &identity));
    CALL(xn_parameter_set_matrix_array(device, parameter(w, effect, "turns"), &identity, fewer(w, 1)));
    CALL(xn_parameter_get_floats(device, parameter(w, effect, "pair"), pair, fewer(w, 2)));
    CALL(xn_parameter_set_floats(device, parameter(w, effect, "pair"), pair, fewer(w, 2)));
    CALL(xn_parameter_get_ints(device, parameter(w, effect, "steps"), &steps, fewer(w, 1)));
    CALL(xn_parameter_set_ints(device, parameter(w, effect, "steps"), &steps, fewer(w, 1)));
    CALL(xn_parameter_get_texture(device, parameter(w, effect, "other"), &texture));
}

static void use_a_custom_effect(world *w) {
    xn_device *device = w->device;
    const char *path = w->supplies->effect_path;
    xn_effect effect = one_in(w, 2) ? xn_effect_load(device, path)
                                    : xn_effect_create(device, &(xn_effect_desc){.path = path});
    xn_texture texture = new_texture(w);
    set_by_name(w, effect, texture);
    xn_effect clone = xn_effect_clone(device, effect);
    set_by_handle(w, clone, texture);
    CALL(xn_effect_set_technique(device, clone, xn_effect_technique_name(device, clone, number(w, 0))));
    CALL(xn_effect_pass_name(device, effect, number(w, 0)) && xn_effect_has_parameter(device, effect, "on"));
    CALL(xn_effect_parameter_info(device, effect, number(w, 1)).name != NULL);
    CALL(xn_effect_reload(device, effect, NULL));
    CALL(xn_effect_destroy(device, effect));
    CALL(xn_sprite_batch_begin(w->batch, &(xn_batch_desc){.effect = clone}));
    CALL(xn_draw_rect(w->batch, texture, RECT(8, 8, 8, 8), WHITE, NULL));
    CALL(xn_sprite_batch_end(w->batch));
    CALL(xn_effect_destroy(device, clone));
    CALL(xn_texture_destroy(device, texture));
}

static void use_post_effects(world *w) {
    xn_device *device = w->device;
    xn_ascii_settings ascii = {number(w, 4), 4, XN_ASCII_COLOR};
    xn_crt_settings crt = {real(w, 0.5f), 0.1f, 0.2f, 0.3f, (xn_crt_mask)number(w, XN_CRT_SHADOW_MASK)};
    xn_color_depth_settings depth = {(xn_color_depth)number(w, XN_PALETTE_16), XN_DITHER_BAYER_4X4};
    xn_color_matrix matrix = XN_COLOR_MATRIX_SEPIA;
    const xn_effect effects[] = {xn_ascii_effect_create(device, &ascii), xn_crt_effect_create(device, &crt),
                                 xn_color_depth_effect_create(device, NULL),
                                 xn_color_matrix_effect_create(device, NULL)};
    xn_texture texture = new_texture(w);
    CALL(xn_ascii_effect_set(device, effects[slips(w)], &ascii));
    CALL(xn_crt_effect_set(device, effects[1], &crt));
    CALL(xn_color_depth_effect_set(device, effects[2], &depth));
    CALL(xn_color_matrix_effect_set(device, effects[3 - slips(w)], &matrix));
    CALL(xn_ascii_effect_get(device, effects[0], &ascii) + xn_crt_effect_get(device, effects[1], &crt));
    CALL(xn_color_depth_effect_get(device, effects[2], &depth) +
         xn_color_matrix_effect_get(device, effects[3], &matrix));
    CALL(xn_ascii_effect_get_grid(device, effects[0], texture_or_other(w, texture)).rows);
    CALL(xn_post_draw(device, texture_or_other(w, texture), effects[below(w, 4)], NULL));
    xn_post_chain *chain =
        xn_post_chain_create(device, &(xn_post_chain_desc){.width = fewer(w, 8), .height = 8});
    if (chain) {
        CALL(xn_post_chain_begin(chain));
        CALL(xn_clear(device, MAGENTA));
        CALL(xn_post_chain_end(chain, effects, fewer(w, 4),
                               &(xn_post_options){.destination = &RECT(0, 0, 9, 9)}));
        CALL(xn_post_chain_draw(chain, texture, effects + 2, fewer(w, 2),
                                &(xn_post_options){.destination = &RECT(9, 9, 9, 9)}));
    }
    xn_post_chain_destroy(chain);
    for (int i = 0; i < COUNT_OF(effects); i++) CALL(xn_effect_destroy(device, effects[i]));
    CALL(xn_texture_destroy(device, texture));
}

const errand drawing_errands[] = {{"buffers", draw_from_buffers, 1},
                                  {"the vertex writer and primitive batch", write_and_batch_vertices, 1},
                                  {"stock effects and solids", use_stock_effects, 1},
                                  {"a model", use_a_model, 1},
                                  {"sprites and shapes", draw_sprites_and_shapes, 1},
                                  {"text", draw_text, 1},
                                  {"a custom effect", use_a_custom_effect, 50},
                                  {"post effects", use_post_effects, 50},
                                  {0}};
