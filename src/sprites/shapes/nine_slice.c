#include "sprites/shapes/shape.h"

/* The four lines that bound the slices along one axis. */
typedef struct cuts {
    int texels[4];
    float places[4];
} cuts;

static cuts find_cuts(int source, int texels, int before, int after, float start, float size, float scale) {
    if ((float)(before + after) * scale > size) scale = size / (float)(before + after);
    float end = start + size, first = start + (float)before * scale, second = end - (float)after * scale;
    return (cuts){{source, source + before, source + texels - after, source + texels},
                  {start, first, XN_MAX(first, second), end}};
}

static bool leaves_middle(int before, int after, int size) {
    return before >= 0 && after >= 0 && (int64_t)before + after < size;
}

static xn_result find_source(xn_shape *shape, const xn_nine_slice *panel, xn_rect *source) {
    xn_context *context = shape->context;
    XN_REQUIRE(context, panel);
    xn_texture_object *texture = xn_resolve_texture(shape->batch->device, panel->texture);
    if (!texture) return context->last_error;
    if (texture->info.kind != XN_TEXTURE_2D)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "a panel's texture must be 2D");
    *source = panel->source ? *panel->source : (xn_rect){0, 0, texture->info.width, texture->info.height};
    if (!xn_source_fits(*source))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the panel's source lies far outside any texture");
    if (!leaves_middle(panel->left, panel->right, source->width) ||
        !leaves_middle(panel->top, panel->bottom, source->height))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the borders %d, %d, %d and %d must be at least 0 and leave a middle in %dx%d texels",
                       panel->left, panel->top, panel->right, panel->bottom, source->width, source->height);
    shape->source = (xn_sprite_source){.texture = texture, .is_clamped = true};
    return XN_OK;
}

static xn_result add_panel(xn_shape *shape, const xn_nine_slice *panel, xn_rectf area, float scale) {
    xn_rect source = {0};
    XN_TRY(find_source(shape, panel, &source));
    XN_TRY(xn_shape_check_rect(shape, "destination", &area));
    XN_TRY(xn_shape_check_length(shape, "border_scale", scale));
    cuts across = find_cuts(source.x, source.width, panel->left, panel->right, area.x, area.width, scale),
         down = find_cuts(source.y, source.height, panel->top, panel->bottom, area.y, area.height, scale);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            const float *x = across.places + column, *y = down.places + row;
            const int *u = across.texels + column, *v = down.texels + row;
            XN_TRY(xn_shape_add_parallelogram(shape, (xn_vec2){x[0], y[0]}, (xn_vec2){x[1] - x[0], 0},
                                              (xn_vec2){0, y[1] - y[0]},
                                              (xn_rect){u[0], v[0], u[1] - u[0], v[1] - v[0]}));
        }
    return XN_OK;
}

xn_result xn_draw_nine_slice(xn_sprite_batch *batch, const xn_nine_slice *panel, xn_rectf destination,
                             float border_scale, xn_color tint, const xn_shape_options *options) {
    xn_shape shape;
    XN_TRY(xn_shape_start(&shape, batch, __func__, tint, options));
    return xn_shape_finish(&shape, add_panel(&shape, panel, destination, border_scale));
}
