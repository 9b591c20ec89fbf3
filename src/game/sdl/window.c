/* Opening and closing the window. */
#include "base/current_gl.h"
#include "base/memory.h"
#include "game/sdl/sdl_window.h"

#include <string.h>
#include <xenna/renderer.h>

/* These return why there can be no window, or NULL. */
static const char *start_subsystem(xn_window *window, SDL_InitFlags subsystem) {
    xn_sdl_lock();
    bool started = window->sdl->InitSubSystem(subsystem);
    xn_sdl_unlock();
    if (!started) return window->sdl->GetError();
    window->subsystems |= subsystem;
    return NULL;
}

static const char *start_video(xn_window *window, bool optional) {
    const char *reason;
    const xn_sdl *sdl = window->sdl = xn_sdl_load(&reason);
    if (!sdl || (reason = start_subsystem(window, SDL_INIT_VIDEO))) return reason;

    /* SDL falls back on drivers that show nothing. Only a program that asks for one gets it. */
    const char *driver = sdl->GetCurrentVideoDriver();
    bool invisible = !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
    if (invisible && (optional || !sdl->GetHint(SDL_HINT_VIDEO_DRIVER))) return "there is no display";

    /* X11 takes pixels directly. SDL would send them through GL, which may itself run on the CPU. */
    if (!strcmp(driver, "x11"))
        sdl->SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    return NULL;
}

xn_result xn_window_connect(xn_context *context, const xn_game_desc *desc, bool optional,
                            xn_window **window) {
    xn_window *made = xn_allocate(context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_window){
        .context = context, .on_event = desc->on_event, .on_text = desc->on_text, .user = desc->user};
    const char *reason = start_video(made, optional);
    if (reason) {
        xn_result result = xn_window_refuse(context, reason, optional);
        xn_window_disconnect(made);
        return result;
    }
    if ((reason = start_subsystem(made, SDL_INIT_GAMEPAD))) XN_INFO(context, "gamepads are off: %s", reason);
    *window = made;
    return XN_OK;
}

void xn_window_disconnect(xn_window *window) {
    if (!window) return;
    for (int player = 0; player < XN_MAX_GAMEPADS; player++)
        if (window->gamepads[player]) window->sdl->CloseGamepad(window->gamepads[player]);
    xn_sdl_lock();
    if (window->handle) window->sdl->DestroyWindow(window->handle);
    if (window->subsystems) window->sdl->QuitSubSystem(window->subsystems);
    xn_sdl_unlock();
    xn_release(window->context, window);
}

static xn_result create_window(xn_window *window, const xn_game_desc *desc,
                               const xn_renderer_desc *renderer) {
    const xn_sdl *sdl = window->sdl;
    int width, height;
    XN_TRY(xn_window_choose_size(window->context, desc, &width, &height));
    if (renderer->window_kind == XN_WINDOW_METAL)
        return XN_FAIL(window->context, XN_NOT_SUPPORTED,
                       "the game layer has no window of the kind that %s needs", renderer->name);

    SDL_WindowFlags flags = SDL_WINDOW_HIGH_PIXEL_DENSITY | (desc->resizable ? SDL_WINDOW_RESIZABLE : 0);
    if (renderer->window_kind == XN_WINDOW_VULKAN) flags |= SDL_WINDOW_VULKAN;
    if (renderer->window_kind == XN_WINDOW_OPENGL) {
        flags |= SDL_WINDOW_OPENGL;
        /* The back buffer is only copied to it, and its alpha must not make the window translucent. */
        sdl->GL_ResetAttributes();
        sdl->GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        sdl->GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    }
    xn_release_current_gl();
    xn_sdl_lock();
    if (window->handle) sdl->DestroyWindow(window->handle);
    window->handle = sdl->CreateWindow(desc->title ? desc->title : "Xenna", width, height, flags);
    xn_sdl_unlock();
    if (!window->handle)
        return XN_FAIL(window->context, XN_NOT_SUPPORTED, "no window opens for %s: %s", renderer->name,
                       sdl->GetError());

    /* Where window coordinates are pixels, as on X11, the display's scale is left for us to apply. */
    float scale = sdl->GetWindowDisplayScale(window->handle) / sdl->GetWindowPixelDensity(window->handle);
    if (scale > 1.01f && sdl->SetWindowSize(window->handle, (int)((float)width * scale + 0.5f),
                                            (int)((float)height * scale + 0.5f)))
        sdl->SyncWindow(window->handle);
    if (window->on_text) sdl->StartTextInput(window->handle);
    return XN_OK;
}

xn_device *xn_window_open(xn_window *window, const xn_game_desc *desc, const xn_renderer_desc *renderer) {
    if (create_window(window, desc, renderer) != XN_OK) return NULL;
    return xn_window_make_device(desc, renderer, xn_sdl_describe_surface(window));
}

struct SDL_Window *xn_window_handle(const xn_window *window) { return window->handle; }
