/* Making stock effects, and their properties. */
#include "effects/stock/stock.h"

#include <string.h>
#include <xenna/matrix.h>

static const xn_built_in_effect kinds[] = {
    [XN_BASIC_EFFECT] = XN_BUILT_IN_EFFECT("BasicEffect", xn_embedded_basic),
    [XN_ALPHA_TEST_EFFECT] = XN_BUILT_IN_EFFECT("AlphaTestEffect", xn_embedded_alpha_test),
    [XN_DUAL_TEXTURE_EFFECT] = XN_BUILT_IN_EFFECT("DualTextureEffect", xn_embedded_dual_texture),
    [XN_ENVIRONMENT_MAP_EFFECT] = XN_BUILT_IN_EFFECT("EnvironmentMapEffect", xn_embedded_environment_map),
    [XN_SKINNED_EFFECT] = XN_BUILT_IN_EFFECT("SkinnedEffect", xn_embedded_skinned)};

static size_t bone_count(xn_stock_kind kind) { return kind == XN_SKINNED_EFFECT ? XN_MAX_SKIN_BONES : 0; }

static size_t state_size(xn_stock_kind kind) {
    return sizeof(xn_stock_state) + bone_count(kind) * sizeof(xn_columns);
}

static xn_stock_properties default_properties(void) {
    const xn_vec3 white = {1, 1, 1};
    const xn_directional_light light = {.direction = {0, -1, 0}, .diffuse_color = white};
    xn_stock_properties properties = {.world = xn_matrix_identity(),
                                      .view = xn_matrix_identity(),
                                      .projection = xn_matrix_identity(),
                                      .diffuse_color = white,
                                      .alpha = 1,
                                      .fog_end = 1,
                                      .lights = {light, light, light},
                                      .specular_color = white,
                                      .specular_power = 16,
                                      .alpha_function = XN_COMPARE_GREATER,
                                      .environment_map_amount = 1,
                                      .fresnel_factor = 1,
                                      .weights_per_vertex = 4};
    properties.lights[0].enabled = true;
    return properties;
}

void xn_enable_default_lighting(xn_stock_properties *properties) {
    static const xn_directional_light lights[XN_STOCK_LIGHTS] = {
        {true,
         {-0.5265408f, -0.5735765f, -0.6275069f},
         {1, 0.9607844f, 0.8078432f},
         {1, 0.9607844f, 0.8078432f}},
        {true, {0.7198464f, 0.3420201f, 0.6040227f}, {0.9647059f, 0.7607844f, 0.4078432f}, {0, 0, 0}},
        {true,
         {0.4545195f, -0.7660444f, 0.4545195f},
         {0.3231373f, 0.3607844f, 0.3937255f},
         {0.3231373f, 0.3607844f, 0.3937255f}}};
    if (!properties) return;
    memcpy(properties->lights, lights, sizeof lights);
    properties->ambient_light_color = (xn_vec3){0.05333332f, 0.09882354f, 0.1819608f};
    properties->lighting_enabled = true;
}

static xn_result start_state(xn_context *context, xn_stock_kind kind, xn_stock_state **started) {
    xn_stock_state *stock = *started = xn_allocate(context, state_size(kind));
    if (!stock) return XN_OUT_OF_MEMORY;
    *stock = (xn_stock_state){.kind = kind, .properties = default_properties(), .stale = XN_STALE_ALL};
    for (size_t i = 0; i < bone_count(kind); i++)
        stock->bones[i] = (xn_columns){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    return XN_OK;
}

xn_effect xn_stock_effect_create(xn_device *device, xn_stock_kind kind) {
    if (XN_ENTER(device) != XN_OK) return (xn_effect){0};
    xn_context *context = xn_device_context(device);
    if (!kind || (size_t)kind >= XN_COUNT_OF(kinds)) {
        xn_report(context, XN_INVALID_ARGUMENT, "kind %d is no stock effect", kind);
        return (xn_effect){0};
    }
    xn_effect_code *code;
    if (xn_built_in_code(device, &kinds[kind], &code) != XN_OK) return (xn_effect){0};
    code->references++;
    xn_effect_object *effect = xn_effect_object_create(device, code);
    if (!effect) return (xn_effect){0};
    return xn_effect_publish(device, effect, start_state(context, kind, &effect->stock));
}

xn_result xn_stock_copy(xn_context *context, const xn_stock_state *stock, xn_stock_state **copy) {
    *copy = xn_duplicate(context, stock, state_size(stock->kind));
    return *copy ? XN_OK : XN_OUT_OF_MEMORY;
}

xn_stock_kind xn_stock_effect_kind(xn_device *device, xn_effect effect) {
    xn_effect_object *object;
    if (xn_effect_enter(device, effect, __func__, &object) != XN_OK || !object->stock) return XN_NOT_STOCK;
    return object->stock->kind;
}

static xn_result enter(xn_device *device, xn_effect effect, const char *call, xn_stock_state **stock) {
    xn_effect_object *object;
    XN_TRY(xn_effect_enter(device, effect, call, &object));
    if ((*stock = object->stock)) return XN_OK;
    return XN_FAIL(xn_device_context(device), XN_INVALID_ARGUMENT, "%s is no stock effect",
                   object->code->name);
}

xn_result xn_stock_effect_get(xn_device *device, xn_effect effect, xn_stock_properties *properties) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    XN_REQUIRE(xn_device_context(device), properties);
    *properties = stock->properties;
    return XN_OK;
}

