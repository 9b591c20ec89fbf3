/* Storage buffers, the order of dispatches, their errors, and timers. */
#include "compute_support.h"
#include <string.h>

static const char *const doubler =
    COMPUTE_GLSL("local_size_x = 4") "uniform uint extra; void main() { data[gl_GlobalInvocationID.x] = 2u * "
                                     "data[gl_GlobalInvocationID.x] + extra; }";

TEST(a_storage_buffer_gives_back_what_was_written) {
    xn_storage_buffer buffer = storage_of((uint32_t[]){1, 2, 3, 4}, 16);
    assert_int_equal(xn_storage_buffer_size(device, buffer), 16);
    xn_storage_buffer_set_data(device, buffer, 4, (uint32_t[]){20, 30}, 8);
    require_readback();
    uint32_t part[2];
    xn_storage_buffer_get_data(device, buffer, 8, part, sizeof part);
    assert_words(part, 2, i ? 4 : 30);
    assert_words(storage_contents(buffer), 4, ((uint32_t[]){1, 20, 30, 4})[i]);
}

TEST(bad_sizes_and_ranges_of_storage_are_refused) {
    xn_storage_buffer buffer = storage_of(NULL, 16);
    uint32_t words[8] = {0};
    assert_not_made(xn_storage_buffer_create(device, 0, NULL), XN_INVALID_ARGUMENT, "size is 0");
    assert_not_made(xn_storage_buffer_create(device, 6, NULL), XN_INVALID_ARGUMENT, "multiple of 4");
    assert_fails(xn_storage_buffer_set_data(device, buffer, 2, words, 4), XN_INVALID_ARGUMENT,
                 "multiples of 4");
    assert_fails(xn_storage_buffer_set_data(device, buffer, 8, words, 12), XN_INVALID_ARGUMENT, "holds 16");
    assert_fails(xn_storage_buffer_get_data(device, buffer, SIZE_MAX - 3, words, 8), XN_INVALID_ARGUMENT,
                 "outside");
    assert_fails(xn_storage_buffer_set_data(device, buffer, 0, NULL, 4), XN_INVALID_ARGUMENT, "data");
    xn_storage_buffer_destroy(device, buffer);
    assert_fails(xn_storage_buffer_set_data(device, buffer, 0, words, 4), XN_DISPOSED, "storage buffer");
}

TEST(dispatches_and_writes_act_in_order_with_the_parameters_of_their_time) {
    xn_effect effect = compute_effect(doubler);
    xn_storage_buffer buffer = storage_of((uint32_t[]){0, 1, 2, 3}, 16);
    xn_parameter_set_storage_buffer(device, xn_effect_parameter(device, effect, "Data"), buffer);
    xn_dispatch(device, effect, 0, 1, 1, 1);
    xn_storage_buffer_set_data(device, buffer, 12, &(uint32_t){100}, 4);
    xn_effect_set_int(device, effect, "extra", 1);
    xn_effect clone = xn_effect_clone(device, effect);
    xn_effect_destroy(device, effect);
    xn_dispatch(device, clone, 0, 1, 1, 1);
    xn_dispatch(device, clone, 0, 1, 0, 1);
    xn_effect_destroy(device, clone);
    assert_words(storage_contents(buffer), 4, i == 3 ? 201 : 4 * i + 1);
}

TEST(each_draw_reads_storage_as_it_was_when_the_draw_was_issued) {
    xn_effect writer = compute_effect(
        COMPUTE_GLSL("local_size_x = 1") "void main() { data[0] = data[0] << 8 | 0xff000000u; }");
    xn_effect reader = glsl_effect(
        SPRITE_GLSL "buffer Data { uint data[]; }; void main() { color = unpackUnorm4x8(data[0]); }");
    xn_storage_buffer buffer = storage_of(&RED, 4), other = storage_of(&WHITE, 4);
    xn_texture dot = solid_texture(1, 1, WHITE);
    xn_effect_set_storage_buffer(device, writer, "Data", buffer);
    for (int x = 0; x < 5; x++) {
        xn_effect_set_storage_buffer(device, reader, "Data", x == 1 ? other : buffer);
        xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = reader});
        xn_draw_rect(batch, dot, RECT(x, 0, 1, 1), WHITE, NULL);
        xn_sprite_batch_end(batch);
        if (x == 2) xn_dispatch(device, writer, 0, 1, 1, 1);
        if (x == 3) xn_storage_buffer_set_data(device, buffer, 0, &BLUE, 4);
    }
    xn_storage_buffer_destroy(device, buffer);
    assert_art(screen(), 0, 0, "RWRGB.");
}

TEST(a_dispatch_that_cannot_run_says_why) {
    xn_effect effect = compute_effect(doubler),
              pixels = glsl_effect(SPRITE_GLSL "void main() { color = tint; }");
    xn_storage_buffer buffer = storage_of(NULL, 16);
    assert_fails(xn_dispatch(device, effect, 0, 1, 1, 1), XN_INVALID_OPERATION, "'Data'");
    assert_fails(xn_effect_set_texture(device, effect, "Data", solid_texture(1, 1, RED)), XN_INVALID_ARGUMENT,
                 "storage buffer");
    assert_fails(xn_effect_set_storage_buffer(device, effect, "extra", buffer), XN_INVALID_ARGUMENT,
                 "not a storage buffer");
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    assert_fails(xn_dispatch(device, effect, 0, 1, -1, 1), XN_INVALID_ARGUMENT, "y is -1");
    assert_fails(xn_dispatch(device, effect, 1, 1, 1, 1), XN_INVALID_ARGUMENT, "pass is 1");
    assert_fails(xn_dispatch(device, pixels, 0, 1, 1, 1), XN_INVALID_OPERATION, "not a compute pass");
    assert_fails(xn_effect_apply(device, effect, 0), XN_INVALID_OPERATION, "xn_dispatch");
    xn_storage_buffer_destroy(device, buffer);
    assert_fails(xn_dispatch(device, effect, 0, 1, 1, 1), XN_DISPOSED, "'Data'");
}

