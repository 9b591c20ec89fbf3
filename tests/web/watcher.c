/* A game for window.py, which prints what it is told and shows four colours from a texture. */
#include <stdio.h>
#include <xenna/game.h>
#include <xenna/xenna.h>

static void print_input(const xn_game *game) {
    for (xn_key key = 0; key < XN_KEY_COUNT; key++) {
        if (xn_key_pressed(game, key)) printf("pressed key %d\n", key);
        if (xn_key_released(game, key)) printf("released key %d\n", key);
    }
    xn_vec2 mouse = xn_mouse_position(game), wheel = xn_mouse_wheel(game);
    for (xn_mouse_button button = 0; button < XN_MOUSE_BUTTON_COUNT; button++) {
        if (xn_mouse_pressed(game, button))
            printf("pressed button %d at %.0f %.0f\n", button, mouse.x, mouse.y);
        if (xn_mouse_released(game, button)) printf("released button %d\n", button);
    }
    if (wheel.y != 0) printf("wheel %s\n", wheel.y > 0 ? "away" : "back");
    xn_gamepad pad = xn_gamepad_get(game, 1);
    if (xn_gamepad_pressed(game, 1, XN_GAMEPAD_START))
        printf("start with stick %.0f and trigger %.1f\n", pad.left_stick.y, pad.right_trigger);
    if (xn_gamepad_released(game, 1, XN_GAMEPAD_START) && !pad.connected) puts("unplugged");
}

static void print_event(void *user, xn_device *device, xn_device_event event) {
    (void)user, (void)device;
    if (event == XN_EVENT_RESET) puts("reset");
}

static void print_text(void *user, const char *text) { printf("%s '%s'\n", (const char *)user, text); }

static void print_window(xn_device *device, xn_presentation_info *known) {
    xn_presentation_info now = xn_device_get_presentation(device);
    if (now.window_width != known->window_width || now.window_height != known->window_height)
        printf("window %dx%d at %.0f\n", now.window_width, now.window_height, now.display_scale);
    if (now.full_screen != known->full_screen) printf("full screen %s\n", now.full_screen ? "on" : "off");
    *known = now;
}

/* Alpha is 0 throughout, which a window must ignore. */
static void draw(xn_sprite_batch *batch, xn_texture colors) {
    xn_sprite_batch_begin(batch,
                          &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE, .sampler = &XN_SAMPLER_POINT_CLAMP});
    xn_draw_rect(batch, colors, (xn_rect){0, 0, 100, 100}, (xn_color){255, 255, 255, 0}, NULL);
    xn_sprite_batch_end(batch);
}

static void time_a_frame(xn_game *game, xn_sprite_batch *batch, xn_texture colors) {
    xn_device *device = xn_game_device(game);
    if (!xn_device_limit(device, XN_LIMIT_TIMESTAMP_PERIOD)) {
        puts("timer refused");
        return;
    }
    xn_timer timer = xn_timer_create(device);
    xn_timer_begin(device, timer);
    for (int i = 0; i < 100; i++) draw(batch, colors);
    xn_timer_end(device, timer);
    while (!xn_timer_is_complete(device, timer) && xn_game_next_frame(game)) continue;
    uint64_t time = 0;
    if (xn_timer_nanoseconds(device, timer, &time) == XN_OK && time) puts("timer answered");
}

static void loop(xn_game *game) {
    xn_device *device = xn_game_device(game);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    const xn_color texels[] = {XN_RED, XN_LIME, XN_BLUE, XN_WHITE};
    xn_texture colors = xn_texture_create(
        device, &(xn_texture_desc){.width = 2, .height = 2, .pixels = texels, .size = sizeof texels});
    xn_presentation_info known = {0};
    printf("renderer %s\n", xn_device_get_info(device).renderer);
    while (xn_game_next_frame(game)) {
        print_input(game);
        print_window(device, &known);
        if (xn_key_pressed(game, XN_KEY_F)) xn_game_toggle_full_screen(game);
        if (xn_key_pressed(game, XN_KEY_L)) xn_device_simulate_context_loss(device);
        if (xn_key_pressed(game, XN_KEY_Q)) xn_game_quit(game);
        if (xn_key_pressed(game, XN_KEY_T)) time_a_frame(game, batch, colors);
        draw(batch, colors);
    }
}

int main(void) {
    xn_game *game = xn_game_create(
        &(xn_game_desc){.device = {.virtual_width = 100, .virtual_height = 100, .on_event = print_event},
                        .resizable = true,
                        .on_text = print_text,
                        .user = "typed"});
    void (*volatile run)(xn_game *) = loop; /* a game may reach its loop through a pointer */
    if (game) run(game);
    printf("ended %s\n", xn_result_name(xn_game_destroy(game)));
    return 0;
}
