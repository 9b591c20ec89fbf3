/* Making SDL's renderer, and sharing SDL and the thread's GL context with the program and other devices. */
#include "base/current_gl.h"
#include "renderers/sdl_renderer/sr.h"

#include <string.h>

/* Only ever asked to let go. The program may since have made a context of its own current. */
static bool make_current(void *user, void *context) {
    const xn_sr *sr = user;
    return sr->sdl->GL_GetCurrentContext() != sr->own_gl || sr->sdl->GL_MakeCurrent(sr->window, context);
}

/* SDL makes its renderer's context current as it needs it. */
static void set_others_aside(xn_sr *sr) {
    if (xn_current_gl != &sr->gl_hold) xn_release_current_gl();
    SDL_GLContext current = sr->sdl->GL_GetCurrentContext();
    sr->programs_gl = current == sr->own_gl ? NULL : current;
    sr->programs_window = sr->sdl->GL_GetCurrentWindow();
}

static void bring_program_back(xn_sr *sr) {
    if (sr->programs_gl) sr->sdl->GL_MakeCurrent(sr->programs_window, sr->programs_gl);
    xn_current_gl = sr->own_gl && !sr->programs_gl ? &sr->gl_hold : NULL;
    sr->programs_gl = NULL;
}

bool xn_sr_is_lost(const xn_sr *sr) {
    return sr->was_reset || (sr->surface && (sr->surface->window_id != sr->window_id ||
                                             !sr->sdl->GetWindowFromID(sr->window_id)));
}

xn_result xn_sr_enter(xn_sr *sr) {
    if (xn_sr_is_lost(sr))
        return XN_FAIL(&sr->context, XN_DEVICE_LOST, "SDL's renderer was reset, or its window is gone");
    sr->result = XN_OK;
    if (sr->own_gl) set_others_aside(sr);
    return XN_OK;
}

xn_result xn_sr_leave(xn_sr *sr) {
    if (sr->own_gl) bring_program_back(sr);
    return sr->result;
}

bool xn_sr_check(xn_sr *sr, bool succeeded, const char *doing) {
    if (!succeeded && sr->result == XN_OK)
        sr->result = XN_SDL_FAIL(sr->sdl, &sr->context, XN_NOT_SUPPORTED, doing);
    return succeeded;
}

static bool SDLCALL watch_for_reset(void *user, SDL_Event *event) {
    xn_sr *sr = user;
    if (event->type >= SDL_EVENT_RENDER_TARGETS_RESET && event->type <= SDL_EVENT_RENDER_DEVICE_LOST &&
        event->render.windowID == sr->window_id)
        sr->was_reset = true;
    return true;
}

/* SDL's GL drivers change these for good, and the program's next context would get them. */
static void create_renderer(xn_sr *sr) {
    static const SDL_GLAttr attributes[] = {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_MAJOR_VERSION,
                                            SDL_GL_CONTEXT_MINOR_VERSION};
    int values[XN_COUNT_OF(attributes)] = {0};
    for (size_t i = 0; i < XN_COUNT_OF(attributes); i++) sr->sdl->GL_GetAttribute(attributes[i], &values[i]);
    sr->renderer = sr->sdl->CreateRenderer(sr->window, NULL);
    xn_sr_check(sr, sr->renderer, "making a renderer");
    for (size_t i = 0; i < XN_COUNT_OF(attributes); i++) sr->sdl->GL_SetAttribute(attributes[i], values[i]);
}

/* As it unloads GL, SDL's offscreen driver terminates an EGL display that the whole process shares, and every
 * windowless GL context with it. So it keeps GL. */
static void keep_offscreen_gl(const xn_sdl *sdl) {
    static const char kept[] = "xenna.keeps_offscreen_gl";
    SDL_PropertiesID process = sdl->GetGlobalProperties();
    if (strcmp(sdl->GetCurrentVideoDriver(), "offscreen") != 0 ||
        sdl->GetBooleanProperty(process, kept, false))
        return;
    sdl->SetBooleanProperty(process, kept, sdl->InitSubSystem(SDL_INIT_VIDEO) && sdl->GL_LoadLibrary(NULL));
}

static xn_result open_in_window(xn_sr *sr) {
    static const xn_gl_service service = {.make_current = make_current};
    const xn_sdl *sdl = sr->sdl;
    if (sr->surface)
        XN_TRY(xn_sdl_find_window(sdl, &sr->context, sr->surface, &sr->window));
    else if (!xn_sr_check(sr, (sr->window = sdl->CreateWindow("Xenna", 1, 1, SDL_WINDOW_HIDDEN)),
                          "making a window"))
        return sr->result;
    sr->window_id = sdl->GetWindowID(sr->window);
    create_renderer(sr);
    XN_TRY(sr->result);

    const char *driver = sdl->GetRendererName(sr->renderer);
    if (!strcmp(driver, SDL_SOFTWARE_RENDERER))
        return XN_FAIL(&sr->context, XN_NOT_SUPPORTED,
                       "SDL chose its 'software' driver, which cannot draw XNA's pictures: use the renderer "
                       "'software' instead");
    if (!strncmp(driver, "opengl", strlen("opengl"))) {
        sr->own_gl = sdl->GL_GetCurrentContext();
        sr->gl_hold = (xn_surface){.user = sr, .gl = &service};
        keep_offscreen_gl(sdl);
    }
    xn_sr_check(sr, sdl->AddEventWatch(watch_for_reset, sr), "watching events");
    return sr->result;
}

xn_result xn_sr_open(xn_sr *sr) {
    const char *reason;
    xn_sdl_lock();
    xn_result result = XN_NOT_SUPPORTED;
    xn_release_current_gl();
    if ((sr->sdl = xn_sdl_join_video(&reason))) {
        set_others_aside(sr);
        result = open_in_window(sr);
        bring_program_back(sr);
    } else {
        xn_report(&sr->context, result, "%s", reason);
    }
    xn_sdl_unlock();
    return result;
}

void xn_sr_close(xn_sr *sr) {
    const xn_sdl *sdl = sr->sdl;
    if (!sdl) return;
    xn_sdl_lock();
    sdl->RemoveEventWatch(watch_for_reset, sr);
    set_others_aside(sr);
    if (sr->renderer) sdl->DestroyRenderer(sr->renderer);
    if (sr->window && !sr->surface) sdl->DestroyWindow(sr->window);
    sr->own_gl = NULL;
    bring_program_back(sr);
    xn_sdl_leave_video(sdl);
    xn_sdl_unlock();
}
