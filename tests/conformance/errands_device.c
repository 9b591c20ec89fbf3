/* The errands of the device and its resources. */
#include <xenna/compute.h>
#include <xenna/content.h>
#include <xenna/profile.h>
#include <xenna/readback.h>

#include "errands.h"

static void show(world *w, xn_texture texture) {
    CALL(xn_sprite_batch_begin(w->batch, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP}));
    CALL(xn_draw(w->batch, texture_or_other(w, texture), VEC2((float)below(w, SIDE), real(w, 2)), WHITE));
    CALL(xn_sprite_batch_end(w->batch));
}

static void use_textures(world *w) {
    xn_device *device = w->device;
    const uint8_t zeros[sizeof(xn_vec4) * 4 * 4] = {0};
    xn_format format = (xn_format)number(w, below(w, XN_FORMAT_COUNT));
    xn_texture_kind kind = (xn_texture_kind)number(w, below(w, 3));
    xn_texture any = xn_texture_create(
        device,
        &(xn_texture_desc){
            .width = 4, .height = number(w, 4), .depth = 1, .format = format, .kind = kind, .mipmaps = true});
    xn_texture plain = new_texture(w);
    CALL(xn_texture_set_data(device, any, &(xn_region){.level = number(w, 0)}, zeros,
                             xn_format_size(format, 4, 4)));
    CALL(xn_texture_generate_mips(device, any));
    CALL(xn_texture_generate_mips(device, texture_or_other(w, plain)));
    CALL(xn_texture_get_info(device, any).levels);
    show(w, plain);
    CALL(xn_texture_destroy(device, any));
    CALL(xn_texture_destroy(device, plain));
}

static void read_back(world *w) {
    xn_device *device = w->device;
    xn_color texels[4] = {0};
    xn_texture texture = new_texture(w);
    xn_region region = {.rect = &RECT(number(w, 1), 1, 2, 2)};
    xn_readback readback = xn_readback_begin(device, texture_or_other(w, texture), &region);
    CALL(xn_texture_get_data(device, texture, &region, texels, sizeof texels));
    see_bytes(w, texels, sizeof texels);
    CALL(xn_texture_destroy(device, texture));
    xn_readback_is_complete(device, readback);
    CALL(xn_readback_get_data(device, readback, texels, (size_t)fewer(w, sizeof texels)));
    see_bytes(w, texels, sizeof texels);
    CALL(xn_readback_destroy(device, readback));
}

static void use_targets(world *w) {
    xn_device *device = w->device;
    xn_target_binding before[XN_MAX_TARGETS], pair[2];
    int samples = below(w, 2) * 4, count = xn_get_targets(device, before);
    for (int i = 0; i < 2; i++)
        pair[i] = (xn_target_binding){
            xn_target_create(device, &(xn_target_desc){.width = number(w, 8),
                                                       .height = 8,
                                                       .kind = i ? XN_TEXTURE_CUBE : XN_TEXTURE_2D,
                                                       .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8,
                                                       .samples = number(w, samples),
                                                       .mipmaps = i,
                                                       .sampled_depth = !i && !samples}),
            (xn_cube_face)number(w, i * 3)};
    CALL(xn_set_targets(device, pair, fewer(w, 2)));
    CALL(xn_clear_vec4(device, XN_CLEAR_ALL, (xn_vec4){real(w, 0.5f), 0, 1, 1}, real(w, 0.5f), 1));
    CALL(xn_set_target(device, pair[0].target));
    CALL(xn_get_target(device).id == pair[0].target.id);
    CALL(xn_clear(device, YELLOW));
    CALL(xn_set_targets(device, before, count));
    CALL(xn_texture_set_data(device, pair[0].target, &(xn_region){.rect = &RECT(1, 1, 1, 1)}, &RED, 4));
    show(w, pair[0].target);
    if (!samples) show(w, xn_target_get_depth(device, pair[0].target));
    for (int i = 0; i < 2; i++) CALL(xn_texture_destroy(device, pair[i].target));
}

