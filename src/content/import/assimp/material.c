/* What a stock effect can show of a material. */
#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>

#include "content/import/assimp/convert.h"

/* Each AI_MATKEY_ macro stands for the key, the type and the index. */
static float get_float(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                       float value) {
    aiGetMaterialFloatArray(source, key, type, index, &value, NULL);
    return value;
}

static bool get_flag(const struct aiMaterial *source, const char *key, unsigned type, unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(source, key, type, index, &value, NULL);
    return value;
}

static xn_vec3 get_color(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                         float grey) {
    struct aiColor4D color = {grey, grey, grey, 1};
    aiGetMaterialColor(source, key, type, index, &color);
    return (xn_vec3){color.r, color.g, color.b};
}

/* Empty unless the material is glTF's. */
static struct aiString gltf_alpha_mode(const struct aiMaterial *source) {
    struct aiString mode = {0};
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &mode);
    return mode;
}

/* glTF names an embedded texture "*" and its number. FBX gives its old path, not always with its folders. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name, bool is_gltf) {
    if (*name == '*') {
        unsigned long number = strtoul(name + 1, NULL, 10);
        return number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; !is_gltf && i < scene->mNumTextures; i++) {
        const char *path = scene->mTextures[i]->mFilename.data;
        if (!strcmp(path, name)) return scene->mTextures[i];
        if (!namesake && !strcmp(xn_bare_name(path), xn_bare_name(name))) namesake = scene->mTextures[i];
    }
    return namesake;
}

static void convert_texture(xn_converter *converter, const struct aiMaterial *source,
                            xn_imported_material *material) {
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(aiTextureType_DIFFUSE, 0), &name) &&
        aiGetMaterialString(source, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0), &name))
        return;
    if (!name.length) return;
    material->texture = xn_converter_keep_name(converter, &name);
    const struct aiTexture *embedded =
        find_embedded(converter->source, name.data, gltf_alpha_mode(source).length);
    if (!embedded || embedded->mHeight)
        return; /* a height means bare texels, which these formats never have */
    for (const xn_imported_material *other = converter->job->scene.materials; other < material; other++)
        if (other->embedded && !converter->ran_out && !strcmp(other->texture, name.data))
            material->embedded = other->embedded;
    if (!material->embedded)
        material->embedded = xn_converter_keep(converter, embedded->pcData, embedded->mWidth, 1);
    material->embedded_size = embedded->mWidth;
}

/* Assimp's own step for this turns glTF's textures the wrong way. */
xn_uv_mapping xn_find_uv_mapping(const struct aiMaterial *material, const struct aiMesh *mesh) {
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    if ((unsigned)set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || !mesh->mTextureCoords[set]) set = 0;
    float given[] = {0, 0, 1, 1, 0}; /* an aiUVTransform */
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), given, &(unsigned){5});
    xn_vec2 scale = {given[2], given[3]}, origin = {given[0], 1 - scale.y - given[1]};
    float cosine = cosf(given[4]), sine = -sinf(given[4]);
    /* glTF turns about the corner, and Assimp has moved the offset to turn about the middle. */
    if (gltf_alpha_mode(material).length) {
        origin.x -= scale.x / 2 * (1 + sine - cosine);
        origin.y += scale.y / 2 * (sine + cosine - 1);
    }
    return (xn_uv_mapping){mesh->mTextureCoords[set],
                           origin,
                           {scale.x * cosine, -scale.x * sine},
                           {scale.y * sine, scale.y * cosine}};
}

static float encode_gamma(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static xn_vec3 in_gamma_space(xn_vec3 linear) {
    return (xn_vec3){encode_gamma(linear.x), encode_gamma(linear.y), encode_gamma(linear.z)};
}

static uint8_t to_byte(float value) { return (uint8_t)(value > 0 ? XN_MIN(value, 1) * 255 + 0.5f : 0); }

/* Assimp leaves alpha at 0 where a glTF's colours have none. */
static bool has_vertex_alpha(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        if (mesh->mColors[0][i].a != 0) return true;
    return false;
}

void xn_convert_vertex_colors(const struct aiMaterial *material, const struct aiMesh *mesh,
                              xn_imported_vertex *vertices) {
    struct aiString mode = gltf_alpha_mode(material);
    bool has_alpha = strcmp(mode.data, "OPAQUE") != 0 && has_vertex_alpha(mesh);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiColor4D given = mesh->mColors[0][i];
        xn_vec3 color = {given.r, given.g, given.b};
        if (mode.length) color = in_gamma_space(color);
        float alpha = has_alpha ? given.a : 1;
        vertices[i].color = (xn_color){to_byte(color.x * alpha), to_byte(color.y * alpha),
                                       to_byte(color.z * alpha), to_byte(alpha)};
    }
}

/* glTF's colours are linear light, and its roughness stands in for a highlight's size and strength. */
static void adapt_gltf(const struct aiMaterial *source, xn_imported_material *material) {
    material->diffuse = in_gamma_space(material->diffuse);
    material->emissive = in_gamma_space(material->emissive);
    float smoothness = 1 - get_float(source, AI_MATKEY_ROUGHNESS_FACTOR, 1), shine = smoothness * smoothness;
    material->specular = (xn_vec3){shine, shine, shine};
    material->specular_power = 4 + 124 * shine;
    material->is_unlit = get_flag(source, "$mat.gltf.unlit", 0, 0);
    if (material->is_unlit) material->emissive = (xn_vec3){0}; /* it is there for readers that light it */
}

void xn_convert_material(xn_converter *converter, const struct aiMaterial *source,
                         xn_imported_material *material) {
    float power = get_float(source, AI_MATKEY_SHININESS, 0);
    *material = (xn_imported_material){.diffuse = get_color(source, AI_MATKEY_COLOR_DIFFUSE, 1),
                                       .specular_power = power >= 1 ? power : 16,
                                       .alpha = get_float(source, AI_MATKEY_OPACITY, 1),
                                       .is_two_sided = get_flag(source, AI_MATKEY_TWOSIDED)};
    if (power >= 1) material->specular = get_color(source, AI_MATKEY_COLOR_SPECULAR, 0);
    /* With a map, the colour is only its factor, and would light the whole surface. */
    if (!aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE))
        material->emissive = get_color(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    convert_texture(converter, source, material);
    struct aiString mode = gltf_alpha_mode(source);
    if (!mode.length) return;
    adapt_gltf(source, material);
    material->ignores_alpha = !strcmp(mode.data, "OPAQUE");
    if (material->ignores_alpha) material->alpha = 1;
}
