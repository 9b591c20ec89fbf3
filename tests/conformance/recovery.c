/* Losing the context, and what comes back. */
#include <string.h>

#include "shapes.h"

static char events[32];

static void note_event(void *user, xn_device *device, xn_device_event event) {
    (void)user, (void)device;
    events[strlen(events)] = "LSR"[event];
}

/* The test's renderer, claiming that it can lose its context, and failing on demand. */
static struct {
    bool fails_submit, fails_create;
} faults;

static xn_hooks renderer_hooks;

static xn_result report_loss(void) {
    renderer_hooks.log(renderer_hooks.user,
                       &(xn_message){XN_LOG_ERROR, XN_DEVICE_LOST, "the GPU is unplugged"});
    return XN_DEVICE_LOST;
}

static xn_result create_fragile(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    renderer_hooks = args->hooks;
    faults.fails_submit = false;
    xn_result result = faults.fails_create ? report_loss() : test_renderer()->create(args, caps, renderer);
    caps->can_lose_context = true;
    return result;
}

static xn_result submit_fragile(void *renderer, const xn_submission *submission) {
    xn_result result = test_renderer()->functions->submit(renderer, submission);
    return faults.fails_submit ? report_loss() : result;
}

/* It becomes the test's device. */
static xn_device *use_fragile_device(bool no_recovery) {
    static xn_renderer_functions functions;
    static xn_renderer_desc fragile;
    functions = *test_renderer()->functions, fragile = *test_renderer();
    functions.submit = submit_fragile;
    fragile.create = create_fragile, fragile.functions = &functions;
    faults.fails_create = false;
    memset(events, 0, sizeof events);
    return replace_test_device(
        (xn_device_desc){.custom_renderer = &fragile, .no_recovery = no_recovery, .on_event = note_event});
}

#define TEST_FRAGILE(name)                                                                                   \
    static void name##_on(xn_device *device, xn_sprite_batch *batch);                                        \
    TEST(name) {                                                                                             \
        xn_device *fragile = use_fragile_device(false);                                                      \
        name##_on(fragile, xn_sprite_batch_create(fragile));                                                 \
    }                                                                                                        \
    static void name##_on(xn_device *device, __attribute__((unused)) xn_sprite_batch *batch)

TEST_WITH(loss_can_be_simulated_exactly_where_it_can_happen, .on_event = note_event) {
    memset(events, 0, sizeof events);
    bool can_lose = xn_device_get_info(device).can_lose_context;
    if (can_lose)
        assert_ok(xn_device_simulate_context_loss(device));
    else
        assert_fails(xn_device_simulate_context_loss(device), XN_NOT_SUPPORTED, "cannot lose");
    assert_string_equal(events, can_lose ? "LSR" : "");
}

TEST_FRAGILE(a_loss_in_a_frame_is_mended_by_present) {
    xn_texture art = art_texture("RG/BW");
    faults.fails_submit = true;
    assert_ok(xn_present(device));
    assert_ok(xn_present(device));
    assert_string_equal(events, "LSR");
    assert_art(picture_of(art), 0, 0, "RG/BW");
}

TEST_FRAGILE(every_level_keeps_its_texels) {
    xn_texture texture = texture_with_mips(solid_picture(4, 4, RED));
    xn_texture_set_data(device, texture, &(xn_region){.level = 1, .rect = &RECT(1, 0, 1, 1)}, &GREEN, 4);
    xn_texture_set_data(device, texture, &(xn_region){.rect = &RECT(0, 0, 1, 1)}, &BLUE, 4);
    xn_texture untouched = xn_texture_create(device, &(xn_texture_desc){.width = 2, .height = 2});
    assert_ok(xn_device_simulate_context_loss(device));
    assert_art(picture_of(texture), 0, 0, "BR/RR");
    assert_art(picture_of_level(texture, 1), 0, 0, "RG/RR");
    assert_pixel_near(picture_of_level(texture, 2), 0, 0, RED, 16); /* made again from level 0 */
    assert_all(picture_of(untouched), CLEAR);
}

TEST_FRAGILE(buffers_effects_and_states_work_on) {
    const vertex quad[] = {QUAD(2, 2, 8, 8, GREEN)};
    apply_vertex_colors();
    xn_vertex_buffer buffer = xn_vertex_buffer_create(
        device, &(xn_vertex_buffer_desc){
                    .format = &XN_POSITION_COLOR, .count = 6, .vertices = quad, .write_only = true});
    xn_set_viewport(device, (xn_viewport){16, 16, 16, 16, 0, 1});
    for (int round = 0; round < 3; round++) {
        draw_buffer(buffer, 2);
        assert_only(screen(), RECT(17, 17, 4, 4), GREEN);
        assert_ok(xn_device_simulate_context_loss(device));
        assert_all(screen(), BLACK);
    }
}

