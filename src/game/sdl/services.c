/* How renderers reach the SDL window. */
#include "game/sdl/sdl_window.h"

static void *create_context(void *user, bool es, int major, int minor) {
    xn_window *window = user;
    const xn_sdl *sdl = window->sdl;
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                         es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    sdl->GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GLContext context = NULL;
    for (int dropped = 0; dropped <= 2 && !context; dropped++) {
        sdl->GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, dropped < 1 ? SDL_GL_CONTEXT_ROBUST_ACCESS_FLAG : 0);
        sdl->GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, dropped < 2
                                                                    ? SDL_GL_CONTEXT_RESET_LOSE_CONTEXT
                                                                    : SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
        context = sdl->GL_CreateContext(window->handle);
    }
    return context;
}

static void destroy_context(void *user, void *context) {
    ((xn_window *)user)->sdl->GL_DestroyContext(context);
}

static bool make_current(void *user, void *context) {
    xn_window *window = user;
    return window->sdl->GL_MakeCurrent(window->handle, context);
}

static xn_gl_function get_function(void *user, const char *name) {
    return ((xn_window *)user)->sdl->GL_GetProcAddress(name);
}

static bool set_swap_interval(void *user, int interval) {
    return ((xn_window *)user)->sdl->GL_SetSwapInterval(interval);
}

static bool swap(void *user) {
    xn_window *window = user;
    return window->sdl->GL_SwapWindow(window->handle);
}

static const xn_gl_service gl_service = {.create_context = create_context,
                                         .destroy_context = destroy_context,
                                         .make_current = make_current,
                                         .get_function = get_function,
                                         .set_swap_interval = set_swap_interval,
                                         .swap = swap};

static const char *const *get_instance_extensions(void *user, uint32_t *count) {
    return ((xn_window *)user)->sdl->Vulkan_GetInstanceExtensions(count);
}

/* VkSurfaceKHR is 64 bits wide everywhere, but a pointer on some platforms and a number on others. */
typedef union vulkan_surface {
    VkSurfaceKHR handle;
    uint64_t bits;
} vulkan_surface;

static bool create_surface(void *user, void *instance, uint64_t *surface) {
    xn_window *window = user;
    vulkan_surface made = {0};
    bool created = window->sdl->Vulkan_CreateSurface(window->handle, instance, NULL, &made.handle);
    *surface = made.bits;
    return created;
}

static void destroy_surface(void *user, void *instance, uint64_t surface) {
    ((xn_window *)user)->sdl->Vulkan_DestroySurface(instance, (vulkan_surface){.bits = surface}.handle, NULL);
}

static const xn_vulkan_service vulkan_service = {get_instance_extensions, create_surface, destroy_surface};

/* The window may have been resized since the frame began, so only what overlaps is copied. */
static bool present(void *user, const void *pixels, int width, int height, size_t pitch) {
    xn_window *window = user;
    const xn_sdl *sdl = window->sdl;
    SDL_Surface *to = sdl->GetWindowSurface(window->handle);
    return to &&
           sdl->ConvertPixels(XN_MIN(width, to->w), XN_MIN(height, to->h), SDL_PIXELFORMAT_RGBX32, pixels,
                              (int)pitch, to->format, to->pixels, to->pitch) &&
           sdl->UpdateWindowSurface(window->handle);
}

static const xn_pixel_service pixel_service = {.present = present};

static bool set_full_screen(void *user, bool full_screen) {
    xn_window *window = user;
    const xn_sdl *sdl = window->sdl;
    if (sdl->SetWindowFullscreen(window->handle, full_screen)) sdl->SyncWindow(window->handle);
    return !(sdl->GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) == !full_screen;
}

static xn_native_window find_native_window(const xn_window *window) {
    const xn_sdl *sdl = window->sdl;
    SDL_PropertiesID all = sdl->GetWindowProperties(window->handle);
    void *win32 = sdl->GetPointerProperty(all, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL);
    if (win32)
        return (xn_native_window){XN_NATIVE_WIN32,
                                  sdl->GetPointerProperty(all, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL),
                                  (uintptr_t)win32};
    void *display = sdl->GetPointerProperty(all, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    if (display)
        return (xn_native_window){
            XN_NATIVE_X11, display,
            (uintptr_t)sdl->GetNumberProperty(all, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0)};
    display = sdl->GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
    return (xn_native_window){
        display ? XN_NATIVE_WAYLAND : XN_NATIVE_NONE, display,
        (uintptr_t)sdl->GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL)};
}

xn_surface xn_sdl_describe_surface(xn_window *window) {
    const xn_sdl *sdl = window->sdl;
    SDL_WindowFlags flags = sdl->GetWindowFlags(window->handle);
    xn_surface surface = {.user = window,
                          .gl = &gl_service,
                          .pixels = &pixel_service,
                          .vulkan = &vulkan_service,
                          .window_id = sdl->GetWindowID(window->handle),
                          .native = find_native_window(window),
                          .display_scale = sdl->GetWindowDisplayScale(window->handle),
                          .full_screen = flags & SDL_WINDOW_FULLSCREEN,
                          .set_full_screen = set_full_screen};
    if (!(flags & SDL_WINDOW_MINIMIZED))
        sdl->GetWindowSizeInPixels(window->handle, &surface.width, &surface.height);
    if (surface.width < 1 || surface.height < 1) surface.width = surface.height = 0;
    return surface;
}
