/* XNA's planes, rays and bounding volumes. */
#ifndef XENNA_BOUNDS_H
#define XENNA_BOUNDS_H

#include <xenna/types.h>

XN_BEGIN_DECLS

/* The points p with dot(normal, p) + d = 0. Its front is where the normal points. */
typedef struct xn_plane {
    xn_vec3 normal;
    float d;
} xn_plane;

typedef struct xn_ray {
    xn_vec3 position, direction;
} xn_ray;

typedef struct xn_box {
    xn_vec3 min, max;
} xn_box;

typedef struct xn_sphere {
    xn_vec3 center;
    float radius;
} xn_sphere;

/* Make one with xn_frustum_from_matrix. */
typedef struct xn_frustum {
    xn_plane planes[6]; /* near, far, left, right, top, bottom, facing out */
    xn_vec3 corners[8]; /* near, then far: top left, top right, bottom right, bottom left */
} xn_frustum;

/* How the first argument holds the second. All but XN_DISJOINT count as true, so each "contains" call
 * is XNA's Intersects too. */
typedef enum xn_containment { XN_DISJOINT, XN_CONTAINS, XN_INTERSECTS } xn_containment;

typedef enum xn_plane_side { XN_PLANE_FRONT, XN_PLANE_BACK, XN_PLANE_INTERSECTING } xn_plane_side;

/* The plane through three points, whose normal is cross(b - a, c - a) at length 1; a plane scaled so that its
 * normal has that length; and a plane moved by a matrix. */
XN_API xn_plane xn_plane_from_points(xn_vec3 a, xn_vec3 b, xn_vec3 c);
XN_API xn_plane xn_plane_normalize(xn_plane plane);
XN_API xn_plane xn_plane_transform(xn_plane plane, xn_matrix matrix);

/* The signed distance of a point from a normalized plane. */
XN_API float xn_plane_dot_coordinate(xn_plane plane, xn_vec3 point);

/* Which side a volume is on. For a sphere, the plane must be normalized. */
XN_API xn_plane_side xn_plane_side_of_box(xn_plane plane, xn_box box);
XN_API xn_plane_side xn_plane_side_of_sphere(xn_plane plane, xn_sphere sphere);
XN_API xn_plane_side xn_plane_side_of_frustum(xn_plane plane, xn_frustum frustum);

/* Mirrors in a plane; flattens onto it, along the direction towards a light. */
XN_API xn_matrix xn_matrix_reflection(xn_plane plane);
XN_API xn_matrix xn_matrix_shadow(xn_vec3 light_direction, xn_plane plane);

/* Whether the ray hits. If it does, `distance` (which may be NULL) gets how far along, in lengths of
 * its direction: 0 for a ray that starts inside. */
XN_API bool xn_ray_intersects_plane(xn_ray ray, xn_plane plane, float *distance);
XN_API bool xn_ray_intersects_box(xn_ray ray, xn_box box, float *distance);
XN_API bool xn_ray_intersects_sphere(xn_ray ray, xn_sphere sphere, float *distance);
XN_API bool xn_ray_intersects_frustum(xn_ray ray, xn_frustum frustum, float *distance);

/* The smallest box around them. No points give all zero. */
XN_API xn_box xn_box_from_points(const xn_vec3 *points, size_t count);
XN_API xn_box xn_box_from_sphere(xn_sphere sphere);
XN_API xn_box xn_box_merge(xn_box a, xn_box b);

/* The face at max.z, then the one at min.z, each in the order of a frustum's corners. */
XN_API void xn_box_get_corners(xn_box box, xn_vec3 corners[8]);

/* A box holds the points of its surface. */
XN_API bool xn_box_contains_point(xn_box box, xn_vec3 point);
XN_API xn_containment xn_box_contains_box(xn_box box, xn_box other);
XN_API xn_containment xn_box_contains_sphere(xn_box box, xn_sphere sphere);
XN_API xn_containment xn_box_contains_frustum(xn_box box, xn_frustum frustum);

/* Around the points, though not always the smallest such sphere. No points give all zero. */
XN_API xn_sphere xn_sphere_from_points(const xn_vec3 *points, size_t count);
XN_API xn_sphere xn_sphere_from_box(xn_box box);
XN_API xn_sphere xn_sphere_merge(xn_sphere a, xn_sphere b);

/* The radius grows by the matrix's largest scale. */
XN_API xn_sphere xn_sphere_transform(xn_sphere sphere, xn_matrix matrix);

/* As in XNA, a sphere does not hold the points of its surface. */
XN_API bool xn_sphere_contains_point(xn_sphere sphere, xn_vec3 point);
XN_API xn_containment xn_sphere_contains_box(xn_sphere sphere, xn_box box);
XN_API xn_containment xn_sphere_contains_sphere(xn_sphere sphere, xn_sphere other);
XN_API xn_containment xn_sphere_contains_frustum(xn_sphere sphere, xn_frustum frustum);

/* What view * projection can see. */
XN_API xn_frustum xn_frustum_from_matrix(xn_matrix view_projection);

/* Whatever is tested with a frustum is tested plane by plane, which is what culling needs: XN_DISJOINT
 * and XN_CONTAINS are certain, but a volume just outside an edge can give XN_INTERSECTS. */
XN_API bool xn_frustum_contains_point(xn_frustum frustum, xn_vec3 point);
XN_API xn_containment xn_frustum_contains_box(xn_frustum frustum, xn_box box);
XN_API xn_containment xn_frustum_contains_sphere(xn_frustum frustum, xn_sphere sphere);
XN_API xn_containment xn_frustum_contains_frustum(xn_frustum frustum, xn_frustum other);

XN_END_DECLS

#endif
