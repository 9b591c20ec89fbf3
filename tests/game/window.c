/* Games in a window, driven by pushed SDL events and a virtual gamepad. */
#include "support/picture.h"

#include <SDL3/SDL.h>
#include <xenna/game.h>

static xn_game *open_game(xn_game_desc desc) {
    desc.device.width = 64, desc.device.height = 48;
    desc.device.hooks = *test_hooks();
    if (!desc.device.renderer) desc.device.renderer = "software";
    if (desc.step == 0) desc.step = 0.002f;
    xn_game *game = xn_game_create(&desc);
    assert_true(xn_game_next_frame(game));
    return game;
}

static void push_key(SDL_Scancode key, bool down, bool repeat) {
    SDL_EventType type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP;
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .scancode = key, .down = down, .repeat = repeat}});
}

TEST(a_tap_between_frames_is_seen_by_exactly_one_update) {
    xn_game *game = open_game((xn_game_desc){0});
    push_key(SDL_SCANCODE_SPACE, true, false), push_key(SDL_SCANCODE_SPACE, false, false);
    SDL_Delay(10);
    xn_game_next_frame(game);
    int updates = 0, presses = 0, releases = 0;
    for (; xn_game_next_update(game); updates++) {
        presses += xn_key_pressed(game, XN_KEY_SPACE);
        releases += xn_key_released(game, XN_KEY_SPACE);
    }
    assert_true(updates >= 5 && presses == 1 && releases == 1);
    assert_true(xn_key_pressed(game, XN_KEY_SPACE)); /* drawing code sees it too */

    push_key(SDL_SCANCODE_SPACE, true, true);
    xn_game_next_frame(game);
    assert_false(xn_key_pressed(game, XN_KEY_SPACE));
    xn_game_destroy(game);
}

TEST(the_loop_never_runs_ahead_of_real_time) {
    Uint64 start = SDL_GetTicks();
    xn_game *game = open_game((xn_game_desc){.step = 0.02f});
    for (int frame = 0; frame < 5; frame++)
        assert_true(xn_game_next_frame(game) && xn_game_next_update(game));
    assert_true(SDL_GetTicks() - start >= 99);
    xn_game_destroy(game);
}

TEST(a_variable_step_keeps_to_a_new_swap_interval) {
    xn_game *game = open_game((xn_game_desc){.variable_step = true, .device.no_vsync = true});
    float rate = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(xn_game_window(game)))->refresh_rate;
    assert_ok(xn_game_set_swap_interval(game, 2));
    assert_fails(xn_game_set_swap_interval(game, -1), XN_INVALID_ARGUMENT, "interval");
    for (int frame = 0; frame < 2; frame++) assert_true(xn_game_next_frame(game));
    assert_true(xn_game_get_time(game).elapsed > 1.9f / (rate > 0 ? rate : 60));
    xn_game_destroy(game);
}

TEST(mouse_events_add_up_over_a_frame) {
    xn_game *game = open_game((xn_game_desc){0});
    for (int i = 0; i < 2; i++) SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = 1}});
    SDL_PushEvent(&(SDL_Event){
        .button = {
            .type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = SDL_BUTTON_RIGHT, .down = true, .x = 7, .y = 9}});
    xn_game_next_frame(game);
    assert_true(xn_mouse_pressed(game, XN_MOUSE_RIGHT) && !xn_mouse_down(game, XN_MOUSE_LEFT));
    assert_true(xn_vec2_equal(xn_mouse_position(game), VEC2(7, 9)));
    assert_true(xn_vec2_equal(xn_mouse_wheel(game), VEC2(0, 2)));
    xn_game_destroy(game);
}

TEST(a_gamepad_is_read_until_it_is_unplugged) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    xn_game *game = open_game((xn_game_desc){0});
    int player = 0;
    while (xn_gamepad_get(game, player).connected) player++;
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD, desc.naxes = SDL_GAMEPAD_AXIS_COUNT,
    desc.nbuttons = XN_GAMEPAD_BUTTON_COUNT;
    SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    xn_game_next_frame(game);
    assert_true(xn_gamepad_get(game, player).connected);

    SDL_SetJoystickVirtualButton(SDL_GetJoystickFromID(id), SDL_GAMEPAD_BUTTON_NORTH, true);
    SDL_SetJoystickVirtualAxis(SDL_GetJoystickFromID(id), SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    xn_game_next_frame(game);
    assert_true(xn_gamepad_pressed(game, player, XN_GAMEPAD_Y));
    assert_float_equal(xn_gamepad_get(game, player).left_stick.y, -1, 1e-3);

    SDL_DetachVirtualJoystick(id);
    xn_game_next_frame(game);
    assert_true(xn_gamepad_released(game, player, XN_GAMEPAD_Y) && !xn_gamepad_get(game, player).connected);
    xn_game_destroy(game);
}

