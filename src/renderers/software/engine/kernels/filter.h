/* Samples one level of a texture, for some of a run's vectors. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_FILTER_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_FILTER_H

#include "renderers/software/engine/kernels/gather.h"
#include "renderers/software/engine/kernels/kernel.h"

enum { XN_VECTORS = XN_SW_LANES / XN_WIDTH, XN_FULL_WEIGHT = 1 << 14 };

/* Takes a sum of weighted bytes to 0..1. */
#define XN_TO_UNIT (1.0f / 255 / (float)XN_FULL_WEIGHT)

/* `vectors` has a bit for each. */
#define XN_FOR_EACH_VECTOR(i, vectors)                                                                       \
    for (size_t once = 1, (i) = 0; once; once = 0)                                                           \
        for (uint64_t left = (vectors); left && ((i) = (size_t)__builtin_ctzll(left), true); left &= left - 1)

#define XN_FOR_USED_CHANNELS(channel, results)                                                               \
    _Pragma("GCC unroll 4") for (int(channel) = 0; (channel) < 4; (channel)++) if ((results)[channel])

/* The pointers to vectors are to arrays of XN_VECTORS. */
typedef struct xn_filter_job {
    const xn_sw_texture *texture;
    const xn_source *coordinates; /* two, or three for a volume */
    const xn_source *offsets;     /* as many, or NULL */
    const xn_source *face;        /* NULL unless it is a cube */
    const xn_source *reference;   /* NULL unless depths are compared with it */
    xn_compare compare;
    xn_address_mode address[3];
    bool linear;
    const xn_i32 *linear_lanes; /* NULL, unless some lanes of a linear job take the nearest texel */
    /* If given, in 256ths, each sample times its share is added to the result. xn_filter_level then leaves
     * XN_TO_UNIT / 256 for the caller to multiply by. */
    const xn_f32 *shares;
    xn_f32 *results[4]; /* NULL where unused; without shares, they may be the coordinates */
} xn_filter_job;

typedef void xn_level_filter(const xn_filter_job *job, const xn_sw_level *level, uint64_t vectors);

/* For a texture that xn_sw_is_plain_color takes, and for any other. */
xn_level_filter XN_KERNEL(xn_filter_level), XN_KERNEL(xn_filter_floats);

/* Gives the lanes' positions on an axis, in 256ths of a texel from the first texel's centre. */
void XN_KERNEL(xn_place_lanes)(const xn_filter_job *job, int axis, int size, uint64_t vectors,
                               xn_lanes *fine);

XN_INLINE xn_i32 xn_face_of(const xn_filter_job *job, size_t i) {
    return xn_clamp_i32((xn_i32)xn_read(*job->face, i * XN_VECTOR_SIZE), (xn_i32){0}, xn_splat_i32(5));
}

/* The lanes in which the right or lower tap lies over an edge. */
XN_INLINE uint32_t xn_straddling(const xn_lanes *fine, int size) {
    return xn_mask_bits(fine->vector > (uint32_t)(size - 1) * 256);
}

#endif
