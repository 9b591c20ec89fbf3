/* The game's window. One folder implements it, such as sdl/ or win32/, or else no_window.c. */
#ifndef XN_GAME_WINDOW_H
#define XN_GAME_WINDOW_H

#include "base/context.h"
#include "game/input.h"

#include <xenna/game.h>

typedef struct xn_window xn_window;

/* Connects to the display. Without one it gives XN_OK and no window if `optional`, else an error. */
xn_result xn_window_connect(xn_context *context, const xn_game_desc *desc, bool optional, xn_window **window);

/* NULL is ignored. */
void xn_window_disconnect(xn_window *window);

/* Opens the window, in place of any before it, and makes a device on `renderer` that presents to it. */
xn_device *xn_window_open(xn_window *window, const xn_game_desc *desc, const xn_renderer_desc *renderer);

typedef struct xn_window_status {
    bool closed;
    xn_surface surface;  /* as it is now; 0x0 while it is minimised */
    float refresh_rate;  /* of its display, in hertz */
    bool awaits_context; /* it has lost its GL context, and the system is yet to give it back */
} xn_window_status;

/* Takes all pending events. The mouse is given in physical pixels, in `window_mouse` and `window_motion`. */
xn_window_status xn_window_poll(xn_window *window, xn_input *input);

struct SDL_Window *xn_window_handle(const xn_window *window);

/* ---- For the implementations ---- */

/* In logical pixels. */
xn_result xn_window_choose_size(xn_context *context, const xn_game_desc *desc, int *width, int *height);

xn_device *xn_window_make_device(const xn_game_desc *desc, const xn_renderer_desc *renderer,
                                 xn_surface surface);

/* What xn_window_connect logs and gives where there is no display. */
xn_result xn_window_refuse(xn_context *context, const char *reason, bool optional);

#endif
