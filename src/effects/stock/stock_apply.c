/* Turns a stock effect's properties into its variant and its uniforms. */
#include "base/float_mode.h"
#include "effects/stock/stock.h"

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
    for (int i = 0; i < 3; i++) stock->eye[i] = camera.m[3][i];
}

/* Fog grows with depth in view space. Equal ends hide everything, as in XNA. */
static void update_fog(xn_stock_state *stock) {
    const xn_stock_properties *properties = &stock->properties;
    float *to_fog = stock->placement.to_fog, length = properties->fog_start - properties->fog_end;
    for (int row = 0; row < 4; row++) {
        if (!properties->fog_enabled || length == 0) {
            to_fog[row] = row == 3 && properties->fog_enabled ? 1 : 0;
            continue;
        }
        float depth = row == 3 ? properties->fog_start : 0;
        for (int i = 0; i < 4; i++) depth += properties->world.m[row][i] * properties->view.m[i][2];
        to_fog[row] = depth / length;
    }
}

/* Normals take the inverse transpose, whose rows are the cross products of the world's. */
static void update_lit_placement(xn_stock_state *stock) {
    const xn_matrix *world = &stock->properties.world;
    xn_placement_uniforms *placement = &stock->placement;
    float cofactors[3][3], determinant = 0;
    for (int row = 0; row < 3; row++) {
        const float *a = world->m[(row + 1) % 3], *b = world->m[(row + 2) % 3];
        cofactors[row][0] = a[1] * b[2] - a[2] * b[1];
        cofactors[row][1] = a[2] * b[0] - a[0] * b[2];
        cofactors[row][2] = a[0] * b[1] - a[1] * b[0];
        determinant += cofactors[row][0] * world->m[row][0];
    }
    float scale = determinant != 0 ? 1 / determinant : 1;
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            placement->to_world_normal.column[column][row] = cofactors[row][column] * scale;
            placement->to_eye.column[column][row] = -world->m[row][column];
        }
        placement->to_eye.column[column][3] = stock->eye[column] - world->m[3][column];
    }
}

static void update_placement(xn_stock_state *stock) {
    stock->placement.to_clip = xn_matrix_multiply(stock->properties.world, stock->view_projection);
    update_fog(stock);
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
    return xn_set_texture(device, 0, properties->texture);
}

xn_result xn_stock_apply(xn_device *device, xn_effect_object *effect) {
    xn_stock_state *stock = effect->stock;
    if (stock->stale & XN_STALE_SETTINGS) XN_TRY(choose_program(device, effect->code, stock));
    XN_TRY(set_textures(device, effect));
    if (stock->stale) {
        xn_float_mode callers = xn_enter_standard_float_mode();
        update(stock);
        xn_leave_standard_float_mode(callers);
    }
    size_t placement_size = is_lit(stock) ? sizeof stock->placement : offsetof(xn_placement_uniforms, to_eye);
    XN_TRY(xn_device_set_uniforms(device, XN_PLACEMENT_SLOT, &stock->placement, placement_size));
    XN_TRY(xn_device_set_uniforms(device, XN_MATERIAL_SLOT, &stock->material, sizeof stock->material));
    XN_TRY(xn_device_set_uniforms(device, XN_SETTINGS_SLOT, &stock->settings, sizeof stock->settings));
    if (stock->kind == XN_SKINNED_EFFECT)
        XN_TRY(xn_device_set_uniforms(device, XN_SKELETON_SLOT, stock->bones,
                                      XN_MAX_SKIN_BONES * sizeof(xn_columns)));
    xn_device_set_program(device, stock->program, stock->ignored_inputs);
    return XN_OK;
}
