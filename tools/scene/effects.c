/* The stock effects, and the models that hold them. */
#include <stdio.h>

#include "values.h"

static void read_common(scene *scene, json *props, xn_stock_properties *to) {
    READ_GIVEN(to->world, as_matrix, "World");
    READ_GIVEN(to->view, as_matrix, "View");
    READ_GIVEN(to->projection, as_matrix, "Projection");
    READ_GIVEN(to->texture, as_texture_or_null, "Texture");
    READ_GIVEN(to->diffuse_color, as_vec3, "DiffuseColor");
    READ(to->alpha, as_float, "Alpha");
    READ(to->fog_enabled, as_bool, "FogEnabled");
    READ_GIVEN(to->fog_color, as_vec3, "FogColor");
    READ(to->fog_start, as_float, "FogStart");
    READ(to->fog_end, as_float, "FogEnd");
}

static const char *of_light(scene *scene, int light, const char *property) {
    enum { SIZE = 64 };
    char *name = scratch(scene, SIZE);
    snprintf(name, SIZE, "DirectionalLight%d.%s", light, property);
    return name;
}

static void read_lights(scene *scene, json *props, xn_stock_properties *to) {
    READ_GIVEN(to->ambient_light_color, as_vec3, "AmbientLightColor");
    READ_GIVEN(to->emissive_color, as_vec3, "EmissiveColor");
    for (int i = 0; i < XN_STOCK_LIGHTS; i++) {
        READ(to->lights[i].enabled, as_bool, of_light(scene, i, "Enabled"));
        READ_GIVEN(to->lights[i].direction, as_vec3, of_light(scene, i, "Direction"));
        READ_GIVEN(to->lights[i].diffuse_color, as_vec3, of_light(scene, i, "DiffuseColor"));
        READ_GIVEN(to->lights[i].specular_color, as_vec3, of_light(scene, i, "SpecularColor"));
    }
}

static void read_particulars(scene *scene, json *props, xn_stock_kind kind, xn_stock_properties *to) {
    if (kind == XN_ALPHA_TEST_EFFECT) {
        READ_ENUM(to->alpha_function, compare_functions, "AlphaFunction");
        READ(to->reference_alpha, as_int, "ReferenceAlpha");
    } else if (kind == XN_DUAL_TEXTURE_EFFECT) {
        READ_GIVEN(to->texture2, as_texture_or_null, "Texture2");
    } else {
        read_lights(scene, props, to);
    }
    if (kind == XN_BASIC_EFFECT) {
        READ(to->lighting_enabled, as_bool, "LightingEnabled");
        READ(to->texture_enabled, as_bool, "TextureEnabled");
    }
    if (kind == XN_BASIC_EFFECT || kind == XN_SKINNED_EFFECT) {
        READ_GIVEN(to->specular_color, as_vec3, "SpecularColor");
        READ(to->specular_power, as_float, "SpecularPower");
        READ(to->prefer_per_pixel_lighting, as_bool, "PreferPerPixelLighting");
    }
    if (kind == XN_ENVIRONMENT_MAP_EFFECT) {
        READ_GIVEN(to->environment_map, as_texture_or_null, "EnvironmentMap");
        READ(to->environment_map_amount, as_float, "EnvironmentMapAmount");
        READ_GIVEN(to->environment_map_specular, as_vec3, "EnvironmentMapSpecular");
        READ(to->fresnel_factor, as_float, "FresnelFactor");
    } else if (kind == XN_SKINNED_EFFECT) {
        READ(to->weights_per_vertex, as_int, "WeightsPerVertex");
    } else {
        READ(to->vertex_color_enabled, as_bool, "VertexColorEnabled");
    }
}

static void set_skin_bones(scene *scene, xn_effect effect, const json *list) {
    if (!list) return;
    int count = list_length(scene, list, 1);
    xn_matrix *bones = scratch(scene, (size_t)count * sizeof *bones), *next = bones;
    for (const json *item = list->child; item; item = item->next) *next++ = as_matrix(scene, item);
    xn_skinned_effect_set_bones(scene->device, effect, bones, count);
}

