/* What the files of the Win32 window share. */
#ifndef XN_GAME_WIN32_WIN32_WINDOW_H
#define XN_GAME_WIN32_WIN32_WINDOW_H

#include "game/window.h"

#include <windows.h>
#include <xinput.h>

typedef struct xn_gamepads {
    __typeof__(XInputGetState) *get_state; /* NULL without XInput */
    DWORD users[XN_MAX_GAMEPADS];          /* XInput's number for each player's gamepad */
    int64_t next_search;
} xn_gamepads;

struct xn_window {
    xn_context *context;
    HWND handle;
    bool (*on_message)(void *user, const xn_win32_message *message);
    void (*on_text)(void *user, const char *text);
    void *user;

    xn_input *input; /* NULL until the first poll */
    bool closed, has_mouse;
    wchar_t high_surrogate; /* of a character whose second half is yet to come, or 0 */
    xn_gamepads gamepads;

    bool full_screen;
    LONG windowed_style;
    WINDOWPLACEMENT windowed_place;
    uint32_t *pixels; /* the last frame that came through the pixel service, as GDI takes it */
    int pixels_width, pixels_height;
};

/* The window as it is now, with its services. */
xn_surface xn_win32_describe_surface(xn_window *window);
void xn_win32_show_pixels(const xn_window *window, HDC canvas);

/* False if the message is not input, or if Windows should see it too. */
bool xn_win32_take_input(xn_window *window, const xn_win32_message *message);

void xn_win32_find_xinput(xn_gamepads *gamepads);
void xn_win32_poll_gamepads(xn_gamepads *gamepads, xn_input *input);

#endif
