/* One scene being drawn. Reading a field takes it out of its object, so what is left over is unknown. */
#ifndef XENNA_SCENE_SCENE_H
#define XENNA_SCENE_SCENE_H

#include <setjmp.h>

#include <xenna/xenna.h>

#include "json.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PATH_SIZE = 4096 };

typedef enum resource_kind {
    TEXTURE,
    FONT,
    MODEL,
    EFFECT,
    VERTICES,
    INDICES,
    BLEND_STATE,
    DEPTH_STENCIL_STATE,
    RASTERIZER_STATE,
    SAMPLER_STATE
} resource_kind;

typedef struct resource {
    const char *id;
    resource_kind kind;
    const json *type;
    union {
        xn_texture texture;
        xn_font font;
        xn_model model;
        xn_effect effect;
        xn_vertex_stream vertices; /* both the buffer and its data in memory */
        xn_index_source indices;   /* likewise */
        xn_blend_state blend;
        xn_depth_stencil_state depth_stencil;
        xn_rasterizer_state rasterizer;
        xn_sampler_state sampler;
    };
} resource;

typedef struct scene {
    const char *path;
    json *json;
    struct scratch_block *scratch;
    xn_device *device;
    xn_sprite_batch *batch;
    xn_texture output;
    resource *resources;
    int resource_count;
    char step[128]; /* what is running, for messages */
    bool library_failed;
    jmp_buf way_out;
} scene;

/* ---- scene.c ---- */

/* Says why on stderr if it gives false. */
bool draw_scene(const char *path, const char *renderer, bool xna_exact, const char *output_path);

/* Reports a fault and abandons the scene. */
__attribute__((noreturn, format(printf, 2, 3))) void fail(scene *scene, const char *format, ...);
/* The same, where the renderer lacks what the scene needs. */
__attribute__((noreturn)) void refuse_scene(scene *scene, const char *message);

/* Abandons the scene if a call to the library has failed. */
void check_library(scene *scene);

/* What follows the path's last folder. */
const char *file_name(const char *path);

/* Zeroed memory that lasts as long as the scene. */
void *scratch(scene *scene, size_t size);

/* ---- resources.c ---- */

void add_resource(scene *scene, json *fields);

/* The resource that a value names. */
const resource *as_any_resource(scene *scene, const json *value);
const resource *as_resource(scene *scene, const json *value, resource_kind kind);
xn_texture as_texture_or_null(scene *scene, const json *value);

/* Takes the "asset" field, and gives its path. */
const char *take_asset(scene *scene, json *fields);

/* ---- Each of these fills in a resource from its fields ---- */

typedef void resource_maker(scene *scene, json *fields, resource *made);
resource_maker make_texture, make_cube, make_target, make_cube_target;        /* textures.c */
resource_maker make_blend, make_depth_stencil, make_rasterizer, make_sampler; /* states.c */
resource_maker make_vertices, make_indices;                                   /* geometry.c */
resource_maker make_stock_effect, make_effect, make_model;                    /* effects.c */

/* The depth format, samples and size that the output and a target share. */
xn_target_desc take_target_shape(scene *scene, json *fields, xn_texture_kind kind);
xn_texture create_target(scene *scene, xn_target_desc desc);

/* The four states that a command names; NULL for each that it does not. */
xn_batch_desc take_states(scene *scene, json *fields);

extern const char compare_functions[];

enum { BUILT_IN_STATE_COUNT = 16 };
void add_built_in_states(scene *scene);

/* ---- Each of these runs a command ---- */

typedef void command(scene *scene, json *fields);
command run_command;                                          /* commands.c */
command set_targets, copy_pixels;                             /* textures.c */
command set_state;                                            /* states.c */
command sprite_begin, sprite_draw, sprite_string, sprite_end; /* sprites.c */
command draw;                                                 /* geometry.c */
command set_effect, apply, set_bone, draw_model;              /* effects.c */

#endif
