/* The back buffer and its window. */
#ifndef XN_DEVICE_PRESENTING_PRESENT_H
#define XN_DEVICE_PRESENTING_PRESENT_H

#include <xenna/device.h>
#include <xenna/states.h>

/* The window's size in logical units, where no surface gives one. */
void xn_default_window_size(const xn_device_desc *desc, int *width, int *height);

/* Fills in the device's surface, which describes an imaginary window if there is no real one. */
xn_result xn_describe_window(xn_device *device, const xn_device_desc *desc);

/* Applies what happened to the window while the device was lost. */
xn_result xn_catch_up_with_window(xn_device *device);

/* Makes the back buffer, once the renderer runs. */
xn_result xn_start_presenting(xn_device *device, const xn_device_desc *desc);

/* Gives a renderer the swap interval that was last asked for. */
void xn_apply_swap_interval(xn_device *device);

/* All of the bound target, in the units of the viewport: logical ones on the back buffer. */
xn_rect xn_logical_bounds(const xn_device *device);

/* Makes the viewport and the scissor rectangle cover those bounds. */
void xn_reset_viewport(xn_device *device);

/* Takes a rectangle inside those bounds to the bound target's pixels. It may shrink to all zeros. */
xn_rect xn_to_target_pixels(const xn_device *device, xn_rect rect);

/* The device's viewport in the bound target's pixels. It is never empty. */
xn_viewport xn_physical_viewport(const xn_device *device);

#endif
