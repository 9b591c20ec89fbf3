/* Model: meshes that hang from a tree of bones, each mesh in parts with an effect of their own.
 * content.h loads one from a file. */
#ifndef XENNA_MODEL_H
#define XENNA_MODEL_H

#include <xenna/bounds.h>

XN_BEGIN_DECLS

enum {
    XN_NO_BONE = -1,
    XN_MAX_MODEL_ITEMS =
        1 << 20 /* of each: bones, meshes, parts, textures, clips, a clip's tracks and their keys */
};

typedef struct xn_model_bone {
    const char *name;    /* may be NULL, which reads back as "" */
    int parent;          /* an earlier bone, or XN_NO_BONE; ignored for bone 0, the root */
    xn_matrix transform; /* relative to the parent */
} xn_model_bone;

/* A bone that bends a skinned part. */
typedef struct xn_model_joint {
    int bone;
    xn_matrix inverse_bind; /* from the part's vertices into the bone's space */
} xn_model_joint;

/* An indexed triangle list. */
typedef struct xn_model_part {
    xn_vertex_buffer vertices;
    xn_index_buffer indices;
    xn_effect effect;
    int vertex_offset; /* added to each index */
    int start_index, primitive_count;
    /* What its vertices' blend indices stand for, up to XN_MAX_SKIN_BONES. Drawing gives their matrices to
     * a SkinnedEffect, or to a custom effect's Bones parameter. */
    const xn_model_joint *joints;
    int joint_count;
} xn_model_part;

typedef struct xn_model_mesh {
    const char *name;
    int bone;
    xn_sphere bounds; /* in its bone's space; for the caller to cull with */
    const xn_model_part *parts;
    int part_count;
} xn_model_mesh;

typedef enum xn_track_kind {
    XN_TRACK_TRANSLATION,
    XN_TRACK_ROTATION,
    XN_TRACK_SCALE,
    XN_TRACK_KINDS
} xn_track_kind;

typedef struct xn_model_key {
    float time;    /* in seconds */
    xn_vec4 value; /* a vector in x, y and z, or a quaternion */
} xn_model_key;

typedef struct xn_model_track {
    int bone;
    xn_track_kind kind;
    const xn_model_key *keys; /* at least one, in order of time; values between them are interpolated */
    int key_count;
} xn_model_track;

typedef struct xn_model_clip {
    const char *name;
    float duration; /* in seconds */
    const xn_model_track *tracks;
    int track_count;
} xn_model_clip;

typedef struct xn_model_desc {
    const xn_model_bone *bones; /* with none, the model gets a root whose transform is the identity */
    int bone_count;
    const xn_model_mesh *meshes;
    int mesh_count;
    const xn_texture *textures; /* those that its effects use, if it is to list or own them */
    int texture_count;
    bool owns_resources; /* destroying the model destroys the buffers, effects and textures given here */
    const xn_model_clip *clips;
    int clip_count;
} xn_model_desc;

/* Makes a model, copying the description. A bone, or a range of a buffer, that does not exist gives
 * XN_INVALID_ARGUMENT. */
XN_API xn_model xn_model_create(xn_device *device, const xn_model_desc *desc);

/* Destroys a model, and its resources if it owns them. A zero handle is ignored. */
XN_API xn_result xn_model_destroy(xn_device *device, xn_model model);

/* Reads a model back, or gives all zero. The arrays last as long as it, and show later changes. */
XN_API xn_model_desc xn_model_get_desc(xn_device *device, xn_model model);

/* The effects of its parts, each once. They last until a part's effect changes. NULL and 0 on failure. */
XN_API const xn_effect *xn_model_get_effects(xn_device *device, xn_model model, int *count);

/* The first with that name. -1, which is not an error, if there is none. */
XN_API int xn_model_find_bone(xn_device *device, xn_model model, const char *name);
XN_API int xn_model_find_mesh(xn_device *device, xn_model model, const char *name);
XN_API int xn_model_find_clip(xn_device *device, xn_model model, const char *name);

/* Poses the model as it is `seconds` into a clip that loops. A bone that only other clips move goes back to
 * rest; one that no clip moves is left alone. */
XN_API xn_result xn_model_play(xn_device *device, xn_model model, int clip, double seconds);

typedef struct xn_clip_layer {
    int clip;
    double seconds;
    float weight; /* relative to the other layers' */
    bool loop;    /* otherwise the clip holds its last pose */
} xn_clip_layer;

/* The same with a weighted mix of clips. With no layers, or no weight, it gives the rest pose. */
XN_API xn_result xn_model_blend_clips(xn_device *device, xn_model model, const xn_clip_layer *layers,
                                      int count);

/* Sets the transforms of `count` bones from bone `first` on. */
XN_API xn_result xn_model_set_bone_transforms(xn_device *device, xn_model model, int first, int count,
                                              const xn_matrix *transforms);

/* Gives each bone's transform relative to the model. `count` must be at least the number of bones. */
XN_API xn_result xn_model_get_absolute_transforms(xn_device *device, xn_model model, xn_matrix *transforms,
                                                  int count);

/* Makes a part draw with another effect, which stays the caller's. The old one lasts as long as it would
 * have. */
XN_API xn_result xn_model_set_part_effect(xn_device *device, xn_model model, int mesh, int part,
                                          xn_effect effect);

/* Draws every mesh with the device's current states. Each effect is placed by xn_effect_set_transforms, with
 * its bone's absolute transform times `world`, and runs once per pass. */
XN_API xn_result xn_model_draw(xn_device *device, xn_model model, const xn_matrix *world,
                               const xn_matrix *view, const xn_matrix *projection);

/* Draws one mesh with its effects as they are, but for the bones of skinned parts. */
XN_API xn_result xn_model_draw_mesh(xn_device *device, xn_model model, int mesh);

XN_END_DECLS

#endif