static bool refuse_first_quit(void *user, const SDL_Event *event) {
    return event->type == SDL_EVENT_QUIT && ++*(int *)user == 1;
}

TEST(closing_ends_the_loop_unless_the_program_refuses) {
    int quits = 0;
    xn_game *game = open_game((xn_game_desc){.on_event = refuse_first_quit, .user = &quits});
    for (int i = 0; i < 2; i++) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_QUIT});
        assert_int_equal(xn_game_next_frame(game), i == 0);
    }
    assert_ok(xn_game_destroy(game));
}

static void keep_text(void *user, const char *text) { SDL_strlcat(user, text, 16); }

TEST(text_input_is_on_only_for_a_game_that_takes_text) {
    xn_game *game = open_game((xn_game_desc){0});
    assert_false(SDL_TextInputActive(xn_game_window(game)));
    xn_game_destroy(game);

    char typed[16] = "";
    game = open_game((xn_game_desc){.on_text = keep_text, .user = typed});
    assert_true(SDL_TextInputActive(xn_game_window(game)));
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "é船"}});
    xn_game_next_frame(game);
    assert_string_equal(typed, "é船");
    xn_game_destroy(game);
}

TEST(the_back_buffer_follows_the_window) {
    xn_game *game = open_game((xn_game_desc){.resizable = true});
    SDL_SetWindowSize(xn_game_window(game), 100, 70);
    SDL_SyncWindow(xn_game_window(game));
    assert_true(xn_game_next_frame(game) && xn_game_next_frame(game));
    xn_device_info info = xn_device_get_info(xn_game_device(game));
    assert_true(info.width == 100 && info.height == 70);
    xn_game_destroy(game);
}

/* Presents a blue picture whose top-left pixel is red. */
static void present_marked_corner(xn_game *game) {
    xn_device *device = xn_game_device(game);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_texture red =
        xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = 1, .pixels = &RED, .size = 4});
    xn_clear(device, BLUE);
    xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, red, 0, 0), xn_sprite_batch_end(batch);
    assert_true(xn_game_next_frame(game));
}

TEST(software_shows_its_picture_upright_in_the_window) {
    xn_game *game = open_game((xn_game_desc){0});
    present_marked_corner(game);
    SDL_Surface *shown = SDL_GetWindowSurface(xn_game_window(game));
    xn_color top = BLACK, bottom = BLACK;
    SDL_ReadSurfacePixel(shown, 0, 0, &top.r, &top.g, &top.b, NULL);
    SDL_ReadSurfacePixel(shown, 0, 47, &bottom.r, &bottom.g, &bottom.b, NULL);
    assert_true(xn_color_equal(top, RED) && xn_color_equal(bottom, BLUE));
    xn_game_destroy(game);
}

static xn_color window_pixel(SDL_Window *window, int x, int y) {
    xn_color color = BLACK;
    SDL_ReadSurfacePixel(SDL_GetWindowSurface(window), x, y, &color.r, &color.g, &color.b, NULL);
    return color;
}

TEST(a_virtual_size_places_the_picture_and_the_mouse) {
    xn_game *game = open_game((xn_game_desc){.device = {.virtual_width = 12, .virtual_height = 12}});
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 32, .y = 8, .xrel = 8}});
    present_marked_corner(game);
    assert_true(xn_vec2_equal(xn_mouse_position(game), VEC2(6, 2)));
    assert_true(xn_vec2_equal(xn_mouse_motion(game), VEC2(2, 0)));
    const xn_color row[] = {BLACK, BLACK, RED, BLUE};
    for (int i = 0; i < COUNT_OF(row); i++)
        assert_true(xn_color_equal(window_pixel(xn_game_window(game), 4 * i + 3, 3), row[i]));
    xn_game_destroy(game);
}

