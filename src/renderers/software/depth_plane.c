#include "renderers/software/depth_plane.h"

#include "base/sizes.h"

#include <xenna/target.h>

xn_result xn_sw_depth_plane_create(xn_context *context, const xn_renderer_texture_desc *desc,
                                   xn_sw_depth_plane **created) {
    int across = (desc->width - 1) / XN_SW_TILE_WIDTH + 1;
    int count = across * ((desc->height - 1) / XN_SW_TILE_HEIGHT + 1);
    size_t header = xn_align(sizeof **created + (size_t)count * sizeof(xn_sw_pending_clear), XN_CACHE_LINE);
    xn_sw_depth_plane *plane =
        xn_allocate(context, xn_fit_size(header + (uint64_t)(count * desc->samples) * XN_SW_TILE_PIXELS * 4));
    if (!plane) return XN_OUT_OF_MEMORY;
    plane->tiles_across = across;
    plane->tile_count = count;
    plane->samples = desc->samples;
    plane->is_sampled = desc->is_sampled;
    plane->scale = desc->depth_format == XN_DEPTH_FORMAT_16 ? UINT16_MAX : XN_SW_DEPTH_BITS;
    plane->words = (uint32_t *)plane + header / 4;
    for (int i = 0; i < count; i++) plane->pending[i] = (xn_sw_pending_clear){UINT32_MAX, 0};
    *created = plane;
    return XN_OK;
}

void xn_sw_depth_plane_clear(xn_sw_depth_plane *plane, const xn_pass *pass) {
    uint32_t mask = 0, value = 0;
    if (pass->clear & XN_CLEAR_DEPTH) {
        mask |= XN_SW_DEPTH_BITS;
        value |= (uint32_t)(pass->clear_depth > 0 ? XN_MIN(pass->clear_depth, 1) * plane->scale : 0);
    }
    if (pass->clear & XN_CLEAR_STENCIL) {
        mask |= ~(uint32_t)XN_SW_DEPTH_BITS;
        value |= (uint32_t)pass->clear_stencil << XN_SW_STENCIL_SHIFT;
    }
    for (int i = 0; mask && i < plane->tile_count; i++) {
        xn_sw_pending_clear *pending = &plane->pending[i];
        *pending = (xn_sw_pending_clear){pending->mask | mask, (pending->value & ~mask) | value};
    }
}

static void settle_tile(void *user, uint32_t tile, int thread) {
    (void)thread;
    xn_sw_depth_plane_open(user, (ptrdiff_t)tile);
}

void xn_sw_depth_plane_settle(xn_thread_pool *pool, xn_sw_depth_plane *plane) {
    xn_parallel_for(pool, (uint32_t)plane->tile_count, settle_tile, plane);
}

xn_sw_comparison xn_sw_comparison_of(xn_compare function) {
    const uint32_t far = 1u << 30;
    switch (function) {
    case XN_COMPARE_NEVER: return (xn_sw_comparison){far, 0};
    case XN_COMPARE_LESS: return (xn_sw_comparison){0 - far, far - 1};
    case XN_COMPARE_LESS_EQUAL: return (xn_sw_comparison){0 - far, far};
    case XN_COMPARE_EQUAL: return (xn_sw_comparison){0, 0};
    case XN_COMPARE_GREATER_EQUAL: return (xn_sw_comparison){0, far};
    case XN_COMPARE_GREATER: return (xn_sw_comparison){1, far};
    case XN_COMPARE_NOT_EQUAL: return (xn_sw_comparison){1, UINT32_MAX - 1};
    default: return (xn_sw_comparison){0, UINT32_MAX};
    }
}
