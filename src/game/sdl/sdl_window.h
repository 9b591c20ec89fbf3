/* What the files of the SDL3 window share. */
#ifndef XN_GAME_SDL_SDL_WINDOW_H
#define XN_GAME_SDL_SDL_WINDOW_H

#include "base/sdl/sdl.h"
#include "game/window.h"

struct xn_window {
    xn_context *context;
    const xn_sdl *sdl;
    SDL_InitFlags subsystems;

    SDL_Window *handle;
    SDL_Gamepad *gamepads[XN_MAX_GAMEPADS];
    bool (*on_event)(void *user, const SDL_Event *event);
    void (*on_text)(void *user, const char *text);
    void *user;
};

/* The window as it is now, with its services. */
xn_surface xn_sdl_describe_surface(xn_window *window);

#endif
