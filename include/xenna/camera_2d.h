/* A 2D camera: a plain value that maps the world to the viewport's pixels. */
#ifndef XENNA_CAMERA_2D_H
#define XENNA_CAMERA_2D_H

#include <xenna/types.h>

XN_BEGIN_DECLS

typedef struct xn_camera_2d {
    xn_vec2 position;  /* the point of the world at the middle of the view */
    xn_vec2 view_size; /* the viewport's, in pixels */
    float zoom;        /* pixels to a unit of the world; at 0 nothing shows */
    float rotation;    /* of the camera, in radians, clockwise: the world seems to turn the other way */
} xn_camera_2d;

/* A camera with zoom 1 that shows the world from (0, 0) to (width, height). */
XN_API xn_camera_2d xn_camera_2d_make(float width, float height);

/* For xn_batch_desc's transform. It leaves depth as it is. */
XN_API xn_matrix xn_camera_2d_matrix(xn_camera_2d camera);

/* Between a point of the world and the pixel that shows it. At zoom 0, every pixel gives the camera's
 * position. */
XN_API xn_vec2 xn_camera_2d_to_screen(xn_camera_2d camera, xn_vec2 world);
XN_API xn_vec2 xn_camera_2d_to_world(xn_camera_2d camera, xn_vec2 screen);

/* The smallest upright rectangle of the world that holds all that is in view. */
XN_API xn_rectf xn_camera_2d_bounds(xn_camera_2d camera);

XN_END_DECLS

#endif
