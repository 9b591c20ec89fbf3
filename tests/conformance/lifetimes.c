/* Worker threads, many resources, and what is left when a device goes. */
#include <stdio.h>
#include <string.h>

#include "support/picture.h"
#include "support/platform.h"

typedef struct job {
    xn_device *device;
    xn_image image;
    xn_result decoded;
    xn_texture texture;
} job;

/* A 1x1 red BMP. */
static const uint8_t bitmap[] = {'B', 'M', 58, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0,  0,          40, 0,
                                 0,   0,   1,  0, 0, 0, 1, 0, 0, 0, 1,  0, 24, [56] = 255, 0};

static void *load(void *argument) {
    job *work = argument;
    work->decoded = xn_image_load_memory(bitmap, sizeof bitmap, NULL, NULL, &work->image);
    work->texture = xn_texture_load_memory(work->device, bitmap, sizeof bitmap, NULL);
    return NULL;
}

TEST(a_worker_can_decode_but_is_refused_the_device_while_its_owner_waits) {
    job work = {.device = device};
    pthread_join(start_thread(load, &work), NULL);
    assert_not_made(work.texture, XN_INVALID_OPERATION, "thread");
    assert_ok(work.decoded);
    assert_all(((picture){work.image.width, work.image.height, work.image.pixels}), RED);
    xn_image_free(&work.image);
}

enum { MANY = 10000 };

typedef struct crowd {
    xn_texture textures[MANY];
    xn_index_buffer buffers[MANY];
} crowd;

static void renew(xn_device *device, xn_sprite_batch *batch, crowd *all) {
    for (int i = 0; i < MANY; i++) {
        xn_texture_destroy(device, all->textures[i]), xn_index_buffer_destroy(device, all->buffers[i]);
        all->textures[i] = xn_texture_create(
            device, &(xn_texture_desc){.width = 1, .height = 1, .pixels = &GREEN, .size = 4});
        all->buffers[i] = xn_index_buffer_create(device, &(xn_index_buffer_desc){.count = 3});
        xn_sampler_state sampler = XN_SAMPLER_POINT_CLAMP;
        sampler.mip_bias = (float)i / MANY;
        xn_sprite_batch_begin(batch, &(xn_batch_desc){.sampler = &sampler});
        if (i % 100 == 99) xn_draw_at(batch, all->textures[i], 0, 0);
        xn_sprite_batch_end(batch);
    }
    assert_ok(xn_device_finish(device));
}

/* Only the stub is quick enough for the full count, and the front end's tables are the same for all. */
TEST(ten_thousand_resources_are_recreated_in_level_memory) {
    crowd *all = scratch(sizeof *all);
    int rounds = !strcmp(test_renderer()->name, "stub") ? 100 : 3;
    renew(device, batch, all), renew(device, batch, all);
    long settled = test_watch()->live;
    for (int round = 2; round < rounds; round++) renew(device, batch, all);
    assert_true(test_watch()->live <= settled);
    assert_int_equal(xn_device_get_stats(device).live_resources, 2 * MANY + 1);
    assert_pixel(screen(), 0, 0, GREEN);
}

static void keep_message(void *user, const xn_message *message) { snprintf(user, 128, "%s", message->text); }

TEST(a_device_frees_and_reports_what_is_left) {
    char message[128] = "";
    xn_device *brief = xn_device_create(&(xn_device_desc){.width = 1,
                                                          .height = 1,
                                                          .renderer = test_renderer()->name,
                                                          .hooks = {.log = keep_message, .user = message}});
    xn_sprite_batch *open = xn_sprite_batch_create(brief);
    xn_index_buffer_create(brief, &(xn_index_buffer_desc){.count = 3});
    xn_sprite_batch_begin(open, NULL);
    xn_draw_at(open, xn_texture_create(brief, &(xn_texture_desc){.width = 1, .height = 1}), 0, 0);
    xn_device_destroy(brief);
    assert_non_null(strstr(message, "3 resources"));
}
