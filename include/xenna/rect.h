/* XNA's Rectangle. The right and bottom edges are outside it. */
#ifndef XENNA_RECT_H
#define XENNA_RECT_H

#include <xenna/types.h>

XN_BEGIN_DECLS

typedef struct xn_point {
    int x, y;
} xn_point;

/* Whether they are the same, or the first holds all of the second. */
XN_API bool xn_rect_equal(xn_rect a, xn_rect b);
XN_API bool xn_rect_contains_point(xn_rect rect, int x, int y);
XN_API bool xn_rect_contains(xn_rect outer, xn_rect inner);

/* Whether they overlap. False for rectangles that only touch. */
XN_API bool xn_rect_intersects(xn_rect a, xn_rect b);

/* As XNA's. Results that do not fit an int are clamped. */
XN_API xn_point xn_rect_center(xn_rect rect);
XN_API xn_rect xn_rect_intersection(xn_rect a, xn_rect b); /* all zero if they do not overlap */
XN_API xn_rect xn_rect_union(xn_rect a, xn_rect b);
XN_API xn_rect xn_rect_offset(xn_rect rect, int x, int y);
XN_API xn_rect xn_rect_inflate(xn_rect rect, int x, int y); /* moves each edge out by that much */

/* The same tests in floats, for the mouse over a panel or a sprite in the camera's bounds. */
XN_API bool xn_rectf_contains_point(xn_rectf rect, xn_vec2 point);
XN_API bool xn_rectf_intersects(xn_rectf a, xn_rectf b);

XN_END_DECLS

#endif
