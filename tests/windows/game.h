/* A game in a real window, on the test's renderer. */
#ifndef WINDOWS_GAME_H
#define WINDOWS_GAME_H

#include "support/picture.h"

#include <windows.h>
#include <xenna/game.h>

#define TITLE "Fenêtre 窓"

static inline HWND game_window(void) { return FindWindowW(L"Xenna", L"" TITLE); }

static inline xn_game *open_game(xn_game_desc desc) {
    desc.title = TITLE;
    desc.device.width = 160, desc.device.height = 120;
    desc.device.hooks = *test_hooks();
    desc.device.custom_renderer = test_renderer();
    desc.step = 0.002f;
    xn_game *game = xn_game_create(&desc);
    assert_true(xn_game_next_frame(game));
    assert_non_null(game_window());
    return game;
}

static inline xn_color shown_at(int x, int y) {
    POINT point = {x, y};
    ClientToScreen(game_window(), &point);
    HDC desktop = GetDC(NULL);
    COLORREF color = GetPixel(desktop, point.x, point.y);
    ReleaseDC(NULL, desktop);
    return RGBA(GetRValue(color), GetGValue(color), GetBValue(color), 255);
}

/* Draws a blue picture whose top-left pixel is red until the screen has it, which may take a few frames. */
static inline void assert_shows_marked_picture(xn_game *game) {
    xn_device *device = xn_game_device(game);
    xn_sprite_batch *batch = xn_sprite_batch_create(device);
    xn_texture red =
        xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = 1, .pixels = &RED, .size = 4});
    bool is_shown = false;
    for (int tries = 0; tries < 200 && !is_shown; tries++) {
        xn_clear(device, BLUE);
        xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, red, 0, 0), xn_sprite_batch_end(batch);
        assert_true(xn_game_next_frame(game));
        Sleep(10);
        xn_rect area = xn_device_get_presentation(device).destination;
        is_shown = !color_distance(shown_at(area.x, area.y), RED) &&
                   !color_distance(shown_at(area.x + area.width - 1, area.y + area.height - 1), BLUE);
    }
    assert_true(is_shown);
}

#endif
