/* How a device reaches a window. The game layer fills this in; so can any other windowing code. */
#ifndef XENNA_SURFACE_H
#define XENNA_SURFACE_H

#include <xenna/base.h>

XN_BEGIN_DECLS

/* The kind of window that a renderer draws into. */
typedef enum xn_window_kind {
    XN_WINDOW_NONE,
    XN_WINDOW_PLAIN,
    XN_WINDOW_OPENGL,
    XN_WINDOW_VULKAN,
    XN_WINDOW_METAL,
    XN_WINDOW_SDL,   /* an SDL3 window, made with no graphics flag */
    XN_WINDOW_NATIVE /* a plain one, which the renderer reaches through `native` and needs no service for */
} xn_window_kind;

typedef void (*xn_gl_function)(void);

/* Each callback gets the surface's `user`. One that fails returns false or NULL. */
typedef struct xn_gl_service {
    /* Makes a core-profile or ES context of at least that version, and makes it current. Ask for reset
     * notifications where the driver has them, so that the device learns of a lost context, and for robust
     * access, which compute needs. To draw with a context of your own, leave both NULL and set the surface's
     * `gl_context`. */
    void *(*create_context)(void *user, bool es, int major, int minor);
    void (*destroy_context)(void *user, void *context);
    bool (*make_current)(void *user, void *context); /* NULL releases the thread's context */
    xn_gl_function (*get_function)(void *user, const char *name);
    bool (*set_swap_interval)(void *user, int interval); /* may be NULL */
    bool (*swap)(void *user);                            /* NULL if the program swaps after xn_present */
} xn_gl_service;

/* `instance` is a VkInstance, and `surface` a VkSurfaceKHR. */
typedef struct xn_vulkan_service {
    /* The names of the instance extensions that a surface needs. They last as long as the window. */
    const char *const *(*get_instance_extensions)(void *user, uint32_t *count);
    bool (*create_surface)(void *user, void *instance, uint64_t *surface);
    void (*destroy_surface)(void *user, void *instance, uint64_t surface);
} xn_vulkan_service;

typedef struct xn_pixel_service {
    /* Shows R, G, B, A bytes, top row first, ignoring alpha. Rows are `pitch` bytes apart. */
    bool (*present)(void *user, const void *pixels, int width, int height, size_t pitch);
} xn_pixel_service;

typedef enum xn_native_kind {
    XN_NATIVE_NONE,
    XN_NATIVE_X11,     /* `display` is a Display *, and `window` a Window */
    XN_NATIVE_WAYLAND, /* a wl_display * and a wl_surface * */
    XN_NATIVE_WIN32,   /* an HINSTANCE and an HWND */
    XN_NATIVE_COCOA,   /* `window` is an NSWindow * */
    XN_NATIVE_ANDROID, /* `window` is an ANativeWindow * */
    XN_NATIVE_CANVAS   /* `display` is its CSS selector, as a string; `webgl` then needs no GL service */
} xn_native_kind;

/* For renderers that go to the window system themselves. */
typedef struct xn_native_window {
    xn_native_kind kind;
    void *display;
    uintptr_t window;
} xn_native_window;

/* A window of kind XN_WINDOW_PLAIN needs `pixels`, XN_WINDOW_OPENGL needs `gl`, and XN_WINDOW_VULKAN
 * needs `vulkan`. XN_WINDOW_SDL needs no service: `window_id` is its SDL_WindowID. The device copies this
 * struct, but the services and the window must outlive it. */
typedef struct xn_surface {
    void *user;
    const xn_gl_service *gl;
    const xn_pixel_service *pixels;
    const xn_vulkan_service *vulkan;
    void *gl_context; /* one that you made and will destroy, for `make_current`; or NULL */

    uint64_t window_id; /* the windowing code's own number for it */
    xn_native_window native;
    int width, height;   /* in physical pixels; the device's size if both are 0 */
    float display_scale; /* physical pixels to a logical one; 0 means 1 */
    bool full_screen;    /* whether it is now */
    bool (*set_full_screen)(void *user, bool full_screen); /* may be NULL */
} xn_surface;

XN_END_DECLS

#endif