TEST_FRAGILE(an_open_batch_keeps_its_sprites_and_text) {
    picture drawn[2];
    for (int loses = 0; loses < 2; loses++) {
        xn_texture doomed = solid_texture(2, 2, RED);
        xn_clear(device, BLACK);
        xn_sprite_batch_begin(batch, NULL);
        xn_draw_string(batch, xn_font_builtin(device), "Hi", VEC2(0, 8), WHITE);
        xn_draw_at(batch, doomed, 0, 0);
        if (loses) xn_device_simulate_context_loss(device);
        xn_draw_at(batch, doomed, 4, 0);
        xn_texture_destroy(device, doomed);
        if (loses) xn_device_simulate_context_loss(device);
        xn_sprite_batch_end(batch);
        drawn[loses] = screen();
    }
    assert_art(drawn[1], 0, 0, "RR..RR.");
    assert_picture(drawn[1], drawn[0], 0);
}

TEST_FRAGILE(a_target_reports_lost_content_until_it_is_bound) {
    require_targets();
    xn_texture target = xn_target_create(device, &(xn_target_desc){.width = 2, .height = 2});
    for (int round = 0; round < 2; round++) {
        xn_set_target(device, target), xn_clear(device, RED), xn_set_target(device, XN_BACK_BUFFER);
        assert_false(xn_texture_get_info(device, target).content_lost);
        assert_all(picture_of(target), RED);
        xn_device_simulate_context_loss(device);
        assert_true(xn_texture_get_info(device, target).content_lost);
        assert_all(picture_of(target), CLEAR);
    }
}

TEST_FRAGILE(a_readback_is_lost_and_a_query_counts_again) {
    require_readback();
    require_capability(XN_CAP_OCCLUSION_QUERY);
    xn_readback readback = xn_readback_begin(device, solid_texture(1, 1, RED), NULL);
    xn_query query = xn_query_create(device);
    apply_vertex_colors();
    for (int round = 0; round < 2; round++) {
        uint64_t count;
        xn_query_begin(device, query);
        draw_vertices(XN_TRIANGLE_LIST, 2, (vertex[]){QUAD(0, 0, 3, 3, RED)}, 6);
        xn_query_end(device, query);
        if (!round) xn_device_simulate_context_loss(device);
        assert_ok(xn_query_pixel_count(device, query, &count));
        assert_int_equal(count, round ? 9 : 0);
    }
    assert_fails(xn_readback_get_data(device, readback, scratch(4), 4), XN_DEVICE_LOST, "lost");
}

TEST_FRAGILE(present_tries_again_until_a_context_can_be_made) {
    xn_texture art = art_texture("RG");
    faults.fails_submit = faults.fails_create = true;
    for (int frame = 0; frame < 2; frame++) {
        assert_fails(xn_present(device), XN_DEVICE_LOST, "unplugged");
        assert_true(xn_device_get_info(device).is_lost);
        assert_fails(xn_clear(device, RED), XN_DEVICE_LOST, "lost");
    }
    assert_ok(xn_device_resize(device, 9, 7));
    faults.fails_create = false;
    assert_ok(xn_present(device));
    assert_string_equal(events, "LSR");
    assert_int_equal(xn_texture_get_info(device, XN_BACK_BUFFER).width, 9);
    assert_art(picture_of(art), 0, 0, "RG");
}

TEST(without_recovery_a_loss_is_final) {
    xn_device *fragile = use_fragile_device(true);
    solid_texture(1, 1, RED);
    faults.fails_submit = true;
    for (int frame = 0; frame < 2; frame++)
        assert_fails(xn_present(fragile), XN_DEVICE_LOST, "recovery is off");
    assert_string_equal(events, "L");
    replace_test_device((xn_device_desc){0}); /* a test must end on a device that works */
}

TEST(a_lost_device_frees_what_its_objects_own_without_an_error) {
    xn_device *fragile = use_fragile_device(true);
    xn_font_builtin(fragile);
    assert_fails(xn_device_simulate_context_loss(fragile), XN_DEVICE_LOST, "recovery is off");
    replace_test_device((xn_device_desc){0});
}

static void misbehave(void *user, xn_device *device, xn_device_event event) {
    (void)user, (void)event;
    assert_fails(xn_present(device), XN_INVALID_OPERATION, "callback");
    xn_device_destroy(device);
    assert_logged(XN_INVALID_OPERATION, "callback");
}

TEST_WITH(an_event_handler_cannot_present_or_destroy, .on_event = misbehave) {
    if (!xn_device_get_info(device).can_lose_context) skip_because("cannot lose its context");
    assert_ok(xn_device_simulate_context_loss(device));
}

static long blocks_for_a_texture(xn_device *device) {
    const xn_texture_desc desc = {.width = 8, .height = 8};
    xn_texture_create(device, &desc);
    long before = test_watch()->live;
    xn_texture_create(device, &desc);
    return test_watch()->live - before;
}

TEST(a_texture_has_one_copy_and_only_where_recovery_needs_it) {
    bool can_lose = xn_device_get_info(device).can_lose_context;
    long plain = blocks_for_a_texture(device), off = blocks_for_a_texture(use_fragile_device(true));
    assert_int_equal(plain, off + can_lose);
    assert_int_equal(blocks_for_a_texture(use_fragile_device(false)), off + 1);
}