TEST(an_image_must_be_a_storage_texture_of_the_stated_format_and_bound_once) {
    xn_effect effect =
        compute_effect("#version 450\nlayout(local_size_x = 1) in; layout(rgba8) uniform image2D image; "
                       "uniform sampler2D art;"
                       "void main() { imageStore(image, ivec2(0), texelFetch(art, ivec2(0), 0)); }");
    xn_effect_set_texture(device, effect, "image", solid_texture(1, 1, RED));
    assert_fails(xn_dispatch(device, effect, 0, 1, 1, 1), XN_INVALID_OPERATION, "`storage`");
    xn_effect_set_texture(device, effect, "image", image_filled_with(XN_FORMAT_SINGLE, (xn_vec4){0}));
    assert_fails(xn_dispatch(device, effect, 0, 1, 1, 1), XN_INVALID_OPERATION, "it is Single");
    xn_texture image = image_filled_with(XN_FORMAT_COLOR, (xn_vec4){0});
    xn_effect_set_texture(device, effect, "image", image);
    xn_effect_set_texture(device, effect, "art", image);
    assert_fails(xn_dispatch(device, effect, 0, 1, 1, 1), XN_INVALID_OPERATION, "same texture");
    assert_not_made(
        xn_texture_create(
            device, &(xn_texture_desc){.width = 1, .height = 1, .kind = XN_TEXTURE_CUBE, .storage = true}),
        XN_INVALID_ARGUMENT, "2D");
}

TEST(shaders_that_not_every_renderer_could_run_are_refused) {
    assert_not_made(
        compute_effect(COMPUTE_GLSL("local_size_x = 1") "shared uint big[8193]; void main() { big[data[0]] = "
                                                        "1u; data[1] = big[data[2]]; }"),
        XN_NOT_SUPPORTED, "shared memory");
    assert_not_made(compute_effect("#version 450\nlayout(local_size_x = 1) in; writeonly uniform image2D "
                                   "image; void main() { imageStore(image, ivec2(0), vec4(1)); }"),
                    XN_NOT_SUPPORTED, "states the format");
    assert_not_made(
        glsl_effect(SPRITE_GLSL "buffer Data { uint data[]; }; void main() { data[0] = 1u; color = tint; }"),
        XN_NOT_SUPPORTED, "only a compute shader");
}

TEST(a_lost_context_leaves_storage_as_the_user_wrote_it) {
    xn_effect effect = compute_effect(doubler);
    xn_storage_buffer buffer = storage_of((uint32_t[]){0, 1, 2, 3}, 16);
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    xn_dispatch(device, effect, 0, 1, 1, 1);
    storage_contents(buffer);
    if (xn_device_simulate_context_loss(device) != XN_OK) {
        assert_logged(XN_NOT_SUPPORTED, "cannot lose");
        skip_because("cannot lose its context");
    }
    xn_dispatch(device, effect, 0, 1, 1, 1);
    assert_words(storage_contents(buffer), 4, 2 * i);
}

TEST(timers_work_or_are_refused) {
    xn_timer outer = xn_timer_create(device);
    xn_feature_info claim = xn_device_get_profile(device)->features[XN_FEATURE_GPU_TIMERS];
    if (claim.support < XN_SUPPORTED) {
        assert_not_made(outer, XN_NOT_SUPPORTED, "GpuTimers");
        return;
    }
    xn_timer inner = xn_timer_create(device);
    xn_texture dot = solid_texture(1, 1, RED);
    uint64_t whole = 0, part = 0;
    assert_fails(xn_timer_end(device, outer), XN_INVALID_OPERATION, "not running");
    for (int frame = 0; frame < 2; frame++) {
        xn_timer_begin(device, outer);
        assert_fails(xn_timer_begin(device, outer), XN_INVALID_OPERATION, "already running");
        assert_fails(xn_timer_nanoseconds(device, outer, &whole), XN_INVALID_OPERATION, "not ended");
        assert_false(xn_timer_is_complete(device, outer));
        xn_timer_begin(device, inner);
        xn_sprite_batch_begin(batch, NULL);
        for (int i = 0; i < 500; i++) xn_draw_rect(batch, dot, RECT(0, 0, SIDE, SIDE), WHITE, NULL);
        xn_sprite_batch_end(batch);
        xn_timer_end(device, inner);
        xn_timer_end(device, outer);
        if (claim.support == XN_RESTRICTED && strstr(claim.note, "later frame")) {
            assert_fails(xn_timer_nanoseconds(device, outer, &whole), XN_INVALID_OPERATION, "later frame");
            assert_false(xn_timer_is_complete(device, inner));
            continue;
        }
        xn_timer_nanoseconds(device, outer, &whole);
        assert_true(xn_timer_is_complete(device, inner));
        xn_timer_nanoseconds(device, inner, &part);
        assert_in_range(part, 1, whole);
    }
    assert_all(screen(), RED);
}
