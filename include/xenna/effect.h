/* Effects: shaders in GLSL or HLSL that run on every renderer, with their parameters, techniques and
 * passes. docs/shaders.md and docs/fx.md describe the source; stock_effects.h has XNA's five ready-made
 * effects. */
#ifndef XENNA_EFFECT_H
#define XENNA_EFFECT_H

#include <xenna/types.h>

XN_BEGIN_DECLS

typedef enum xn_shader_language {
    XN_LANGUAGE_BY_NAME, /* HLSL if the path ends in .hlsl or .fx, else GLSL */
    XN_LANGUAGE_GLSL,
    XN_LANGUAGE_HLSL
} xn_shader_language;

/* An effect's source. Unless it declares passes with `#pragma pass` or `technique`, it makes one pass, which
 * has a vertex shader if any vertex_ field is set. A pass without one draws sprites only. */
typedef struct xn_effect_desc {
    /* Give either. With both, `path` names the text in messages, and includes are found beside it. */
    const char *path, *source;
    const char *vertex_path, *vertex_source; /* likewise, for a vertex shader that stands apart */
    const char *pixel_entry, *vertex_entry;  /* "main" if NULL */
    xn_shader_language language;
    const char *const *defines;         /* "NAME" or "NAME=VALUE"; the list ends with NULL */
    const char *const *include_folders; /* searched after the including file's; ends with NULL */
    bool no_reload;                     /* reload only when xn_effect_reload is called */
    /* Makes the pass a compute pass (compute.h). A path that ends in .comp does too, with "main". */
    const char *compute_entry;
    /* For xn_effect_compile: a bit for each xn_dialect (renderer.h) to make, or 0 for all. */
    uint32_t dialects;
    /* If set, #include finds only what lies under this folder or one of `include_folders`. */
    const char *content_folder;
} xn_effect_desc;

/* Compiles an effect. Bad source gives XN_BAD_DATA with the compiler's text, file and line. A build
 * without the compiler, or a renderer that cannot run the effect, gives XN_NOT_SUPPORTED. */
XN_API xn_effect xn_effect_create(xn_device *device, const xn_effect_desc *desc);

/* Loads an effect file, which needs no compiler, or a compiled Direct3D 9 effect, which needs
 * XN_CAP_COMPILED_EFFECTS, or else compiles the file as source. */
XN_API xn_effect xn_effect_load(xn_device *device, const char *path);

/* Loads an effect file or a compiled Direct3D 9 effect from memory, which it copies. */
XN_API xn_effect xn_effect_load_memory(xn_device *device, const void *data, size_t size);

/* A new effect with the same shaders, and its own copy of the parameters. */
XN_API xn_effect xn_effect_clone(xn_device *device, xn_effect effect);

/* Destroys an effect. What was drawn with it is unaffected, and it stays applied. A zero handle is
 * ignored. */
XN_API xn_result xn_effect_destroy(xn_device *device, xn_effect effect);

/* Makes a pass of the current technique the effect of later draws, with the parameters as they are
 * now. A texture parameter that is not set leaves its slot alone. The render and sampler states of an
 * .fx pass are set on the device, and stay. */
XN_API xn_result xn_effect_apply(xn_device *device, xn_effect effect, int pass);

/* Reloads the effect if one of its files has changed, and says so in `reloaded`, which may be NULL.
 * Parameter values and handles, and the technique, carry over by name. On failure the old version
 * stays. Applying pass 0 does this by itself, at most four times a second. */
XN_API xn_result xn_effect_reload(xn_device *device, xn_effect effect, bool *reloaded);

/* ---- Compiling ahead of time ---- */

typedef struct xn_compiled_effect {
    void *data; /* an effect file */
    size_t size;
} xn_compiled_effect;

/* Compiles source or a Direct3D 9 effect for every renderer, with no device. Free the result with the same
 * hooks, which may be NULL. */
XN_API xn_result xn_effect_compile(const xn_effect_desc *desc, const xn_hooks *hooks,
                                   xn_compiled_effect *compiled);
XN_API void xn_compiled_effect_free(xn_compiled_effect *compiled, const xn_hooks *hooks);

/* ---- Techniques and passes ---- */

typedef struct xn_effect_info {
    int technique_count, parameter_count;
    int technique;  /* the current one; 0 at first */
    int pass_count; /* of the current technique */
} xn_effect_info;

/* Counts an effect's parts. All zero on failure. */
XN_API xn_effect_info xn_effect_get_info(xn_device *device, xn_effect effect);

/* Chooses the technique whose passes are applied. An unknown name gives XN_INVALID_ARGUMENT. */
XN_API xn_result xn_effect_set_technique(xn_device *device, xn_effect effect, const char *name);

/* The name at that index, or NULL on failure. A pass is one of the current technique. Names, here and below,
 * last until the effect is reloaded or destroyed. */
XN_API const char *xn_effect_technique_name(xn_device *device, xn_effect effect, int technique);
XN_API const char *xn_effect_pass_name(xn_device *device, xn_effect effect, int pass);

/* ---- Parameters ----
 *
 * A parameter is a uniform or a texture, under its name in the source: "tint", "weights", "weights[2]"
 * (the array from that element on) or "lights[1].color". An unknown name, a wrong type or too many
 * values give XN_INVALID_ARGUMENT. */

