/* Turns shapes into triangles, and hands them to SDL in batches.
 *
 * SDL clamps a call's coordinates if they all lie within 0 to 1, and otherwise wraps. Any other clamp is made
 * here, by cutting a sprite into up to 3x3 cells whose outer ones hold a coordinate still. */
#include "renderers/sdl_renderer/sr.h"

#include <math.h>

enum { MAX_STOPS = 4, MOST_QUEUED = 1 << 15 };

/* The places along an axis, from 0 to 1, at which the sprite is cut, and the coordinate at each. */
typedef struct stops {
    int count;
    float shares[MAX_STOPS], coordinates[MAX_STOPS];
} stops;

static void apply_brush(xn_sr *sr, const xn_sr_brush *brush) {
    const xn_sdl *sdl = sr->sdl;
    if (!brush->texture) {
        xn_sr_check(sr, sdl->SetRenderDrawBlendMode(sr->renderer, brush->mode), "setting a blend mode");
        return;
    }
    SDL_ScaleMode wanted = brush->linear && !brush->in_place ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST;
    SDL_ScaleMode current = wanted;
    sdl->GetTextureScaleMode(brush->texture, &current);
    if (current != wanted) {
        sdl->FlushRenderer(sr->renderer); /* early in 3.2, a filter also applies to what is queued */
        sdl->SetTextureScaleMode(brush->texture, wanted);
    }
    xn_sr_check(sr, sdl->SetTextureBlendMode(brush->texture, brush->mode), "setting a blend mode");
}

void xn_sr_flush(xn_sr *sr) {
    xn_sr_mesh *mesh = &sr->mesh;
    const xn_sr_brush *brush = &mesh->brush;
    xn_sr_vertex *vertices = mesh->vertices;
    if (!mesh->index_count) return;
    for (int i = 0; brush->in_place && brush->texture && i < mesh->vertex_count; i++)
        vertices[i].uv = (xn_vec2){vertices[i].position.x / (float)brush->texture->w,
                                   vertices[i].position.y / (float)brush->texture->h};
    /* No index names this vertex. */
    if (brush->wraps) vertices[mesh->vertex_count++].uv = (xn_vec2){-1, -1};

    apply_brush(sr, brush);
    const int stride = sizeof *vertices;
    xn_sr_check(sr,
                sr->sdl->RenderGeometryRaw(sr->renderer, brush->texture, &vertices->position.x, stride,
                                           &vertices->color, stride, &vertices->uv.x, stride,
                                           mesh->vertex_count, mesh->indices, mesh->index_count,
                                           sizeof *mesh->indices),
                "drawing");
    /* SDL's queue would otherwise grow to hold the whole frame. */
    if ((mesh->queued += mesh->index_count) > MOST_QUEUED) {
        xn_sr_check(sr, sr->sdl->FlushRenderer(sr->renderer), "drawing");
        mesh->queued = 0;
    }
    mesh->vertex_count = mesh->index_count = 0;
}

void xn_sr_aim(xn_sr *sr, SDL_Texture *target, const SDL_Rect *clip) {
    xn_sr_flush(sr);
    xn_sr_check(
        sr, sr->sdl->SetRenderTarget(sr->renderer, target) && sr->sdl->SetRenderClipRect(sr->renderer, clip),
        "setting a target");
}

void xn_sr_clear(xn_sr *sr, SDL_FColor color) {
    xn_sr_check(sr,
                sr->sdl->SetRenderDrawColorFloat(sr->renderer, color.r, color.g, color.b, color.a) &&
                    sr->sdl->RenderClear(sr->renderer),
                "clearing");
}

/* Leaves room for one shape. */
XN_INLINE xn_sr_mesh *use_brush(xn_sr *sr, const xn_sr_brush *brush) {
    xn_sr_mesh *mesh = &sr->mesh;
    const xn_sr_brush *own = &mesh->brush;
    if (own->texture != brush->texture || own->mode != brush->mode || own->linear != brush->linear ||
        own->wraps != brush->wraps || own->in_place != brush->in_place ||
        mesh->vertex_count > XN_SR_MAX_VERTICES - MAX_STOPS * MAX_STOPS) {
        xn_sr_flush(sr);
        mesh->brush = *brush;
    }
    return mesh;
}

XN_INLINE void add_indices(xn_sr_mesh *mesh, int a, int b, int c) {
    uint16_t *indices = mesh->indices + mesh->index_count;
    indices[0] = (uint16_t)a, indices[1] = (uint16_t)b, indices[2] = (uint16_t)c;
    mesh->index_count += 3;
}

