/* What the library asks of its allocator, and how it copes when that runs dry. */
#include "effect_support.h"
#include "errands.h"

static void draw_frame(xn_sprite_batch *batch, const xn_texture textures[2], xn_texture target, int frame) {
    xn_device *device = test_device();
    for (xn_sort_mode sort = XN_SORT_DEFERRED; sort <= XN_SORT_FRONT_TO_BACK; sort++) {
        xn_set_target(device, sort == XN_SORT_DEFERRED ? target : XN_BACK_BUFFER);
        xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = sort});
        for (int i = 0; i < 200; i++)
            xn_draw_ex(batch, textures[i / 50 % 2], VEC2((float)(i % 28), (float)(i % 23)), VEC2(1, 1), WHITE,
                       &(xn_sprite_options){.rotation = (float)(i % 3), .depth = (float)(i % 7) / 7});
        xn_sprite_batch_end(batch);
    }
    xn_color texel = RGBA((uint8_t)frame, 0, 0, 255);
    xn_texture_set_data(device, textures[0], &(xn_region){.rect = &RECT(0, 0, 1, 1)}, &texel, sizeof texel);
    xn_present(device);
}

TEST(a_steady_frame_allocates_nothing) {
    xn_texture textures[2] = {solid_texture(4, 4, RED), solid_texture(4, 4, GREEN)};
    xn_texture target = XN_BACK_BUFFER;
    if (has_targets()) target = xn_target_create(device, &(xn_target_desc){.width = 16, .height = 16});
    for (int frame = 0; frame < 8; frame++) draw_frame(batch, textures, target, frame);
    long before = test_watch()->total;
    for (int frame = 0; frame < 8; frame++) draw_frame(batch, textures, target, frame);
    assert_int_equal(test_watch()->total, before);
}

TEST(recreated_textures_do_not_pile_up) {
    long settled = 0;
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 20; i++) {
            xn_texture texture = solid_texture(2, 2, RED);
            xn_sprite_batch_begin(batch, NULL);
            xn_draw_at(batch, texture, 0, 0);
            xn_sprite_batch_end(batch);
            xn_texture_destroy(device, texture);
        }
        xn_device_finish(device);
        if (round == 5) settled = test_watch()->live;
    }
    assert_int_equal(test_watch()->live, settled);
}

/* Stops at the first call that fails. */
static bool draws_a_sprite(const xn_hooks *hooks) {
    xn_device *device = xn_device_create(
        &(xn_device_desc){.width = 4, .height = 4, .renderer = test_renderer()->name, .hooks = *hooks});
    if (!device) return false;
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = 2, .height = 2});
    bool drawn = batch && texture.id &&
                 xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = XN_SORT_BACK_TO_FRONT}) == XN_OK &&
                 xn_draw_at(batch, texture, 0, 0) == XN_OK && xn_sprite_batch_end(batch) == XN_OK &&
                 xn_present(device) == XN_OK;
    xn_device_destroy(device);
    return drawn;
}

TEST(running_out_of_memory_at_any_point_is_reported_and_leaks_nothing) {
    for (long allocation = 1;; allocation++) {
        in_case("allocation %ld fails", allocation);
        watch starved = {.fail_at = allocation};
        xn_hooks hooks = watch_hooks(&starved);
        bool drawn = draws_a_sprite(&hooks);
        assert_int_equal(starved.live, 0);
        if (!drawn) assert_int_equal(starved.result, XN_OUT_OF_MEMORY);
        if (starved.total >= allocation) continue;
        assert_true(drawn && allocation > 1);
        return;
    }
}

/* Counts the reports of running out as well, among the other errors that follow from them. */
typedef struct famine {
    watch watch;
    int reports;
} famine;

static void count_reports(void *user, const xn_message *message) {
    ((famine *)user)->reports += message->result == XN_OUT_OF_MEMORY;
}

static void open_world(world *w, famine *famine) {
    xn_hooks hooks = watch_hooks(&famine->watch);
    hooks.log = count_reports;
    w->device = xn_device_create(
        &(xn_device_desc){.width = SIDE, .height = SIDE, .custom_renderer = test_renderer(), .hooks = hooks});
    assert_non_null(w->batch = xn_sprite_batch_create(w->device));
}

static void close_world(world *w, const famine *famine) {
    xn_device_destroy(w->device);
    w->device = NULL;
    assert_int_equal(famine->watch.live, 0);
}

static void assert_still_draws(const world *w) {
    xn_device_finish(w->device);
    xn_sprite_batch_end(w->batch);
    assert_ok(xn_set_target(w->device, XN_BACK_BUFFER));
    assert_ok(xn_sprite_batch_begin(w->batch, NULL));
    assert_ok(xn_fill_rect(w->batch, (xn_rectf){0, 0, 99, 99}, CYAN, NULL));
    assert_ok(xn_sprite_batch_end(w->batch));
    assert_ok(xn_device_finish(w->device));
    if (has_readback()) assert_pixel(read_picture(HERE, w->device, XN_BACK_BUFFER, 0), 5, 5, CYAN);
}

/* What a failed try leaves cached is not allocated again, so each gets a new device where that is cheap.
 * Elsewhere the slow errands are left out, since a driver would compile their shaders for each try. */
static void starve(const errand *errand, world w) {
    bool renews = starts_quickly();
    if (errand->cost > 1 && !renews) return;
    famine *famine = scratch(sizeof *famine);
    for (long nth = 1, reached = true; reached; nth++) {
        in_case("%s, where allocation %ld fails", errand->name, nth);
        if (!w.device) open_world(&w, famine);
        famine->reports = 0;
        famine->watch.fail_at = famine->watch.total + nth;
        w.random = 1;
        errand->run(&w);
        xn_device_finish(w.device);
        reached = famine->watch.total >= famine->watch.fail_at;
        famine->watch.fail_at = 0;
        assert_int_equal(famine->reports > 0, reached);
        assert_still_draws(&w);
        if (renews || !reached) close_world(&w, famine);
    }
}

TEST(running_out_of_memory_in_any_call_is_reported_and_the_device_goes_on) {
    const supplies *supplies = make_supplies();
    for (int i = 0; i < errand_count(); i++) starve(errand_at(i), (world){.supplies = supplies});
}

TEST(running_out_of_memory_while_compiling_is_reported_and_leaks_nothing) {
    if (test_renderer() != xn_renderer_find("software")) skip_because("plays no part in compiling");
    require_compiler();
    const xn_effect_desc desc = {.source = SPRITE_GLSL
                                 "uniform float level; void main() { color = tint * level; }"};
    for (long nth = 1, reached = true; reached; nth++) {
        in_case("allocation %ld fails", nth);
        watch starved = {.fail_at = nth};
        xn_hooks hooks = watch_hooks(&starved);
        xn_compiled_effect compiled = {0};
        xn_result result = xn_effect_compile(&desc, &hooks, &compiled);
        xn_compiled_effect_free(&compiled, &hooks);
        reached = starved.total >= nth;
        assert_int_equal(result, reached ? XN_OUT_OF_MEMORY : XN_OK);
        assert_int_equal(starved.result, result);
        assert_int_equal(starved.live, 0);
    }
}
