/* The scene's resources, by type and by id. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "values.h"

static const char *const kind_names[] = {"a texture",     "a SpriteFont",        "a Model",
                                         "an effect",     "a VertexBuffer",      "an IndexBuffer",
                                         "a BlendState",  "a DepthStencilState", "a RasterizerState",
                                         "a SamplerState"};

static const resource *find(const scene *scene, const char *id) {
    for (int i = 0; i < scene->resource_count; i++)
        if (!strcmp(scene->resources[i].id, id)) return &scene->resources[i];
    return NULL;
}

const resource *as_any_resource(scene *scene, const json *value) {
    const resource *found = find(scene, as_text(scene, value));
    if (!found) fail(scene, "no resource has the id \"%s\"", value->text);
    return found;
}

const resource *as_resource(scene *scene, const json *value, resource_kind kind) {
    const resource *found = as_any_resource(scene, value);
    if (found->kind != kind)
        fail(scene, "\"%s\" is %s, not %s", found->id, kind_names[found->kind], kind_names[kind]);
    return found;
}

xn_texture as_texture_or_null(scene *scene, const json *value) {
    return json_is(value, JSON_NULL) ? (xn_texture){0} : as_resource(scene, value, TEXTURE)->texture;
}

const char *take_asset(scene *scene, json *fields) {
    static const char monogame[] = "monogame:";
    const char *asset = as_text(scene, take_required(scene, fields, "asset"));
    char *path = scratch(scene, PATH_SIZE);
    int length;
    if (!strncmp(asset, monogame, strlen(monogame))) {
        const char *folder = getenv("MONOGAME_DIR");
        if (!folder) fail(scene, "\"%s\" needs MONOGAME_DIR to be set", asset);
        length = snprintf(path, PATH_SIZE, "%s/%s", folder, asset + strlen(monogame));
    } else {
        length = snprintf(path, PATH_SIZE, "%.*s../%s", (int)(file_name(scene->path) - scene->path),
                          scene->path, asset);
    }
    if (length >= PATH_SIZE) fail(scene, "the asset's path is too long");
    return path;
}

static void make_font(scene *scene, json *fields, resource *made) {
    made->font = xn_font_load(scene->device, take_asset(scene, fields), NULL);
}

static const struct {
    const char *name;
    resource_kind kind;
    resource_maker *make;
} types[] = {
    {"Texture2D", TEXTURE, make_texture},
    {"TextureCube", TEXTURE, make_cube},
    {"RenderTarget2D", TEXTURE, make_target},
    {"RenderTargetCube", TEXTURE, make_cube_target},
    {"VertexBuffer", VERTICES, make_vertices},
    {"IndexBuffer", INDICES, make_indices},
    {"SpriteFont", FONT, make_font},
    {"BlendState", BLEND_STATE, make_blend},
    {"DepthStencilState", DEPTH_STENCIL_STATE, make_depth_stencil},
    {"RasterizerState", RASTERIZER_STATE, make_rasterizer},
    {"SamplerState", SAMPLER_STATE, make_sampler},
    {"BasicEffect", EFFECT, make_stock_effect},
    {"AlphaTestEffect", EFFECT, make_stock_effect},
    {"DualTextureEffect", EFFECT, make_stock_effect},
    {"EnvironmentMapEffect", EFFECT, make_stock_effect},
    {"SkinnedEffect", EFFECT, make_stock_effect},
    {"Effect", EFFECT, make_effect},
    {"Model", MODEL, make_model},
};

void add_resource(scene *scene, json *fields) {
    const char *id = as_text(scene, take_required(scene, fields, "id"));
    const json *type_field = take_required(scene, fields, "type");
    const char *type = as_text(scene, type_field);
    if (strchr(id, '.') || find(scene, id)) fail(scene, "the id \"%s\" is taken, or holds a dot", id);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(types[i].name, type) != 0) continue;
        resource made = {.id = id, .kind = types[i].kind, .type = type_field};
        types[i].make(scene, fields, &made);
        scene->resources[scene->resource_count++] = made;
        return;
    }
    fail(scene, "the type \"%s\" is unknown", type);
}
