/* Where a picture goes in a window, and at what size it is drawn. */
#ifndef XN_DEVICE_PRESENTING_LAYOUT_H
#define XN_DEVICE_PRESENTING_LAYOUT_H

#include <xenna/presentation.h>

/* Works out the logical size, the back buffer's size and the destination from the mode, the virtual
 * size, the window's size and the display scale. No side of the back buffer exceeds `largest_side`. */
void xn_lay_out(xn_presentation_info *info, int largest_side);

/* Scales each edge to the nearest pixel, so that neighbours stay neighbours. The rectangle lies inside
 * `logical`, which covers `pixels`. */
xn_rect xn_logical_to_pixels(xn_rect logical, xn_rect pixels, xn_rect rect);

#endif
