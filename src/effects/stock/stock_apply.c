/* Turns a stock effect's properties into its variant and its uniforms. */
#include "base/float_mode.h"
#include "device/device.h"
#include "effects/stock/stock.h"
#include "math/rows.h"

#include <xenna/matrix.h>
#include <xenna/vector.h>

static bool is_lit(const xn_stock_state *stock) {
    if (stock->kind == XN_BASIC_EFFECT) return stock->properties.lighting_enabled;
    return stock->kind == XN_ENVIRONMENT_MAP_EFFECT || stock->kind == XN_SKINNED_EFFECT;
}

static xn_vec4 extend(xn_vec3 vector, float w) { return (xn_vec4){vector.x, vector.y, vector.z, w}; }

static void update_camera(xn_stock_state *stock) {
    stock->view_projection = xn_matrix_multiply(stock->properties.view, stock->properties.projection);
    xn_matrix camera = xn_matrix_invert(stock->properties.view);
    xn_store_row(stock->eye, xn_load_row(camera.m[3]));
}

/* Fog grows with depth in view space. Equal ends hide everything, as in XNA. */
static xn_row to_fog(const xn_stock_properties *properties) {
    float length = properties->fog_start - properties->fog_end;
    if (!properties->fog_enabled || length == 0) return (xn_row){0, 0, 0, properties->fog_enabled};
    xn_row depths = {0, 0, 0, properties->fog_start};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++) depths[row] += properties->world.m[row][i] * properties->view.m[i][2];
    return depths / length;
}