static void set_states(world *w) {
    xn_device *device = w->device;
    xn_states before, changed;
    if (xn_get_states(device, &before) != XN_OK) return;
    changed = before;
    changed.blend.color.source = (xn_blend_factor)number(w, XN_FACTOR_DESTINATION_COLOR);
    changed.depth_stencil.depth_function = (xn_compare)number(w, XN_COMPARE_LESS);
    changed.rasterizer.depth_bias = real(w, 0.001f);
    changed.samplers[0].max_anisotropy = number(w, 2);
    changed.samplers[0].mip_bias = real(w, (float)below(w, 1000) / 1000);
    xn_texture texture = new_texture(w);
    CALL(xn_set_blend_state(device, &changed.blend));
    CALL(xn_set_depth_stencil_state(device, &changed.depth_stencil));
    CALL(xn_set_rasterizer_state(device, &changed.rasterizer));
    CALL(xn_set_sampler_state(device, number(w, 1), &changed.samplers[0]));
    CALL(xn_set_texture(device, number(w, 1), texture_or_other(w, texture)));
    CALL(xn_set_scissor(device, RECT(number(w, 1), 1, number(w, 4), 4)));
    CALL(xn_set_viewport(device, (xn_viewport){0, number(w, 0), 4, 4, real(w, 0), 1}));
    CALL(xn_set_states(device, &before));
    CALL(xn_texture_destroy(device, texture));
}

static void measure(world *w) {
    xn_device *device = w->device;
    xn_query query = xn_query_create(device);
    xn_timer timer = xn_timer_create(device);
    xn_texture texture = new_texture(w);
    uint64_t count = 0, nanoseconds;
    CALL(xn_timer_begin(device, timer));
    CALL(xn_query_begin(device, query));
    show(w, texture);
    CALL(xn_query_end(device, query));
    CALL(xn_timer_end(device, timer));
    xn_query_is_complete(device, query), xn_timer_is_complete(device, timer);
    CALL(xn_query_pixel_count(device, query, &count));
    xn_timer_nanoseconds(device, timer, &nanoseconds); /* a page may not know it yet */
    see(w, count);
    CALL(xn_query_destroy(device, query));
    CALL(xn_timer_destroy(device, timer));
    CALL(xn_texture_destroy(device, texture));
}

static void use_storage(world *w) {
    xn_device *device = w->device;
    uint32_t words[4] = {1, 2, 3, 4};
    xn_storage_buffer buffer = xn_storage_buffer_create(device, (size_t)fewer(w, sizeof words), words);
    CALL(xn_storage_buffer_set_data(device, buffer, (size_t)number(w, 8), words, 4));
    CALL(xn_storage_buffer_size(device, buffer));
    CALL(xn_storage_buffer_get_data(device, buffer, (size_t)number(w, 0), words, sizeof words));
    see_bytes(w, words, sizeof words);
    CALL(xn_storage_buffer_destroy(device, buffer));
}

static void dispatch(world *w) {
    xn_device *device = w->device;
    uint32_t words[4] = {0};
    xn_effect kernel = xn_effect_load_memory(device, w->supplies->kernel.data, w->supplies->kernel.size);
    xn_storage_buffer buffer = xn_storage_buffer_create(device, sizeof words, NULL);
    CALL(xn_effect_set_storage_buffer(device, kernel, "Data", buffer));
    CALL(xn_parameter_set_storage_buffer(device, xn_effect_parameter(device, kernel, "Data"), buffer));
    CALL(xn_dispatch(device, kernel, number(w, 0), fewer(w, 1), 1, 1));
    CALL(xn_effect_destroy(device, kernel));
    CALL(xn_storage_buffer_get_data(device, buffer, 0, words, sizeof words));
    see_bytes(w, words, sizeof words);
    CALL(xn_storage_buffer_destroy(device, buffer));
}