typedef enum xn_parameter_type {
    XN_PARAMETER_FLOAT = 1,
    XN_PARAMETER_INT, /* int, uint and bool */
    XN_PARAMETER_TEXTURE,
    XN_PARAMETER_CUBE_TEXTURE,
    XN_PARAMETER_VOLUME_TEXTURE,
    XN_PARAMETER_SHADOW_TEXTURE, /* a depth buffer, read with a comparison */
    XN_PARAMETER_CUBE_SHADOW_TEXTURE,
    XN_PARAMETER_IMAGE, /* a texture that a compute shader reads and writes by texel */
    XN_PARAMETER_STORAGE_BUFFER
} xn_parameter_type;

typedef struct xn_parameter_info {
    const char *name;
    xn_parameter_type type;
    int rows, columns; /* as XNA and HLSL count them: a vec3 is 1 by 3, and a mat4x3 is 4 by 3 */
    int elements;      /* 1 unless it is an array */
} xn_parameter_info;

/* Describes parameter 0 to parameter_count - 1, in order of name. All zero on failure. */
XN_API xn_parameter_info xn_effect_parameter_info(xn_device *device, xn_effect effect, int index);

/* A parameter that was looked up once. It lasts as long as its effect. */
typedef struct xn_parameter {
    xn_effect effect; /* zero if the look-up failed */
    uint32_t index;
} xn_parameter;

/* Looks a name up once, for the xn_parameter_ calls. */
XN_API xn_parameter xn_effect_parameter(xn_device *device, xn_effect effect, const char *name);

/* Whether the name is a parameter. It logs nothing if not. */
XN_API bool xn_effect_has_parameter(xn_device *device, xn_effect effect, const char *name);

/* Each sets a parameter of exactly that type, by name or by handle. */
XN_API xn_result xn_effect_set_float(xn_device *device, xn_effect effect, const char *name, float value);
XN_API xn_result xn_effect_set_vec2(xn_device *device, xn_effect effect, const char *name, xn_vec2 value);
XN_API xn_result xn_effect_set_vec3(xn_device *device, xn_effect effect, const char *name, xn_vec3 value);
XN_API xn_result xn_effect_set_vec4(xn_device *device, xn_effect effect, const char *name, xn_vec4 value);
XN_API xn_result xn_effect_set_int(xn_device *device, xn_effect effect, const char *name, int32_t value);
XN_API xn_result xn_effect_set_bool(xn_device *device, xn_effect effect, const char *name, bool value);
XN_API xn_result xn_effect_set_texture(xn_device *device, xn_effect effect, const char *name,
                                       xn_texture value);
XN_API xn_result xn_parameter_set_float(xn_device *device, xn_parameter parameter, float value);
XN_API xn_result xn_parameter_set_vec2(xn_device *device, xn_parameter parameter, xn_vec2 value);
XN_API xn_result xn_parameter_set_vec3(xn_device *device, xn_parameter parameter, xn_vec3 value);
XN_API xn_result xn_parameter_set_vec4(xn_device *device, xn_parameter parameter, xn_vec4 value);
XN_API xn_result xn_parameter_set_int(xn_device *device, xn_parameter parameter, int32_t value);
XN_API xn_result xn_parameter_set_bool(xn_device *device, xn_parameter parameter, bool value);
XN_API xn_result xn_parameter_set_texture(xn_device *device, xn_parameter parameter, xn_texture value);

/* A matrix then transforms as `M * v` in GLSL and as `mul(v, M)` in HLSL. A smaller matrix in the shader
 * takes the upper left part. */
XN_API xn_result xn_effect_set_matrix(xn_device *device, xn_effect effect, const char *name,
                                      const xn_matrix *value);
XN_API xn_result xn_parameter_set_matrix(xn_device *device, xn_parameter parameter, const xn_matrix *value);

/* Set the first elements of an array, or a parameter of any shape. `count` is of the floats, ints or
 * matrices, which are tightly packed and must make whole elements. */
XN_API xn_result xn_effect_set_floats(xn_device *device, xn_effect effect, const char *name,
                                      const float *values, int count);
XN_API xn_result xn_effect_set_ints(xn_device *device, xn_effect effect, const char *name,
                                    const int32_t *values, int count);
XN_API xn_result xn_effect_set_matrix_array(xn_device *device, xn_effect effect, const char *name,
                                            const xn_matrix *values, int count);
XN_API xn_result xn_parameter_set_floats(xn_device *device, xn_parameter parameter, const float *values,
                                         int count);
XN_API xn_result xn_parameter_set_ints(xn_device *device, xn_parameter parameter, const int32_t *values,
                                       int count);
XN_API xn_result xn_parameter_set_matrix_array(xn_device *device, xn_parameter parameter,
                                               const xn_matrix *values, int count);

/* Read values back, packed and counted in the same way. */
XN_API xn_result xn_parameter_get_floats(xn_device *device, xn_parameter parameter, float *values, int count);
XN_API xn_result xn_parameter_get_ints(xn_device *device, xn_parameter parameter, int32_t *values, int count);
XN_API xn_result xn_parameter_get_texture(xn_device *device, xn_parameter parameter, xn_texture *value);

/* Places any effect in a scene, as a model does with its own; NULL keeps a matrix as it is. A custom
 * effect gets them in those of its parameters World, View, Projection and WorldViewProjection that it
 * has. All three start as the identity. */
XN_API xn_result xn_effect_set_transforms(xn_device *device, xn_effect effect, const xn_matrix *world,
                                          const xn_matrix *view, const xn_matrix *projection);

XN_END_DECLS

#endif
