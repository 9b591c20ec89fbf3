#ifndef GAME_SHOWN_H
#define GAME_SHOWN_H

#include "support/picture.h"

#include <SDL3/SDL.h>

/* What the X server shows at that place in the window. */
xn_color shown_pixel(SDL_Window *shown, int x, int y);

#endif
