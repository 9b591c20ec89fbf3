/* How the back buffer reaches the window.
 *
 * A program draws in logical units. On the back buffer the viewport, the scissor rectangle, sprites and
 * screen-space vertices are all logical, and are drawn at the window's own resolution. On a render
 * target they are its pixels. A device without a window has an imaginary one, and behaves alike. */
#ifndef XENNA_PRESENTATION_H
#define XENNA_PRESENTATION_H

#include <xenna/surface.h>
#include <xenna/texture.h>

XN_BEGIN_DECLS

/* How a virtual size is fitted to the window. Without one, the logical size is the window's physical
 * size divided by its display scale, and the mode has no effect. */
typedef enum xn_presentation_mode {
    XN_PRESENT_LETTERBOX,          /* as large as fits, centred between black bars */
    XN_PRESENT_OVERSCAN,           /* covers the window, and is cut off on two sides */
    XN_PRESENT_STRETCH,            /* covers the window, and is distorted */
    XN_PRESENT_NATIVE_BACK_BUFFER, /* drawn at the virtual size, and shown unscaled at the top left */
    XN_PRESENT_FIXED_HEIGHT,       /* keeps the virtual height; the logical width follows the window */
    /* For pixel art: drawn at the virtual size, centred, and enlarged by the largest whole number that
     * fits. A window that is too small for that gets it shrunk smoothly. */
    XN_PRESENT_INTEGER_SCALE
} xn_presentation_mode;

/* What is applied, which may be less than what was asked for. */
typedef struct xn_presentation_info {
    xn_presentation_mode mode;
    int virtual_width, virtual_height;         /* 0 for none */
    int logical_width, logical_height;         /* what the program draws in */
    int back_buffer_width, back_buffer_height; /* in its pixels, as reading it gives them */
    int window_width, window_height;           /* in physical pixels */
    float display_scale;
    xn_rect destination; /* where the back buffer goes, in the window's physical pixels */

    xn_format format;
    xn_depth_format depth_format;
    int samples;       /* 0 for no multisampling */
    int swap_interval; /* 0 where xn_present does not wait for the display */
    bool full_screen, minimized;
} xn_presentation_info;

/* The sizes, formats and pace that apply now. All zero on failure. */
XN_API xn_presentation_info xn_device_get_presentation(xn_device *device);

/* After each of the next five calls, a back buffer whose size or format changed is black, and if it is
 * bound and either of its sizes changed, the viewport and the scissor rectangle cover it. Render
 * targets keep their pixels. */

/* Call it when the window's size in physical pixels changes. 0x0 means minimised: the last size stays,
 * drawing goes on, and xn_present shows nothing. */
XN_API xn_result xn_device_resize(xn_device *device, int width, int height);

/* Physical pixels to a logical one, from 0.25 to 16. */
XN_API xn_result xn_device_set_display_scale(xn_device *device, float scale);

/* Takes all that has changed about a device's window at once: its size, scale and full-screen state,
 * or a new window behind the same kinds of service. A size of 0x0 means minimised. `gl_context` can
 * change only while the device is lost. */
XN_API xn_result xn_device_set_surface(xn_device *device, const xn_surface *surface);

/* 0x0 takes the virtual size away. */
XN_API xn_result xn_device_set_virtual_size(xn_device *device, int width, int height,
                                            xn_presentation_mode mode);

/* What the renderer cannot give becomes Color, fewer depth and stencil planes, or fewer samples. */
XN_API xn_result xn_device_set_back_buffer_format(xn_device *device, xn_format format,
                                                  xn_depth_format depth_format, int samples);

/* These two are requests: read back what was applied. The interval is 0, 1 or 2 refreshes a frame. Full
 * screen goes through the surface's `set_full_screen`, and the new size comes as any other does. */
XN_API xn_result xn_device_set_swap_interval(xn_device *device, int interval);
XN_API xn_result xn_device_set_full_screen(xn_device *device, bool full_screen);

/* Between the window's physical pixels and logical units. A point on a black bar gives one outside the
 * logical size. Both give (0, 0) on failure. */
XN_API xn_vec2 xn_window_to_logical(xn_device *device, xn_vec2 point);
XN_API xn_vec2 xn_logical_to_window(xn_device *device, xn_vec2 point);

XN_END_DECLS

#endif
