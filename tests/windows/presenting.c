/* What the screen shows of a game's window. */
#include "windows/game.h"

static void resize(xn_game *game, int width, int height) {
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    SetWindowPos(game_window(), NULL, 40, 40, frame.right - frame.left, frame.bottom - frame.top,
                 SWP_NOZORDER);
    assert_true(xn_game_next_frame(game));
}

static void assert_size(xn_game *game, int width, int height) {
    xn_device_info info = xn_device_get_info(xn_game_device(game));
    assert_int_equal(info.width, width);
    assert_int_equal(info.height, height);
    assert_shows_marked_picture(game);
}

TEST(the_picture_follows_the_window) {
    xn_game *game = open_game((xn_game_desc){.resizable = true});
    assert_size(game, 160, 120);
    resize(game, 300, 90);
    assert_size(game, 300, 90);
    ShowWindow(game_window(), SW_MINIMIZE);
    assert_true(xn_game_next_frame(game) && xn_game_next_frame(game));
    assert_true(xn_device_get_presentation(xn_game_device(game)).minimized);
    ShowWindow(game_window(), SW_RESTORE);
    assert_true(xn_game_next_frame(game));
    assert_size(game, 300, 90);
    assert_ok(xn_game_destroy(game));
}

TEST(a_virtual_size_is_scaled_between_black_bars) {
    xn_game *game =
        open_game((xn_game_desc){.resizable = true, .device = {.virtual_width = 20, .virtual_height = 20}});
    resize(game, 200, 80);
    assert_shows_marked_picture(game);
    assert_int_equal(color_distance(shown_at(59, 0), BLACK), 0);
    assert_int_equal(color_distance(shown_at(63, 3), RED), 0);
    assert_int_equal(color_distance(shown_at(64, 4), BLUE), 0);
    assert_int_equal(color_distance(shown_at(140, 79), BLACK), 0);
    assert_ok(xn_game_destroy(game));
}

TEST(full_screen_covers_the_display_and_gives_the_window_back) {
    xn_game *game = open_game((xn_game_desc){.resizable = true});
    assert_ok(xn_game_toggle_full_screen(game));
    assert_true(xn_game_next_frame(game) && xn_game_is_full_screen(game));
    assert_size(game, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN));
    assert_ok(xn_game_toggle_full_screen(game));
    assert_true(xn_game_next_frame(game) && !xn_game_is_full_screen(game));
    assert_size(game, 160, 120);
    assert_ok(xn_game_destroy(game));
}

TEST(a_new_swap_interval_still_shows_the_picture) {
    xn_game *game = open_game((xn_game_desc){0});
    assert_ok(xn_game_set_swap_interval(game, 0));
    assert_shows_marked_picture(game);
    assert_ok(xn_game_destroy(game));
}