static xn_row cross(xn_row a, xn_row b) {
    xn_row turned =
        a * __builtin_shufflevector(b, b, 1, 2, 0, 3) - __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

XN_INLINE void store_columns(xn_columns *columns, xn_row first, xn_row second, xn_row third, xn_row fourth) {
    xn_row upper = __builtin_shufflevector(first, second, 0, 4, 1, 5),
           lower = __builtin_shufflevector(third, fourth, 0, 4, 1, 5);
    xn_store_row(columns->column[0], __builtin_shufflevector(upper, lower, 0, 1, 4, 5));
    xn_store_row(columns->column[1], __builtin_shufflevector(upper, lower, 2, 3, 6, 7));
    upper = __builtin_shufflevector(first, second, 2, 6, 3, 7);
    lower = __builtin_shufflevector(third, fourth, 2, 6, 3, 7);
    xn_store_row(columns->column[2], __builtin_shufflevector(upper, lower, 0, 1, 4, 5));
}

/* Normals take the inverse transpose, whose rows are the cross products of the world's. */
static void update_lit_placement(xn_stock_state *stock) {
    const xn_matrix *world = &stock->properties.world;
    xn_row x = xn_load_row(world->m[0]), y = xn_load_row(world->m[1]), z = xn_load_row(world->m[2]);
    xn_row across_x = cross(y, z), across_y = cross(z, x), across_z = cross(x, y);
    float determinant = (across_x * x + across_y * y + across_z * z)[0],
          scale = determinant != 0 ? 1 / determinant : 1;
    store_columns(&stock->placement.to_world_normal, across_x * scale, across_y * scale, across_z * scale,
                  (xn_row){0});
    store_columns(&stock->placement.to_eye, -x, -y, -z, xn_load_row(stock->eye) - xn_load_row(world->m[3]));
}

static void update_placement(xn_stock_state *stock) {
    xn_multiply_into(&stock->placement.to_clip, &stock->properties.world, &stock->view_projection);
    xn_store_row(stock->placement.to_fog, to_fog(&stock->properties));
    if (is_lit(stock)) update_lit_placement(stock);
}

static void update_material(xn_stock_state *stock) {
    const xn_stock_properties *properties = &stock->properties;
    float alpha = properties->alpha;
    bool emits = stock->kind == XN_BASIC_EFFECT || is_lit(stock);
    xn_vec3 diffuse = xn_vec3_scale(properties->diffuse_color, alpha);
    xn_vec3 emissive = emits ? xn_vec3_scale(properties->emissive_color, alpha) : (xn_vec3){0};
    xn_vec3 ambient = xn_vec3_multiply(properties->ambient_light_color, diffuse);
    stock->material =
        (xn_material_uniforms){extend(diffuse, alpha), extend(xn_vec3_add(emissive, ambient), 0),
                               extend(xn_vec3_add(diffuse, emissive), alpha)};
}

static xn_vec4 kind_settings(const xn_stock_state *stock) {
    static const xn_vec3 passes[] = {
        [XN_COMPARE_ALWAYS] = {1, 1, 1},        [XN_COMPARE_NEVER] = {0, 0, 0},
        [XN_COMPARE_LESS] = {1, 0, 0},          [XN_COMPARE_LESS_EQUAL] = {1, 1, 0},
        [XN_COMPARE_EQUAL] = {0, 1, 0},         [XN_COMPARE_GREATER] = {0, 0, 1},
        [XN_COMPARE_GREATER_EQUAL] = {0, 1, 1}, [XN_COMPARE_NOT_EQUAL] = {1, 0, 1}};
    const xn_stock_properties *properties = &stock->properties;
    float second = properties->weights_per_vertex >= 2 ? 1 : 0,
          rest = properties->weights_per_vertex == 4 ? 1 : 0;
    switch (stock->kind) {
    case XN_ALPHA_TEST_EFFECT:
        return extend(passes[properties->alpha_function], (float)properties->reference_alpha / 255);
    case XN_ENVIRONMENT_MAP_EFFECT:
        return extend(properties->environment_map_specular, properties->environment_map_amount);
    case XN_SKINNED_EFFECT: return (xn_vec4){1, second, rest, rest};
    default: return (xn_vec4){0};
    }
}

/* The enabled lights move to the front, so that the shader can skip the rest. */
static void update_settings(xn_stock_state *stock) {
    const xn_stock_properties *properties = &stock->properties;
    xn_settings_uniforms *settings = &stock->settings;
    bool reflects = stock->kind == XN_ENVIRONMENT_MAP_EFFECT;
    float specular_power = XN_MAX(properties->specular_power, 1e-6f); /* pow(0, 0) is undefined */
    *settings =
        (xn_settings_uniforms){.fog_color = extend(properties->fog_color, 0),
                               .kind_settings = kind_settings(stock),
                               .specular_power = reflects ? properties->fresnel_factor : specular_power,
                               .uses_vertex_color = properties->vertex_color_enabled};
    for (const xn_directional_light *light = properties->lights; light < properties->lights + XN_STOCK_LIGHTS;
         light++) {
        if (!light->enabled) continue;
        int i = settings->light_count++;
        settings->to_light[i] =
            extend(xn_vec3_scale(light->direction, -1), 1 + xn_vec3_dot(light->direction, light->direction));
        settings->light_diffuse[i] = extend(light->diffuse_color, 0);
        settings->light_specular[i] =
            extend(xn_vec3_multiply(light->specular_color, properties->specular_color), 0);
    }
}

static uint32_t variant(const xn_stock_state *stock) {
    const xn_stock_properties *properties = &stock->properties;
    uint32_t per_pixel = properties->prefer_per_pixel_lighting;
    if (stock->kind != XN_BASIC_EFFECT) return stock->kind == XN_SKINNED_EFFECT ? per_pixel : 0;
    uint32_t lighting = properties->lighting_enabled ? 1 + per_pixel : 0;
    return lighting * 4 + properties->texture_enabled * 2u +
           (properties->vertex_color_enabled || properties->fog_enabled);
}

static xn_result choose_program(xn_device *device, xn_effect_code *code, xn_stock_state *stock) {
    XN_TRY(xn_effect_code_program(device, code, variant(stock), &stock->program));
    xn_stage vertex;
    xn_effect_file_stage(&code->file, variant(stock), XN_STAGE_VERTEX, xn_device_dialect(device), &vertex);
    stock->ignored_inputs = 0;
    for (int i = 0; i < vertex.input_count; i++)
        if (vertex.inputs[i].usage == XN_USAGE_COLOR && !stock->properties.vertex_color_enabled)
            stock->ignored_inputs |= 1u << vertex.inputs[i].location;
    return XN_OK;
}

XN_NOINLINE void update(xn_stock_state *stock) {
    if (stock->stale & XN_STALE_CAMERA) update_camera(stock);
    if (stock->stale & (XN_STALE_CAMERA | XN_STALE_WORLD)) update_placement(stock);
    if (stock->stale & XN_STALE_MATERIAL) update_material(stock);
    if (stock->stale & XN_STALE_SETTINGS) update_settings(stock);
    stock->stale = 0;
}

static xn_result set_textures(xn_device *device, const xn_effect_object *effect) {
    const xn_stock_properties *properties = &effect->stock->properties;
    xn_stock_kind kind = effect->stock->kind;
    if (kind == XN_BASIC_EFFECT && !properties->texture_enabled) return XN_OK;
    if (kind == XN_DUAL_TEXTURE_EFFECT || kind == XN_ENVIRONMENT_MAP_EFFECT) {
        XN_TRY(xn_check_effect_texture(device, effect->code, 0, properties->texture));
        XN_TRY(xn_set_texture(
            device, 1, kind == XN_DUAL_TEXTURE_EFFECT ? properties->texture2 : properties->environment_map));
    }
    bool is_set = device->states.textures[0].id == properties->texture.id &&
                  xn_handle_find(&device->handles, properties->texture.id, &xn_texture_type);
    return is_set ? XN_OK : xn_set_texture(device, 0, properties->texture);
}

/* Unless the device's blocks were changed since, it still holds all of this effect's but the stale ones. */
static xn_result set_uniforms(xn_device *device, xn_stock_state *stock, unsigned stale) {
    unsigned missing = stock->applied_at == device->uniform_changes ? stale : XN_STALE_ALL;
    stock->applied_at = UINT64_MAX; /* in case this fails */
    size_t placement_size = is_lit(stock) ? sizeof stock->placement : offsetof(xn_placement_uniforms, to_eye);
    if (stale == XN_STALE_WORLD)
        XN_TRY(xn_device_replace_uniforms(device, XN_PLACEMENT_SLOT, &stock->placement, placement_size));
    else if (missing & (XN_STALE_CAMERA | XN_STALE_WORLD))
        XN_TRY(xn_device_set_uniforms(device, XN_PLACEMENT_SLOT, &stock->placement, placement_size));
    if (missing & XN_STALE_MATERIAL)
        XN_TRY(xn_device_set_uniforms(device, XN_MATERIAL_SLOT, &stock->material, sizeof stock->material));
    if (missing & XN_STALE_SETTINGS)
        XN_TRY(xn_device_set_uniforms(device, XN_SETTINGS_SLOT, &stock->settings, sizeof stock->settings));
    if (missing & XN_STALE_BONES && stock->kind == XN_SKINNED_EFFECT)
        XN_TRY(xn_device_set_uniforms(device, XN_SKELETON_SLOT, stock->bones,
                                      XN_MAX_SKIN_BONES * sizeof(xn_columns)));
    stock->applied_at = device->uniform_changes;
    return XN_OK;
}

xn_result xn_stock_apply(xn_device *device, xn_effect_object *effect) {
    xn_stock_state *stock = effect->stock;
    unsigned stale = stock->stale;
    if (stale & XN_STALE_SETTINGS) XN_TRY(choose_program(device, effect->code, stock));
    XN_TRY(set_textures(device, effect));
    if (stale) {
        xn_float_mode callers = xn_enter_standard_float_mode();
        update(stock);
        xn_leave_standard_float_mode(callers);
    }
    XN_TRY(set_uniforms(device, stock, stale));
    xn_device_set_program(device, stock->program, stock->ignored_inputs);
    return XN_OK;
}
