/* From Assimp's scene to ours. */
#ifndef XN_CONTENT_IMPORT_ASSIMP_CONVERT_H
#define XN_CONTENT_IMPORT_ASSIMP_CONVERT_H

#include <assimp/scene.h>
#include <string.h>

#include "base/map.h"
#include "content/import/scene.h"

typedef struct xn_converter {
    xn_import *job;
    const struct aiScene *source;
    xn_map bones; /* from a name to the first xn_model_bone that has it */
    bool ran_out;
} xn_converter;

/* A copy of `items`, or zeros for NULL, in the arena. After one failure, all give NULL. */
static inline void *xn_converter_keep(xn_converter *converter, const void *items, size_t count,
                                      size_t item_size) {
    size_t size = count * item_size;
    void *memory =
        converter->ran_out ? NULL : xn_arena_take(converter->job->context, converter->job->arena, size);
    converter->ran_out = !memory;
    return !memory ? NULL : items ? memcpy(memory, items, size) : memset(memory, 0, size);
}

static inline const char *xn_converter_keep_name(xn_converter *converter, const struct aiString *name) {
    return xn_converter_keep(converter, name->data, strlen(name->data) + 1, 1);
}

/* The coordinates that a mesh's colour texture uses, and where it puts them, with v pointing down. */
typedef struct xn_uv_mapping {
    const struct aiVector3D *coordinates; /* NULL for none; their v points up */
    xn_vec2 origin, across, down;
} xn_uv_mapping;

xn_uv_mapping xn_find_uv_mapping(const struct aiMaterial *material, const struct aiMesh *mesh);

/* For a mesh that has them. They end premultiplied, and in gamma space. */
void xn_convert_vertex_colors(const struct aiMaterial *material, const struct aiMesh *mesh,
                              xn_imported_vertex *vertices);

xn_result xn_convert_scene(xn_import *job, const struct aiScene *source);
void xn_convert_material(xn_converter *converter, const struct aiMaterial *source,
                         xn_imported_material *material);

#endif
