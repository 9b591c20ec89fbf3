/* The renderers on SDL, in a program that uses SDL itself. */
#include "shown.h"

#include <signal.h>

static void require_sdl(void) {
    if (test_renderer()->window_kind != XN_WINDOW_SDL) skip_because("does not draw through SDL");
}

static SDL_Window *open_window(int x, SDL_WindowFlags flags) {
    SDL_Window *window = SDL_CreateWindow("Own", 40, 20, flags);
    assert_true(window && SDL_SetWindowPosition(window, x, 0) && SDL_SyncWindow(window));
    return window;
}

static xn_surface surface_of(SDL_Window *window) {
    return (xn_surface){.window_id = SDL_GetWindowID(window), .width = 40, .height = 20};
}

static xn_device *device_in(SDL_Window *window) {
    xn_surface surface = surface_of(window);
    return xn_device_create(
        &(xn_device_desc){.renderer = test_renderer()->name, .surface = &surface, .hooks = *test_hooks()});
}

/* Later frames make sure that the first has arrived. The window ignores alpha. */
static void assert_shows(xn_device *device, SDL_Window *window, xn_color color) {
    for (int frame = 0; frame < 12; frame++) {
        xn_clear(device, RGBA(color.r, color.g, color.b, 9));
        assert_ok(xn_present(device));
    }
    assert_true(xn_color_equal(shown_pixel(window, 39, 19), color));
}

static void assert_clears(xn_device *device, xn_color color) {
    xn_clear(device, color);
    assert_all(read_picture(HERE, device, XN_BACK_BUFFER, 0), color);
}

TEST(devices_draw_into_the_programs_windows_and_leave_them_open) {
    require_sdl();
    assert_true(SDL_InitSubSystem(SDL_INIT_VIDEO));
    SDL_Window *left = open_window(0, 0), *right = open_window(100, 0);
    xn_device *first = device_in(left), *second = device_in(right);
    assert_shows(first, left, RED);
    assert_shows(second, right, GREEN);
    assert_clears(device, CYAN);
    xn_device_destroy(second);
    assert_shows(first, left, BLUE);
    xn_device_destroy(first);
    replace_test_device((xn_device_desc){.renderer = "software"});
    assert_true(SDL_SetWindowTitle(left, "Still") && SDL_SetWindowTitle(right, "open"));
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    assert_false(SDL_WasInit(SDL_INIT_VIDEO));
}

TEST(a_device_moves_to_another_window) {
    require_sdl();
    SDL_Window *old = open_window(0, 0), *new = open_window(100, 0);
    xn_device *moved = device_in(old);
    assert_shows(moved, old, RED);
    xn_surface surface = surface_of(new);
    assert_ok(xn_device_set_surface(moved, &surface));
    assert_shows(moved, new, GREEN);
    xn_device_destroy(moved);
    SDL_DestroyWindow(old), SDL_DestroyWindow(new);
}

TEST(a_window_id_that_sdl_does_not_know_is_refused) {
    require_sdl();
    assert_null(xn_device_create(&(xn_device_desc){.renderer = test_renderer()->name,
                                                   .surface = &(xn_surface){.window_id = 9999},
                                                   .hooks = *test_hooks()}));
    assert_logged(XN_INVALID_ARGUMENT, "window_id is 9999");
}

TEST(a_windowless_device_leaves_signals_and_hints_alone) {
    require_sdl();
    struct sigaction action;
    sigaction(SIGTERM, NULL, &action);
    assert_true(SDL_WasInit(SDL_INIT_VIDEO) && action.sa_handler == SIG_DFL && SDL_ScreenSaverEnabled());
    assert_null(SDL_GetHint(SDL_HINT_NO_SIGNAL_HANDLERS));
}

TEST(the_programs_gl_context_and_attributes_stay) {
    require_sdl();
    assert_true(SDL_InitSubSystem(SDL_INIT_VIDEO));
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_Window *window = open_window(0, SDL_WINDOW_OPENGL);
    SDL_GLContext own = SDL_GL_CreateContext(window);
    if (!own) skip_because("has no GL context to share a thread with");
    assert_clears(another_device((xn_device_desc){0}), YELLOW);
    assert_clears(device, GREEN);
    replace_test_device((xn_device_desc){.renderer = "software"});
    int major = 0;
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, &major);
    assert_true(SDL_GL_GetCurrentContext() == own && major == 3);
    SDL_GL_DestroyContext(own);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

TEST(a_windowless_opengl_device_shares_the_thread) {
    require_sdl();
    const xn_renderer_desc *opengl = xn_renderer_find("opengl");
    if (!opengl || !opengl->probe().available) skip_because("has no opengl to share a thread with");
    xn_device *other = another_device((xn_device_desc){.renderer = "opengl"});
    for (int turn = 0; turn < 2; turn++) {
        assert_clears(other, turn ? GREEN : CYAN);
        assert_clears(device, turn ? RED : BLUE);
    }
}
