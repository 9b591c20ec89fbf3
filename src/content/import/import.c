#include "content/import/import.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/module.h"
#include "geometry/model.h"

static void decode_uri(const char *uri, char name[XN_PATH_SIZE]) {
    size_t length = 0;
    for (; *uri && length < XN_PATH_SIZE - 1; uri++) {
        bool is_escape = *uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2]);
        name[length++] = *uri;
        if (!is_escape) continue;
        name[length - 1] = (char)strtol((const char[]){uri[1], uri[2], 0}, NULL, 16);
        uri += 2;
    }
    name[length] = '\0';
}

/* glTF escapes its names. OBJ and FBX files often keep the artist's own folders, so the bare name is tried
 * last. */
bool xn_builder_find(void *user, const char *name, char real[XN_PATH_SIZE]) {
    xn_model_builder *builder = user;
    char decoded[XN_PATH_SIZE];
    decode_uri(name, decoded);
    const char *const spellings[] = {name, decoded, xn_bare_name(name)};
    bool is_outside = false;
    for (size_t i = 0; i < XN_COUNT_OF(spellings); i++) {
        xn_lookup lookup = xn_place_find(&builder->place, spellings[i], "", real);
        if (lookup == XN_FOUND) return true;
        is_outside |= lookup == XN_OUTSIDE;
    }
    builder->reached_outside |= is_outside;
    return false;
}

static bool starts_with(const uint8_t *data, size_t size, const char *start) {
    return size >= strlen(start) && !memcmp(data, start, strlen(start));
}

/* Assimp reads dozens of formats, picked by extension, and is given only these. NULL for any other. */
static const char *extension_for(const xn_source *source, const uint8_t *data, size_t size) {
    if (starts_with(data, size, "glTF")) return ".glb";
    if (starts_with(data, size, "Kaydara FBX") || starts_with(data, size, "; FBX")) return ".fbx";
    if (starts_with(data, size, "{")) return ".gltf";
    static const char *const unmarked[] = {".obj", ".gltf", ".fbx"};
    for (size_t i = 0; size && i < XN_COUNT_OF(unmarked); i++)
        if (xn_source_has_extension(source, unmarked[i])) return unmarked[i];
    return NULL;
}

static xn_result read_scene(xn_model_builder *builder) {
    const xn_source *source = builder->source;
    size_t mark = starts_with(source->data, source->size, "\xef\xbb\xbf") ? 3 : 0;
    const char *extension = extension_for(source, source->data + mark, source->size - mark);
    if (!extension)
        return XN_FAIL(builder->context, XN_BAD_DATA, "%s is not an XNB, glTF, OBJ or FBX file",
                       source->name);
    const xn_importer *module = xn_module_symbol(XN_IMPORT_MODULE, "xn_import_module");
    if (!module)
        return XN_FAIL(builder->context, XN_NOT_SUPPORTED,
                       "%s needs the import component, which is missing (%s)", source->name,
                       xn_library_error());
    XN_TRY(xn_place_init(builder->context, &builder->place, builder->options->content_folder, source->path));

    const char *own = xn_file_name(source->path);
    const char *dot = strrchr(own, '.');
    char file_name[XN_PATH_SIZE];
    snprintf(file_name, sizeof file_name, "%.*s%s", (int)(dot ? (size_t)(dot - own) : strlen(own)), own,
             extension);
    xn_import job = {.context = builder->context,
                     .arena = &builder->arena,
                     .file_name = file_name,
                     .data = source->data + mark,
                     .size = source->size - mark,
                     .find = xn_builder_find,
                     .user = builder};
    xn_result result = module->import(&job);
    builder->scene = job.scene;
    if (result != XN_OUT_OF_MEMORY && builder->reached_outside)
        return XN_FAIL(builder->context, XN_BAD_DATA, "%s names a file outside the content folder '%s'",
                       source->name, builder->place.root);
    if (result != XN_BAD_DATA) return result;
    return XN_FAIL(builder->context, XN_BAD_DATA, "%s cannot be imported: %s", source->name, job.fault);
}

static xn_model build(xn_model_builder *builder) {
    if (read_scene(builder) != XN_OK) return (xn_model){0};
    const xn_imported_scene *scene = &builder->scene;
    xn_model_desc desc = {.bones = scene->bones,
                          .bone_count = scene->bone_count,
                          .clips = scene->clips,
                          .clip_count = scene->clip_count,
                          .owns_resources = true};
    xn_result result = xn_builder_meshes(builder, &desc);
    desc.textures = builder->textures.items;
    desc.texture_count = (int)builder->textures.count;
    xn_model model = result == XN_OK ? xn_model_create(builder->device, &desc) : (xn_model){0};
    if (!model.id && builder->context->last_error == XN_INVALID_ARGUMENT) {
        char fault[512];
        snprintf(fault, sizeof fault, "%.511s", builder->context->last_message);
        xn_report(builder->context, XN_BAD_DATA, "%s is damaged: %s", builder->source->name, fault);
    }
    return model;
}

xn_model xn_import_model(xn_device *device, const xn_source *source, const xn_model_options *options) {
    xn_context *context = xn_device_context(device);
    xn_model_builder builder = {.device = device, .context = context, .source = source, .options = options};
    xn_model model = build(&builder);
    if (!model.id)
        xn_model_destroy_resources(device, builder.parts.items, builder.parts.count, builder.textures.items,
                                   builder.textures.count);
    XN_ARRAY_FREE(context, &builder.parts);
    XN_ARRAY_FREE(context, &builder.textures);
    xn_map_free(context, &builder.effects, NULL, NULL);
    xn_map_free(context, &builder.texture_names, NULL, NULL);
    xn_arena_free(context, &builder.arena);
    return model;
}