static xn_result check_properties(xn_device *device, xn_stock_kind kind,
                                  const xn_stock_properties *properties) {
    xn_context *context = xn_device_context(device);
    XN_REQUIRE(context, properties);
    int weights = properties->weights_per_vertex;
    if (kind == XN_SKINNED_EFFECT && weights != 1 && weights != 2 && weights != 4)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "weights_per_vertex is %d, and must be 1, 2 or 4",
                       weights);
    xn_compare function = properties->alpha_function;
    if (kind == XN_ALPHA_TEST_EFFECT && (function < XN_COMPARE_ALWAYS || function > XN_COMPARE_NOT_EQUAL))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "alpha_function %d is no xn_compare", function);
    if (kind == XN_DUAL_TEXTURE_EFFECT)
        XN_TRY(xn_check_texture_kind(device, "texture2", properties->texture2, XN_TEXTURE_2D));
    if (kind == XN_ENVIRONMENT_MAP_EFFECT)
        XN_TRY(
            xn_check_texture_kind(device, "environment_map", properties->environment_map, XN_TEXTURE_CUBE));
    bool is_unread = kind == XN_BASIC_EFFECT && !properties->texture_enabled;
    return is_unread ? XN_OK : xn_check_texture_kind(device, "texture", properties->texture, XN_TEXTURE_2D);
}

xn_result xn_stock_effect_set(xn_device *device, xn_effect effect, const xn_stock_properties *properties) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    XN_TRY(check_properties(device, stock->kind, properties));
    stock->properties = *properties;
    stock->stale = XN_STALE_ALL;
    return XN_OK;
}

xn_result xn_stock_effect_set_color(xn_device *device, xn_effect effect, xn_vec3 diffuse_color, float alpha) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    stock->properties.diffuse_color = diffuse_color;
    stock->properties.alpha = alpha;
    stock->stale |= XN_STALE_MATERIAL;
    return XN_OK;
}

xn_result xn_stock_effect_set_texture(xn_device *device, xn_effect effect, xn_texture texture) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    XN_TRY(xn_check_texture_kind(device, "texture", texture, XN_TEXTURE_2D));
    stock->properties.texture = texture;
    return XN_OK;
}

/* A model sets the same camera for every part, and that should not cost an inverse each time. */
static void set_camera_matrix(xn_stock_state *stock, xn_matrix *kept, const xn_matrix *matrix) {
    if (!matrix || !memcmp((const void *)kept, (const void *)matrix, sizeof *kept)) return;
    *kept = *matrix;
    stock->stale |= XN_STALE_CAMERA;
}

void xn_stock_set_transforms(xn_stock_state *stock, const xn_matrix *world, const xn_matrix *view,
                             const xn_matrix *projection) {
    if (world) {
        stock->properties.world = *world;
        stock->stale |= XN_STALE_WORLD;
    }
    set_camera_matrix(stock, &stock->properties.view, view);
    set_camera_matrix(stock, &stock->properties.projection, projection);
}

static xn_result check_bones(xn_device *device, const xn_stock_state *stock, const xn_matrix *bones,
                             int count) {
    xn_context *context = xn_device_context(device);
    if (stock->kind != XN_SKINNED_EFFECT)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s has no bones", kinds[stock->kind].type.name);
    XN_REQUIRE(context, bones);
    if (count >= 1 && count <= XN_MAX_SKIN_BONES) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "count is %d, and must be 1 to %d", count,
                   XN_MAX_SKIN_BONES);
}

xn_result xn_skinned_effect_set_bones(xn_device *device, xn_effect effect, const xn_matrix *bones,
                                      int count) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    XN_TRY(check_bones(device, stock, bones, count));
    for (int i = 0; i < count; i++) {
        xn_matrix transposed = xn_matrix_transpose(bones[i]);
        memcpy(&stock->bones[i], &transposed, sizeof(xn_columns));
    }
    stock->stale |= XN_STALE_BONES;
    return XN_OK;
}

xn_result xn_skinned_effect_get_bones(xn_device *device, xn_effect effect, xn_matrix *bones, int count) {
    xn_stock_state *stock;
    XN_TRY(enter(device, effect, __func__, &stock));
    XN_TRY(check_bones(device, stock, bones, count));
    for (int i = 0; i < count; i++) {
        xn_matrix transposed = xn_matrix_identity();
        memcpy(&transposed, &stock->bones[i], sizeof(xn_columns));
        bones[i] = xn_matrix_transpose(transposed);
    }
    return XN_OK;
}