TEST(full_screen_is_reported_as_the_window_has_it) {
    xn_game *game = open_game((xn_game_desc){0});
    for (int turn = 0; turn < 2; turn++) {
        assert_ok(xn_game_toggle_full_screen(game));
        assert_true(xn_game_next_frame(game));
        int width, height;
        SDL_GetWindowSizeInPixels(xn_game_window(game), &width, &height);
        assert_int_equal(xn_game_is_full_screen(game),
                         !!(SDL_GetWindowFlags(xn_game_window(game)) & SDL_WINDOW_FULLSCREEN));
        assert_int_equal(xn_device_get_presentation(xn_game_device(game)).window_width, width);
        /* X11 without a window manager has no full screen. */
        if (!SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen")) assert_int_equal(width > 64, !turn);
    }
    xn_game_destroy(game);
}

TEST(a_scaled_display_gives_more_pixels_and_the_same_logical_size) {
    const char *driver = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    if (!driver || SDL_strcmp(driver, "x11") != 0) skip_because("is not on X11, whose scale can be set");
    SDL_SetHint(SDL_HINT_VIDEO_X11_SCALING_FACTOR, "2");
    xn_game *game = open_game((xn_game_desc){0});
    xn_presentation_info shown = xn_device_get_presentation(xn_game_device(game));
    xn_game_destroy(game);
    SDL_ResetHint(SDL_HINT_VIDEO_X11_SCALING_FACTOR);
    assert_true(shown.display_scale == 2 && shown.logical_width == 64 && shown.back_buffer_width == 128);
}

static bool copy_to_window(void *window, const void *pixels, int width, int height, size_t pitch) {
    SDL_Surface *to = SDL_GetWindowSurface(window);
    return SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGBX32, pixels, (int)pitch, to->format,
                             to->pixels, to->pitch) &&
           SDL_UpdateWindowSurface(window);
}

TEST(a_device_draws_into_a_window_that_the_program_made) {
    static const xn_pixel_service service = {copy_to_window};
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_true(SDL_InitSubSystem(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("Own", 40, 20, 0);
    xn_device *guest = another_device((xn_device_desc){
        .surface = &(xn_surface){.user = window, .pixels = &service, .width = 40, .height = 20},
        .virtual_width = 5,
        .virtual_height = 5});
    xn_clear(guest, GREEN);
    assert_ok(xn_present(guest));
    assert_true(xn_color_equal(window_pixel(window, 9, 0), BLACK) &&
                xn_color_equal(window_pixel(window, 10, 0), GREEN));
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

/* GL counts rows from the bottom. Mesa's CPU drivers keep the back buffer's pixels over a swap. */
static xn_color gl_window_pixel(int x, int y) {
    enum { READ_FRAMEBUFFER = 0x8ca8, RGBA_LAYOUT = 0x1908, UNSIGNED_BYTE = 0x1401 };
    xn_color color = BLACK;
    ((void (*)(unsigned, unsigned))SDL_GL_GetProcAddress("glBindFramebuffer"))(READ_FRAMEBUFFER, 0);
    ((void (*)(int, int, int, int, unsigned, unsigned, void *))SDL_GL_GetProcAddress("glReadPixels"))(
        x, y, 1, 1, RGBA_LAYOUT, UNSIGNED_BYTE, &color);
    return color;
}

static void require_mesa(const char *name) {
    const xn_renderer_desc *renderer = xn_renderer_find(name);
    if (!renderer || !renderer->probe().emulated)
        skip_because("'%s' is absent, or not on Mesa's CPU driver", name);
}

static void assert_gl_presents_upright(xn_game *game) {
    present_marked_corner(game);
    assert_true(xn_color_equal(gl_window_pixel(0, 47), RED) && xn_color_equal(gl_window_pixel(0, 0), BLUE));
}

TEST(gl_shows_its_picture_upright_in_the_window) {
    for (int es = 0; es < 2; es++) {
        const char *name = es ? "gles" : "opengl";
        require_mesa(name);
        xn_game *game = open_game((xn_game_desc){.device.renderer = name});
        assert_gl_presents_upright(game);
        assert_ok(xn_device_simulate_context_loss(xn_game_device(game)));
        assert_gl_presents_upright(game);
        assert_ok(xn_game_destroy(game));
    }
}

static void assert_clears(xn_device *device, xn_color color) {
    xn_clear(device, color);
    assert_all(read_picture(HERE, device, XN_BACK_BUFFER, 0), color);
}

TEST(a_gl_window_and_a_windowless_device_share_a_thread) {
    const char *driver = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    if (driver && !SDL_strcmp(driver, "offscreen"))
        skip_because("is on SDL's offscreen driver, which would terminate the shared EGL display");
    require_mesa("opengl");
    xn_device *windowless = another_device((xn_device_desc){.renderer = "opengl"});
    xn_game *game = open_game((xn_game_desc){.device.renderer = "opengl"});
    for (int turn = 0; turn < 2; turn++) {
        assert_clears(windowless, turn ? GREEN : CYAN);
        assert_gl_presents_upright(game);
    }
    assert_ok(xn_game_destroy(game));
    assert_clears(windowless, YELLOW);
}

int main(void) {
    int status = run_tests_on("software", NULL);
    SDL_Quit();
    return status;
}
