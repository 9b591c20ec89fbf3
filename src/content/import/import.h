/* Making a Model of a glTF, OBJ or FBX file. */
#ifndef XN_CONTENT_IMPORT_IMPORT_H
#define XN_CONTENT_IMPORT_IMPORT_H

#include <xenna/content.h>

#include "content/cache.h"
#include "content/import/scene.h"

xn_model xn_import_model(xn_device *device, const xn_source *source, const xn_model_options *options);

/* ---- Within this folder ---- */

typedef struct xn_model_builder {
    xn_device *device;
    xn_context *context;
    const xn_source *source;
    const xn_model_options *options;
    xn_place place;
    bool reached_outside;
    xn_arena arena;
    xn_imported_scene scene;
    xn_map effects, texture_names; /* to handles in the arena */
    XN_ARRAY(xn_texture) textures;
    XN_ARRAY(xn_model_part) parts; /* with the textures, all that a failure must destroy */
} xn_model_builder;

/* Finds a file that the model names. Logs nothing. */
bool xn_builder_find(void *builder, const char *name, char real[XN_PATH_SIZE]);

/* Makes the effect for a mesh, unless an earlier one needed the same. */
xn_result xn_builder_effect(xn_model_builder *builder, const xn_imported_mesh *mesh, xn_effect *effect);

/* Makes the buffers and effects of the scene, and describes its meshes. */
xn_result xn_builder_meshes(xn_model_builder *builder, xn_model_desc *desc);

#endif
