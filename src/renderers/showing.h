/* Where a presented picture meets its window. */
#ifndef XN_RENDERERS_SHOWING_H
#define XN_RENDERERS_SHOWING_H

#include "base/common.h"
#include <xenna/renderer.h>

typedef struct xn_showing {
    xn_rect in_window;  /* the part that shows; it may have no area */
    xn_rect in_picture; /* the same part, of the picture or of its scaled copy */
    bool covers_window, is_scaled;
    /* A blit takes whole texels and cannot stick out, so the picture must first be copied at its size on
     * screen. */
    bool needs_scaled_copy;
} xn_showing;

/* Takes the size of the window's image, which may differ from the one in `presentation`. */
static inline xn_showing xn_plan_showing(const xn_presentation *presentation,
                                         const xn_renderer_texture_desc *picture, int width, int height) {
    xn_rect to = presentation->destination, seen = {XN_MAX(to.x, 0), XN_MAX(to.y, 0), 0, 0};
    seen.width = XN_MIN(to.x + to.width, width) - seen.x;
    seen.height = XN_MIN(to.y + to.height, height) - seen.y;
    bool is_cut = seen.width < to.width || seen.height < to.height;
    bool is_scaled = to.width != picture->width || to.height != picture->height;
    return (xn_showing){.in_window = seen,
                        .in_picture = is_cut
                                          ? (xn_rect){seen.x - to.x, seen.y - to.y, seen.width, seen.height}
                                          : xn_whole_level(picture, 0, 0).rect,
                        .covers_window = seen.width == width && seen.height == height,
                        .is_scaled = is_scaled,
                        .needs_scaled_copy = is_cut && is_scaled};
}

#endif