static void use_files(world *w) {
    xn_device *device = w->device;
    const supplies *files = w->supplies;
    xn_load_options options = {.width = fewer(w, 4), .height = 4, .mipmaps = true};
    xn_texture loaded = xn_texture_load(device, files->image_path, &options);
    CALL(xn_save_png(device, texture_or_other(w, loaded), files->output_path));
    CALL(xn_save_png_raw(device, loaded, files->output_path));
    CALL(xn_texture_destroy(device, loaded));
    xn_content content = xn_content_create(device, ".");
    show(w, xn_content_texture(device, content, files->image_path));
    CALL(xn_effect_get_info(device, xn_content_effect(device, content, files->effect_path)).parameter_count);
    if (slips(w)) {
        /* tests/content has the files that these do take. */
        see(w, xn_content_font(device, content, files->image_path, 8).id |
                   xn_content_model(device, content, "").id |
                   xn_font_load(device, files->image_path, NULL).id |
                   xn_font_load_memory(device, "?", 1, NULL).id |
                   xn_model_load(device, files->effect_path, NULL).id |
                   xn_effect_load_xnb(device, files->image_path).id |
                   xn_texture_load_memory(device, "?", 1, NULL).id);
    }
    CALL(xn_content_unload(device, content));
    CALL(xn_content_destroy(device, content));
}

static void ask(world *w) {
    xn_device *device = w->device;
    CALL(xn_device_supports(device, (xn_capability)number(w, XN_CAP_THREE_D)));
    CALL(xn_device_supports_format(device, (xn_format)number(w, XN_FORMAT_DXT1), XN_USE_TEXTURE));
    CALL(xn_device_limit(device, (xn_limit)number(w, XN_LIMIT_TEXTURE_SIDE)));
    CALL(xn_device_get_profile(device) && xn_device_get_report(device) && xn_device_get_report_json(device));
    CALL(xn_device_get_info(device).width + (int)xn_device_get_stats(device).live_resources);
    CALL(xn_device_last_error(device) + (xn_device_last_message(device) != NULL));
    xn_vec2 point = xn_logical_to_window(device, xn_window_to_logical(device, VEC2(real(w, 3), 4)));
    CALL(point.y > 0);
}

static void change_presentation(world *w) {
    xn_device *device = w->device;
    xn_presentation_info before = xn_device_get_presentation(device);
    CALL(xn_device_resize(device, number(w, 24), 28));
    CALL(xn_device_set_virtual_size(device, number(w, 12), 12, (xn_presentation_mode)number(w, below(w, 6))));
    CALL(xn_device_set_display_scale(device, real(w, 1)));
    CALL(xn_device_set_back_buffer_format(device, XN_FORMAT_COLOR, before.depth_format, number(w, 4)));
    CALL(xn_device_set_swap_interval(device, number(w, 1)));
    if (slips(w))
        see(w, xn_device_set_full_screen(device, true)), see(w, xn_device_set_surface(device, NULL));
    CALL(xn_present(device));
    CALL(xn_device_set_virtual_size(device, 0, 0, before.mode));
    CALL(xn_device_set_back_buffer_format(device, before.format, before.depth_format, 0));
    CALL(xn_device_resize(device, SIDE, SIDE));
}

static void lose_the_context(world *w) {
    xn_texture texture = new_texture(w);
    CALL(xn_texture_generate_mips(w->device, texture));
    CALL(xn_device_simulate_context_loss(w->device));
    show(w, texture);
    CALL(xn_texture_destroy(w->device, texture));
}

const errand device_errands[] = {{"textures", use_textures, 1},
                                 {"readbacks", read_back, 1},
                                 {"targets", use_targets, 1},
                                 {"states", set_states, 1},
                                 {"queries and timers", measure, 1},
                                 {"storage", use_storage, 1},
                                 {"questions", ask, 1},
                                 {"compute", dispatch, 50},
                                 {"files", use_files, 50},
                                 {"presentation", change_presentation, 50},
                                 {"a lost context", lose_the_context, ONCE_IN_A_LONG_RUN},
                                 {0}};
