/* Presenting, judged by what the X server shows. */
#include "shown.h"

#include <dlfcn.h>
#include <xenna/game.h>

/* The few calls needed from Xlib, which SDL has loaded. */
xn_color shown_pixel(SDL_Window *shown, int x, int y) {
    enum { Z_PIXMAP = 2 };
    void *xlib = dlopen("libX11.so.6", RTLD_NOW);
    void *(*get_image)(void *, unsigned long, int, int, unsigned, unsigned, unsigned long, int) =
        dlsym(xlib, "XGetImage");
    unsigned long (*get_pixel)(void *, int, int) = dlsym(xlib, "XGetPixel");
    int (*destroy_image)(void *) = dlsym(xlib, "XDestroyImage");
    SDL_PropertiesID window = SDL_GetWindowProperties(shown);
    void *image =
        get_image(SDL_GetPointerProperty(window, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL),
                  (unsigned long)SDL_GetNumberProperty(window, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0), x, y, 1,
                  1, ~0ul, Z_PIXMAP);
    unsigned long bits = get_pixel(image, 0, 0);
    destroy_image(image);
    dlclose(xlib);
    return RGBA((uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, 255);
}

static xn_game *open_game(xn_device_desc desc) {
    desc.width = 64, desc.height = 48, desc.renderer = test_renderer()->name, desc.hooks = *test_hooks();
    xn_game *game = xn_game_create(&(xn_game_desc){.device = desc, .resizable = true, .step = 0.002f});
    assert_true(xn_game_next_frame(game));
    return game;
}

/* Blue, with one red logical pixel. Later frames make sure that the first has arrived. */
static void show_mark(xn_game *game, float x, float y) {
    xn_device *device = xn_game_device(game);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_texture red =
        xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = 1, .pixels = &RED, .size = 4});
    for (int frame = 0; frame < 12; frame++) {
        xn_clear(device, BLUE);
        xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, red, x, y), xn_sprite_batch_end(batch);
        assert_true(xn_game_next_frame(game));
    }
}

#define assert_shown(game, x, y, color)                                                                      \
    assert_true(xn_color_equal(shown_pixel(xn_game_window(game), x, y), color))

TEST(the_picture_is_upright_and_follows_the_windows_size) {
    xn_game *game = open_game((xn_device_desc){0});
    static const int sizes[][2] = {{64, 48}, {200, 130}, {20, 30}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int right = sizes[i][0] - 1, bottom = sizes[i][1] - 1;
        SDL_SetWindowSize(xn_game_window(game), sizes[i][0], sizes[i][1]);
        SDL_SyncWindow(xn_game_window(game));
        show_mark(game, (float)right, 0);
        assert_shown(game, right, 0, RED);
        assert_shown(game, right, bottom, BLUE);
        assert_shown(game, right - 1, 0, BLUE);
    }
    assert_ok(xn_game_destroy(game));
}

TEST(letterboxing_has_black_bars) {
    xn_game *game = open_game((xn_device_desc){.virtual_width = 12, .virtual_height = 12});
    show_mark(game, 0, 0);
    assert_shown(game, 7, 3, BLACK);
    assert_shown(game, 8, 3, RED);
    assert_shown(game, 12, 3, BLUE);
    assert_ok(xn_game_destroy(game));
}

TEST(overscan_cuts_the_picture) {
    xn_game *game = open_game((xn_device_desc){
        .virtual_width = 16, .virtual_height = 16, .presentation_mode = XN_PRESENT_OVERSCAN});
    show_mark(game, 0, 2);
    assert_shown(game, 1, 1, RED);
    assert_shown(game, 1, 6, BLUE);
    assert_ok(xn_game_destroy(game));
}

TEST(the_window_outlives_changes_of_interval_and_a_lost_device) {
    xn_game *game = open_game((xn_device_desc){0});
    for (int interval = 0; interval <= 2; interval++) {
        assert_ok(xn_device_set_swap_interval(xn_game_device(game), interval));
        if (interval == 2) assert_ok(xn_device_simulate_context_loss(xn_game_device(game)));
        show_mark(game, (float)interval, 0);
        assert_shown(game, interval, 0, RED);
    }
    assert_ok(xn_game_destroy(game));
}

int main(int argc, char **argv) {
    int status = argc > 1 ? run_tests_on(argv[1], argv[2]) : 2;
    SDL_Quit();
    return status;
}
