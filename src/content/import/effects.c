/* Stock effects and textures for an imported model's materials. */
#include <stdio.h>
#include <string.h>
#include <xenna/stock_effects.h>

#include "content/image/image.h"
#include "content/import/import.h"

static uint64_t *slot_for(xn_model_builder *builder, xn_map *map, const void *key, size_t size) {
    return xn_handle_slot_for(builder->context, &builder->arena, map, key, size);
}

static xn_result keep_texture(xn_model_builder *builder, const xn_image *image, uint64_t *id) {
    XN_TRY(XN_RESERVE(builder->context, &builder->textures, 1));
    xn_texture texture = xn_image_texture(builder->device, image, XN_FORMAT_COLOR, true);
    if (!texture.id) return builder->context->last_error;
    builder->textures.items[builder->textures.count++] = texture;
    *id = texture.id;
    return XN_OK;
}

static xn_result decode_texture(xn_model_builder *builder, const xn_source *source, bool is_opaque,
                                uint64_t *id) {
    xn_image image;
    const xn_load_options options = {.alpha = is_opaque ? XN_ALPHA_RAW : XN_ALPHA_PREMULTIPLIED};
    XN_TRY(xn_load_image(builder->context, source, &options, &image));
    for (size_t i = 0; is_opaque && i < xn_pixel_count(&image); i++) image.pixels[i].a = 255;
    xn_result result = keep_texture(builder, &image, id);
    xn_image_free(&image);
    return result;
}

static xn_result load_texture(xn_model_builder *builder, const xn_imported_material *material, uint64_t *id) {
    xn_source source = {.data = material->embedded, .size = material->embedded_size};
    snprintf(source.name, sizeof source.name, "a texture in %.480s", builder->source->name);
    char path[XN_PATH_SIZE];
    builder->reached_outside = false;
    if (!material->embedded && !xn_builder_find(builder, material->texture, path)) {
        if (builder->options->skip_missing_textures) return XN_OK;
        if (builder->reached_outside)
            return XN_FAIL(builder->context, XN_BAD_DATA,
                           "%s names the texture '%s', which is outside the content folder '%s'",
                           builder->source->name, material->texture, builder->place.root);
        return XN_FAIL(builder->context, XN_IO_ERROR, "%s needs the texture '%s', which is not in '%s'",
                       builder->source->name, material->texture, builder->place.folder);
    }
    if (!material->embedded) XN_TRY(xn_source_from_file(builder->context, path, &source));
    xn_result result = decode_texture(builder, &source, material->ignores_alpha, id);
    xn_source_free(builder->context, &source);
    return result;
}

static xn_result find_texture(xn_model_builder *builder, const xn_imported_material *material, bool is_needed,
                              xn_texture *texture) {
    uint64_t *id;
    if (material->texture) {
        char key[XN_PATH_SIZE];
        snprintf(key, sizeof key, "%d%s", material->ignores_alpha, material->texture);
        if (!(id = slot_for(builder, &builder->texture_names, key, strlen(key)))) return XN_OUT_OF_MEMORY;
        if (!*id) XN_TRY(load_texture(builder, material, id));
        texture->id = *id;
    }
    if (texture->id || !is_needed) return XN_OK;
    if (!(id = slot_for(builder, &builder->texture_names, "white", 5))) return XN_OUT_OF_MEMORY;
    if (!*id)
        XN_TRY(keep_texture(
            builder, &(xn_image){.width = 1, .height = 1, .pixels = &(xn_color){255, 255, 255, 255}}, id));
    texture->id = *id;
    return XN_OK;
}

static void apply_material(const xn_imported_material *material, xn_stock_properties *properties) {
    properties->diffuse_color = material->diffuse;
    properties->emissive_color = material->emissive;
    properties->specular_color = material->specular;
    properties->specular_power = material->specular_power;
    properties->alpha = material->alpha;
    properties->prefer_per_pixel_lighting = true;
    if (!material->is_unlit) {
        xn_enable_default_lighting(properties);
        return;
    }
    /* A SkinnedEffect is always lit, but full ambient light alone looks the same as none. */
    properties->lights[0].enabled = false;
    properties->ambient_light_color = (xn_vec3){1, 1, 1};
}

xn_result xn_builder_effect(xn_model_builder *builder, const xn_imported_mesh *mesh, xn_effect *effect) {
    bool is_skinned = mesh->joint_count;
    const int key[] = {mesh->material, is_skinned, mesh->has_colors};
    uint64_t *id = slot_for(builder, &builder->effects, key, sizeof key);
    if (!id) return XN_OUT_OF_MEMORY;
    effect->id = *id;
    if (*id) return XN_OK;
    *effect = xn_stock_effect_create(builder->device, is_skinned ? XN_SKINNED_EFFECT : XN_BASIC_EFFECT);
    if (!effect->id) return builder->context->last_error;
    *id = effect->id;
    const xn_imported_material *material = &builder->scene.materials[mesh->material];
    xn_stock_properties properties;
    XN_TRY(xn_stock_effect_get(builder->device, *effect, &properties));
    XN_TRY(find_texture(builder, material, is_skinned, &properties.texture));
    properties.texture_enabled = properties.texture.id;
    properties.vertex_color_enabled = mesh->has_colors && !is_skinned;
    apply_material(material, &properties);
    return xn_stock_effect_set(builder->device, *effect, &properties);
}
