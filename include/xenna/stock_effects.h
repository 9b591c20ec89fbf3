/* XNA's five stock effects. Each is an xn_effect with one pass, and properties in place of parameters:
 *
 *     xn_effect effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
 *     xn_stock_properties properties;
 *     xn_stock_effect_get(device, effect, &properties);
 *     xn_enable_default_lighting(&properties);
 *     xn_stock_effect_set(device, effect, &properties);
 *     xn_effect_set_transforms(device, effect, &world, &view, &projection);
 *     xn_effect_apply(device, effect, 0); */
#ifndef XENNA_STOCK_EFFECTS_H
#define XENNA_STOCK_EFFECTS_H

#include <xenna/effect.h>
#include <xenna/states.h>

XN_BEGIN_DECLS

enum { XN_STOCK_LIGHTS = 3, XN_MAX_SKIN_BONES = 72 };

typedef enum xn_stock_kind {
    XN_NOT_STOCK,
    XN_BASIC_EFFECT,
    XN_ALPHA_TEST_EFFECT,
    XN_DUAL_TEXTURE_EFFECT,
    XN_ENVIRONMENT_MAP_EFFECT,
    XN_SKINNED_EFFECT
} xn_stock_kind;

typedef struct xn_directional_light {
    bool enabled;           /* only light 0 at first */
    xn_vec3 direction;      /* in which the light travels, as a unit vector; (0, -1, 0) */
    xn_vec3 diffuse_color;  /* white */
    xn_vec3 specular_color; /* black */
} xn_directional_light;

/* XNA's properties. Each starts as zero, or as its comment says. An effect reads only those listed for
 * it. Colours run from 0 to 1. */
typedef struct xn_stock_properties {
    /* Every stock effect */
    xn_matrix world, view, projection; /* the identity */
    xn_texture texture;
    xn_vec3 diffuse_color; /* white */
    float alpha;           /* 1 */
    bool fog_enabled;
    xn_vec3 fog_color;
    float fog_start, fog_end; /* 0 and 1 */

    /* Basic; the others always sample their texture, and are always or never lit */
    bool texture_enabled, lighting_enabled;

    /* Basic, AlphaTest and DualTexture */
    bool vertex_color_enabled;

    /* Basic, EnvironmentMap and Skinned */
    xn_vec3 ambient_light_color, emissive_color;
    xn_directional_light lights[XN_STOCK_LIGHTS];

    /* Basic and Skinned */
    xn_vec3 specular_color; /* white */
    float specular_power;   /* 16 */
    bool prefer_per_pixel_lighting;

    /* AlphaTest */
    xn_compare alpha_function; /* XN_COMPARE_GREATER */
    int reference_alpha;       /* 0 to 255 */

    /* DualTexture */
    xn_texture texture2;

    /* EnvironmentMap */
    xn_texture environment_map;   /* a cube */
    float environment_map_amount; /* 1 */
    xn_vec3 environment_map_specular;
    float fresnel_factor; /* 1; 0 reflects equally at all angles */

    /* Skinned */
    int weights_per_vertex; /* 1, 2 or 4; 4 at first */
} xn_stock_properties;

/* Makes one, with no shader compiler. Clone, apply and destroy it like any effect. */
XN_API xn_effect xn_stock_effect_create(xn_device *device, xn_stock_kind kind);

/* XN_NOT_STOCK for a custom effect, and on failure. */
XN_API xn_stock_kind xn_stock_effect_kind(xn_device *device, xn_effect effect);

/* Copy all the properties out and in. These and the calls below give XN_INVALID_ARGUMENT for an effect
 * of another kind. */
XN_API xn_result xn_stock_effect_get(xn_device *device, xn_effect effect, xn_stock_properties *properties);
XN_API xn_result xn_stock_effect_set(xn_device *device, xn_effect effect,
                                     const xn_stock_properties *properties);

/* Quick ways to set what changes from draw to draw, beside xn_effect_set_transforms. */
XN_API xn_result xn_stock_effect_set_color(xn_device *device, xn_effect effect, xn_vec3 diffuse_color,
                                           float alpha);
XN_API xn_result xn_stock_effect_set_texture(xn_device *device, xn_effect effect, xn_texture texture);

/* Set and get a SkinnedEffect's first 1 to XN_MAX_SKIN_BONES bones. All start as the identity. */
XN_API xn_result xn_skinned_effect_set_bones(xn_device *device, xn_effect effect, const xn_matrix *bones,
                                             int count);
XN_API xn_result xn_skinned_effect_get_bones(xn_device *device, xn_effect effect, xn_matrix *bones,
                                             int count);

/* Switches lighting on, with XNA's key, fill and back lights and its ambient colour. */
XN_API void xn_enable_default_lighting(xn_stock_properties *properties);

XN_END_DECLS

#endif