static void set_parameters(scene *scene, xn_effect effect, const json *props) {
    for (const json *prop = props ? props->child : NULL; prop; prop = prop->next) {
        if (json_is(prop, JSON_LIST)) {
            int count = list_length(scene, prop, 1);
            float *values = scratch(scene, (size_t)count * sizeof *values), *next = values;
            for (const json *item = prop->child; item; item = item->next) *next++ = as_float(scene, item, 0);
            xn_effect_set_floats(scene->device, effect, prop->name, values, count);
        } else if (json_is(prop, JSON_NUMBER)) {
            xn_effect_set_float(scene->device, effect, prop->name, as_float(scene, prop, 0));
        } else {
            xn_effect_set_texture(scene->device, effect, prop->name, as_texture_or_null(scene, prop));
        }
        check_library(scene);
    }
}

static void set_properties(scene *scene, xn_effect effect, bool default_lighting, const json *given) {
    xn_stock_kind kind = xn_stock_effect_kind(scene->device, effect);
    if (!kind) return set_parameters(scene, effect, given);
    /* Reading takes the properties away, and a model's other effects need them too. */
    json *props = copy_members(scene, given);
    xn_stock_properties properties;
    xn_stock_effect_get(scene->device, effect, &properties);
    check_library(scene);
    if (default_lighting) xn_enable_default_lighting(&properties);
    read_common(scene, props, &properties);
    read_particulars(scene, props, kind, &properties);
    xn_stock_effect_set(scene->device, effect, &properties);
    if (kind == XN_SKINNED_EFFECT) set_skin_bones(scene, effect, take(scene, props, "BoneTransforms"));
    refuse_leftovers(scene, props);
}

void make_stock_effect(scene *scene, json *fields, resource *made) {
    static const char kinds[] =
        "BasicEffect AlphaTestEffect DualTextureEffect EnvironmentMapEffect SkinnedEffect";
    made->effect = xn_stock_effect_create(
        scene->device, (xn_stock_kind)as_enum(scene, made->type, kinds, XN_BASIC_EFFECT, 0));
    check_library(scene);
    set_properties(scene, made->effect, false, take(scene, fields, "props"));
}

void make_effect(scene *scene, json *fields, resource *made) {
    made->effect = xn_effect_load_xnb(scene->device, take_asset(scene, fields));
    check_library(scene);
    set_parameters(scene, made->effect, take(scene, fields, "props"));
}

void set_effect(scene *scene, json *fields) {
    const json *id = take_required(scene, fields, "effect"), *props = take(scene, fields, "props");
    bool default_lighting = as_bool(scene, take(scene, fields, "default_lighting"), false);
    const resource *named = as_any_resource(scene, id);
    int count = 1;
    const xn_effect *effects = named->kind == MODEL
                                   ? xn_model_get_effects(scene->device, named->model, &count)
                                   : &as_resource(scene, id, EFFECT)->effect;
    for (int i = 0; i < count; i++) set_properties(scene, effects[i], default_lighting, props);
}

void apply(scene *scene, json *fields) {
    xn_effect_apply(scene->device, as_resource(scene, take_required(scene, fields, "effect"), EFFECT)->effect,
                    0);
}

void make_model(scene *scene, json *fields, resource *made) {
    made->model = xn_model_load(scene->device, take_asset(scene, fields), NULL);
}

void set_bone(scene *scene, json *fields) {
    xn_model model = as_resource(scene, take_required(scene, fields, "model"), MODEL)->model;
    xn_matrix transform = as_matrix(scene, take_required(scene, fields, "transform"));
    xn_model_set_bone_transforms(scene->device, model, as_int(scene, take_required(scene, fields, "bone"), 0),
                                 1, &transform);
}

void draw_model(scene *scene, json *fields) {
    xn_model model = as_resource(scene, take_required(scene, fields, "model"), MODEL)->model;
    xn_matrix world = as_matrix(scene, take_required(scene, fields, "world"));
    xn_matrix view = as_matrix(scene, take_required(scene, fields, "view"));
    xn_matrix projection = as_matrix(scene, take_required(scene, fields, "projection"));
    xn_model_draw(scene->device, model, &world, &view, &projection);
}
