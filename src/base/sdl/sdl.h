/* SDL3, loaded on first use so that a program starts without it. A program that links it gets the same copy.
 */
#ifndef XN_BASE_SDL_SDL_H
#define XN_BASE_SDL_SDL_H

#include "base/context.h"
#include "base/sdl/functions.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>
#include <xenna/color.h>
#include <xenna/rect.h>
#include <xenna/surface.h>

typedef struct xn_sdl {
#define XN_SDL_MEMBER(name) __typeof__(SDL_##name) *(name);
    XN_SDL_FUNCTIONS(XN_SDL_MEMBER)
#undef XN_SDL_MEMBER
    SDL_PropertiesID (*GetGPUDeviceProperties)(SDL_GPUDevice *device); /* NULL before SDL 3.4 */
} xn_sdl;

/* Gives NULL, and a static `reason`, if there is no SDL3 to load. */
const xn_sdl *xn_sdl_load(const char **reason);

/* SDL's video functions take no locks, and devices on different threads call them under this one. */
void xn_sdl_lock(void);
void xn_sdl_unlock(void);

/* Takes a share in SDL's video subsystem for a renderer, or gives NULL and a static `reason`. If this starts
 * it, signals and the screen saver are left alone. Call these two under the lock. */
const xn_sdl *xn_sdl_join_video(const char **reason);
void xn_sdl_leave_video(const xn_sdl *sdl);

/* The window that the surface's `window_id` names. */
xn_result xn_sdl_find_window(const xn_sdl *sdl, xn_context *context, const xn_surface *surface,
                             SDL_Window **window);

/* Writes "`name`, SDL 3.4.0 on `driver`". */
void xn_sdl_name_adapter(const xn_sdl *sdl, const char *name, const char *driver, char *text, size_t size);

static inline SDL_Rect xn_sdl_rect(xn_rect rect) {
    return (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

static inline SDL_FColor xn_sdl_color(xn_color color) {
    return (SDL_FColor){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                        (float)color.a / 255};
}

/* Reports SDL's last error: "SDL failed while `doing`: ...". */
#define XN_SDL_FAIL(sdl, context, result, doing)                                                             \
    XN_FAIL(context, result, "SDL failed while %s: %s", doing, (sdl)->GetError())

#endif
