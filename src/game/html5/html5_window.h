/* What the files of the browser's window share. The window is the page's canvas. */
#ifndef XN_GAME_HTML5_HTML5_WINDOW_H
#define XN_GAME_HTML5_HTML5_WINDOW_H

#include "game/window.h"

#define XN_CANVAS "#canvas"

struct xn_window {
    xn_context *context;
    xn_input *input; /* Events come while the game sleeps. NULL before the first poll. */
    void (*on_text)(void *user, const char *text);
    void *user;
    bool uses_gl;
    bool has_gamepad[XN_MAX_GAMEPADS];
    long finger; /* the touch that acts as the mouse */
    bool is_touched;

    long frame_request;
    double last_refresh, refresh_period; /* in milliseconds */
};

/* events.c */
void xn_html5_listen(xn_window *window, bool on);
void xn_html5_read_gamepads(xn_window *window, xn_input *input);

/* keys.c. Takes a KeyboardEvent's `code`, and gives 0 for one that has no xn_key. */
int xn_html5_key(const char *code);

#endif
