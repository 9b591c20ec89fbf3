/* The state of a stock effect. */
#ifndef XN_EFFECTS_STOCK_H
#define XN_EFFECTS_STOCK_H

#include "effects/effect.h"
#include "effects/stock/stock_uniforms.h"

/* What must be worked out again from the properties. */
enum {
    XN_STALE_WORLD = 1,
    XN_STALE_CAMERA = 2,
    XN_STALE_MATERIAL = 4,
    XN_STALE_SETTINGS = 8,
    XN_STALE_BONES = 16,
    XN_STALE_ALL = 31
};

struct xn_stock_state {
    xn_stock_kind kind;
    xn_stock_properties properties;
    unsigned stale;
    uint64_t applied_at; /* the device's count of uniform changes just after it was applied */

    xn_program *program;
    uint32_t ignored_inputs;
    xn_matrix view_projection;
    float eye[4];
    xn_placement_uniforms placement;
    xn_material_uniforms material;
    xn_settings_uniforms settings;
    xn_columns bones[]; /* in a SkinnedEffect */
};

xn_result xn_stock_copy(xn_context *context, const xn_stock_state *stock, xn_stock_state **copy);
void xn_stock_set_transforms(xn_stock_state *stock, const xn_matrix *world, const xn_matrix *view,
                             const xn_matrix *projection);

/* The caller has begun a nested call. */
xn_result xn_stock_apply(xn_device *device, xn_effect_object *effect);

#endif
