/* What the import module makes of a glTF, OBJ or FBX file: plain data in an arena, in XNA's conventions. */
#ifndef XN_CONTENT_IMPORT_SCENE_H
#define XN_CONTENT_IMPORT_SCENE_H

#include <xenna/model.h>

#include "base/arena.h"
#include "base/file_system.h"

/* The last part of a path that any system may have written. */
static inline const char *xn_bare_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

/* A mesh without joints is uploaded only as far as `joints`. */
typedef struct xn_imported_vertex {
    xn_vec3 position, normal;
    xn_vec2 uv;
    xn_color color;
    uint8_t joints[4];
    float weights[4];
} xn_imported_vertex;

typedef struct xn_imported_mesh {
    xn_imported_vertex *vertices;
    uint32_t *indices;      /* clockwise */
    xn_model_joint *joints; /* vertices with no weight add a last one with no bone, and follow the mesh */
    int vertex_count, triangle_count, joint_count, material;
    bool has_colors;
} xn_imported_mesh;

typedef struct xn_imported_material {
    xn_vec3 diffuse, emissive, specular;
    float specular_power, alpha;
    const char *texture;  /* a file's name, or NULL */
    const void *embedded; /* that file's bytes, if the model holds them */
    size_t embedded_size;
    bool is_unlit, is_two_sided, ignores_alpha;
} xn_imported_material;

typedef struct xn_imported_node {
    const unsigned *meshes;
    int mesh_count;
} xn_imported_node;

typedef struct xn_imported_scene {
    xn_model_bone *bones;
    xn_imported_node *nodes; /* one for each bone */
    xn_imported_mesh *meshes;
    xn_imported_material *materials;
    xn_model_clip *clips;
    int bone_count, mesh_count, material_count, clip_count;
} xn_imported_scene;

typedef struct xn_import {
    xn_context *context;
    xn_arena *arena;
    const char *file_name; /* without folders; its extension picks the format */
    const uint8_t *data;
    size_t size;
    /* The only way to any other file. */
    bool (*find)(void *user, const char *name, char real[XN_PATH_SIZE]);
    void *user;
    char fault[512]; /* why it gave XN_BAD_DATA, which is the caller's to log */
    xn_imported_scene scene;
} xn_import;

typedef struct xn_importer {
    xn_result (*import)(xn_import *job);
} xn_importer;

#endif
