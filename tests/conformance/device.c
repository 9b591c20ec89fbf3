/* Making, resizing and presenting a device, its errors, and its thread. */
#include <limits.h>
#include <string.h>

#include "states.h"
#include "support/platform.h"

TEST(a_device_defaults_to_800_by_480) {
    xn_device *plain =
        xn_device_create(&(xn_device_desc){.renderer = test_renderer()->name, .hooks = *test_hooks()});
    xn_device_info info = xn_device_get_info(plain);
    xn_texture_info back = xn_texture_get_info(plain, XN_BACK_BUFFER);
    xn_device_destroy(plain);
    assert_true(info.width == 800 && info.height == 480 && !info.xna_exact);
    assert_true(back.width == 800 && back.height == 480 && back.is_target);
    assert_int_equal(back.format, XN_FORMAT_COLOR);
    assert_int_equal(back.usage, XN_PRESERVE_CONTENTS);
}

TEST(a_bad_back_buffer_size_is_refused) {
    const int sizes[][2] = {{-1, 8}, {8, 0}, {0, 8}, {8, INT_MIN}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        in_case("%dx%d", width, height);
        assert_null(xn_device_create(&(xn_device_desc){
            .width = width, .height = height, .renderer = test_renderer()->name, .hooks = *test_hooks()}));
        assert_logged(XN_INVALID_ARGUMENT, "xn_device_create");
        assert_fails(xn_device_resize(device, width, height), XN_INVALID_ARGUMENT, "xn_device_resize");
        assert_int_equal(xn_device_get_info(device).width, SIDE);
    }
}

TEST(resizing_resets_the_viewport_and_the_scissor) {
    set_viewport_and_scissor(RECT(1, 2, 3, 4));
    assert_ok(xn_device_resize(device, 70, 9));
    assert_viewport_and_scissor(RECT(0, 0, 70, 9));

    xn_clear(device, BLACK);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, solid_texture(4, 4, RED), 66, 5);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(66, 5, 4, 4), RED);
}

TEST(present_counts_a_frame_and_keeps_the_back_buffer) {
    xn_clear(device, GREEN);
    for (int i = 0; i < 5; i++) assert_ok(xn_present(device));
    assert_int_equal(xn_device_get_stats(device).frames, 5);
    assert_all(screen(), GREEN);
}

TEST(the_last_error_is_what_was_logged) {
    assert_int_equal(xn_device_last_error(device), XN_OK);
    assert_string_equal(xn_device_last_message(device), "");
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = -7, .height = 1}),
                    XN_INVALID_ARGUMENT, "-7");
    assert_ok(xn_clear(device, RED));
    assert_int_equal(xn_device_last_error(device), XN_INVALID_ARGUMENT);
    assert_string_equal(xn_device_last_message(device), test_watch()->message);
    assert_non_null(strstr(xn_device_last_message(device), "xn_texture_create"));
}

TEST(a_null_device_or_batch_is_an_error_and_not_a_crash) {
    assert_int_equal(xn_clear(NULL, RED), XN_INVALID_ARGUMENT);
    assert_int_equal(xn_draw_at(NULL, solid_texture(1, 1, RED), 0, 0), XN_INVALID_ARGUMENT);
    assert_null(xn_sprite_batch_create(NULL));
    xn_sprite_batch_destroy(NULL);
    xn_device_destroy(NULL);
}

TEST(two_devices_on_one_thread_are_independent) {
    xn_device *other = another_device((xn_device_desc){0});
    xn_clear(other, BLUE);
    xn_texture red = solid_texture(2, 2, RED);
    xn_present(other);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, red, 3, 3);
    xn_sprite_batch_end(batch);
    assert_all(read_picture(HERE, other, XN_BACK_BUFFER, 0), BLUE);
    assert_only(screen(), RECT(3, 3, 2, 2), RED);
}

typedef struct trespass {
    xn_device *device;
    xn_sprite_batch *batch;
    xn_texture texture, made;
    xn_result results[5];
} trespass;

static void *call_from_elsewhere(void *argument) {
    trespass *calls = argument;
    calls->results[0] = xn_clear(calls->device, RED);
    calls->results[1] = xn_present(calls->device);
    calls->results[2] = xn_texture_destroy(calls->device, calls->texture);
    calls->results[3] = xn_draw_at(calls->batch, calls->texture, 9, 9);
    calls->results[4] = xn_sprite_batch_end(calls->batch);
    calls->made = xn_texture_create(calls->device, &(xn_texture_desc){.width = 1, .height = 1});
    return NULL;
}

TEST(a_call_from_the_wrong_thread_is_refused_and_changes_nothing) {
    trespass calls = {.device = device, .batch = batch, .texture = solid_texture(2, 2, GREEN)};
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, calls.texture, 0, 0);
    pthread_join(start_thread(call_from_elsewhere, &calls), NULL);

    for (int i = 0; i < COUNT_OF(calls.results); i++)
        assert_int_equal(calls.results[i], XN_INVALID_OPERATION);
    assert_int_equal(calls.made.id, 0);
    assert_int_equal(test_watch()->errors, 6);
    test_watch()->errors = 1;
    assert_logged(XN_INVALID_OPERATION, "thread");
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(0, 0, 2, 2), GREEN);
}

static void *draw_on_own_device(void *argument) {
    xn_color *pixel = argument;
    xn_device *own =
        xn_device_create(&(xn_device_desc){.width = 1, .height = 1, .renderer = test_renderer()->name});
    xn_clear(own, CYAN);
    xn_texture_get_data(own, XN_BACK_BUFFER, NULL, pixel, sizeof *pixel);
    xn_device_destroy(own);
    return NULL;
}

TEST(another_thread_can_have_its_own_device) {
    require_readback();
    picture theirs = solid_picture(1, 1, CLEAR);
    pthread_t thread = start_thread(draw_on_own_device, theirs.pixels);
    xn_clear(device, RED);
    xn_device_finish(device);
    pthread_join(thread, NULL);
    assert_all(theirs, CYAN);
    assert_all(screen(), RED);
}
