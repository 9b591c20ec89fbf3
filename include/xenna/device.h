/* The device: one renderer, its back buffer and everything that is made from it. */
#ifndef XENNA_DEVICE_H
#define XENNA_DEVICE_H

#include <xenna/presentation.h>

XN_BEGIN_DECLS

typedef struct xn_renderer_desc xn_renderer_desc;

/* For ports: refuse what XNA's profile of that name refused. With none, only the renderer's limits apply. */
typedef enum xn_xna_profile { XN_PROFILE_NONE, XN_PROFILE_REACH, XN_PROFILE_HIDEF } xn_xna_profile;

/* A lost context sends each once, in this order. After the last, handles are valid, textures and
 * buffers hold their data, and targets have `content_lost`. */
typedef enum xn_device_event { XN_EVENT_LOST, XN_EVENT_RESETTING, XN_EVENT_RESET } xn_device_event;

typedef struct xn_device_desc {
    /* The window's size in logical units, unless the surface gives one. If both are 0, it is the virtual
     * size, or else 800x480. */
    int width, height;
    xn_depth_format depth_format; /* of the back buffer */
    bool discard_back_buffer;     /* give it XN_DISCARD_CONTENTS, as XNA does; it is preserved otherwise */

    /* A renderer's name, or a plug-in's path, which holds a '/'. With NULL, the environment's XN_RENDERER
     * decides, or else the device takes the best that works: a real GPU, then "software". A named one that
     * cannot start is an error. */
    const char *renderer;
    const xn_renderer_desc *custom_renderer; /* your own renderer (see renderer.h), in place of a name */

    /* For ports: XNA's integer pixel centres, its purple discard colour, and its clipping of sprites
     * whose depth is outside 0 to 1. */
    bool xna_exact;

    const xn_surface *surface; /* the window to present to, or NULL to draw off screen */
    bool no_vsync;
    xn_hooks hooks;

    /* See presentation.h. xn_device_get_presentation tells what was applied. */
    int virtual_width, virtual_height;
    xn_presentation_mode presentation_mode;
    float display_scale; /* unless the surface gives one; 0 means 1 */
    xn_format format;    /* of the back buffer, as are the samples */
    int samples;
    int swap_interval; /* 1 or 2; with 0, `no_vsync` decides between 0 and 1 */
    bool full_screen;

    xn_xna_profile xna_profile;

    /* Saves the copy of each texture that recovery keeps. A lost context then sends XN_EVENT_LOST alone,
     * and the device is good only for destroying. */
    bool no_recovery;
    /* Runs within xn_present, xn_device_finish or xn_device_simulate_context_loss. It may use the device,
     * but not call those three or destroy it. */
    void (*on_event)(void *user, xn_device *device, xn_device_event event);
    void *user;
} xn_device_desc;

typedef struct xn_device_info {
    const char *renderer; /* its name */
    const char *adapter;  /* the GPU, or the CPU kernels and threads, in words */
    int width, height;    /* the logical size */
    bool xna_exact;
    xn_xna_profile xna_profile;
    bool can_lose_context;
    bool is_lost; /* calls give XN_DEVICE_LOST until xn_present has made a new context */
} xn_device_info;

/* `draws` are those that reach the renderer, after sprites are merged. `state_changes` are the pipelines,
 * viewports, scissor rectangles, constants, textures and buffers that it is given. */
typedef struct xn_frame_stats {
    uint64_t passes, draws, sprites, state_changes, bytes_uploaded;
} xn_frame_stats;

typedef struct xn_device_stats {
    uint64_t frames, passes, draws, sprites, bytes_uploaded; /* since the device was made */
    uint64_t live_resources;   /* handles and batches that are not destroyed yet */
    uint64_t state_changes;    /* since the device was made */
    xn_frame_stats last_frame; /* between the last two calls of xn_present */
} xn_device_stats;

/* Makes a device that is ready to draw, or logs why not and returns NULL. `desc` may be NULL. */
XN_API xn_device *xn_device_create(const xn_device_desc *desc);

/* Frees the device and whatever is left of its resources and batches, whose number it logs at
 * XN_LOG_INFO. NULL is ignored. */
XN_API void xn_device_destroy(xn_device *device);

/* Describe the device, and count its work. Both are all zero on failure. The strings last as long as the
 * device. */
XN_API xn_device_info xn_device_get_info(xn_device *device);
XN_API xn_device_stats xn_device_get_stats(xn_device *device);

/* The result and the message of the device's latest failed call: XN_OK and "" if there was none.
 * This is how to learn why a call returned a zero handle. */
XN_API xn_result xn_device_last_error(xn_device *device);
XN_API const char *xn_device_last_message(xn_device *device);

/* Ends the frame, and shows the back buffer if there is a window. With a target bound it gives
 * XN_INVALID_OPERATION. Drawing is deferred, so an error in an earlier draw can surface here.
 * If the context was lost, the frame is dropped and the device recovers. While it cannot, this gives
 * XN_DEVICE_LOST, and each call tries again. */
XN_API xn_result xn_present(xn_device *device);

/* Returns once all that was issued so far has been drawn. It recovers as xn_present does. */
XN_API xn_result xn_device_finish(xn_device *device);

/* Loses the context and recovers, at once, so that a program can test its handling. Gives
 * XN_NOT_SUPPORTED where the renderer cannot lose its context. */
XN_API xn_result xn_device_simulate_context_loss(xn_device *device);

XN_END_DECLS

#endif