XN_INLINE void add_grid(xn_sr_mesh *mesh, const xn_sr_shape *shape, const stops *across, const stops *down,
                        SDL_FColor color) {
    for (int row = 0; row < down->count; row++) {
        for (int column = 0; column < across->count; column++) {
            float s = across->shares[column], t = down->shares[row];
            int at = mesh->vertex_count++, above = at - across->count;
            mesh->vertices[at] = (xn_sr_vertex){{shape->corner.x + s * shape->right.x + t * shape->down.x,
                                                 shape->corner.y + s * shape->right.y + t * shape->down.y},
                                                {across->coordinates[column], down->coordinates[row]},
                                                color};
            if (!row || !column) continue;
            add_indices(mesh, above - 1, above, at - 1);
            add_indices(mesh, at, at - 1, above);
        }
    }
}

void xn_sr_add_rect(xn_sr *sr, const xn_sr_brush *brush, xn_vec2 from, xn_vec2 to, xn_vec2 uv,
                    SDL_FColor color) {
    const xn_sr_shape shape = {.corner = from, .right = {to.x - from.x, 0}, .down = {0, to.y - from.y}};
    add_grid(use_brush(sr, brush), &shape, &(stops){2, {0, 1}, {0, uv.x}}, &(stops){2, {0, 1}, {0, uv.y}},
             color);
}

void xn_sr_add_copy(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_brush *brush, xn_vec2 offset) {
    static const stops whole = {2, .shares = {0, 1}};
    xn_sr_mesh *mesh = use_brush(sr, brush);
    xn_sr_vertex *vertex = mesh->vertices + mesh->vertex_count;
    add_grid(mesh, shape, &whole, &whole, XN_SR_WHITE);
    for (; vertex < mesh->vertices + mesh->vertex_count; vertex++)
        vertex->uv = (xn_vec2){(vertex->position.x + offset.x) / (float)brush->texture->w,
                               (vertex->position.y + offset.y) / (float)brush->texture->h};
}

/* Whether the outermost pixel centres that the sprite may cover sample between `least` and `most`. */
static bool samples_within(const xn_sr_axis *axis, float least, float most) {
    const float snap = 1.0f / 256; /* how far the driver may move an edge */
    float from = axis->first, to = axis->first + axis->texels;
    if (axis->pixels != 0) {
        float end = axis->start + axis->pixels, step = axis->texels / axis->pixels;
        from = axis->first + (ceilf(XN_MIN(axis->start, end) - 0.5f - snap) + 0.5f - axis->start) * step;
        to = axis->first + (floorf(XN_MAX(axis->start, end) - 0.5f + snap) + 0.5f - axis->start) * step;
    }
    return XN_MIN(from, to) >= least && XN_MAX(from, to) <= most;
}

XN_INLINE bool needs_cuts(const xn_sr_axis *axis, const xn_sr_layer *layer, float least, float most,
                          float margin) {
    /* A point sample finds the same texel almost half a texel further out. */
    float slack = !layer->brush.linear && layer->is_base_level ? 0.49f : 1.0f / 512;
    if (layer->brush.linear && !layer->brush.wraps) { /* SDL's own clamp is in force */
        float last = axis->first + axis->texels;
        if (XN_MIN(axis->first, last) < 0 || XN_MAX(axis->first, last) > axis->size) return true;
        if (least <= margin) least = -INFINITY;
        if (most >= axis->size - margin) most = INFINITY;
    }
    return (least > -INFINITY || most < INFINITY) && !samples_within(axis, least - slack, most + slack);
}

XN_INLINE stops find_stops(const xn_sr_axis *axis, const xn_sr_layer *layer, int index) {
    float margin = layer->margins[index], period = layer->periods[index];
    float least = XN_CLAMP(axis->least, margin, axis->size - margin),
          most = XN_CLAMP(axis->most, margin, axis->size - margin);
    if (!needs_cuts(axis, layer, least, most, margin))
        return (stops){2, {0, 1}, {axis->first / period, (axis->first + axis->texels) / period}};

    stops found = {.count = 1};
    const float cuts[] = {axis->texels > 0 ? least : most, axis->texels > 0 ? most : least};
    for (int i = 0; i < 2; i++) {
        float share = (cuts[i] - axis->first) / axis->texels;
        if (share > found.shares[found.count - 1] && share < 1) found.shares[found.count++] = share;
    }
    found.shares[found.count++] = 1;
    for (int i = 0; i < found.count; i++)
        found.coordinates[i] = XN_CLAMP(axis->first + found.shares[i] * axis->texels, least, most) / period;
    return found;
}

void xn_sr_add_shape(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer *layer, SDL_FColor color) {
    xn_sr_mesh *mesh = use_brush(sr, &layer->brush);
    if (shape->is_triangle) {
        const xn_vec2 points[] = {shape->corner, shape->right, shape->down};
        add_indices(mesh, mesh->vertex_count, mesh->vertex_count + 1, mesh->vertex_count + 2);
        for (int i = 0; i < 3; i++)
            mesh->vertices[mesh->vertex_count++] = (xn_sr_vertex){points[i], {0.5f, 0.5f}, color};
        return;
    }
    stops across = find_stops(&shape->axes[0], layer, 0), down = find_stops(&shape->axes[1], layer, 1);
    add_grid(mesh, shape, &across, &down, color);
}
