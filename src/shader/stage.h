/* One compiled shader stage, as the device takes it. It points into memory that it does not own. */
#ifndef XN_SHADER_STAGE_H
#define XN_SHADER_STAGE_H

#include <xenna/renderer.h>

/* What the front end gives every shader in uniform slot 0, so that no renderer needs these rules. The
 * compiler adds the code that applies the shift and the two biases. The layout is std140. */
enum { XN_SYSTEM_UNIFORM_SLOT = 0, XN_SPRITE_UNIFORM_SLOT = 1 };

typedef struct xn_system_uniforms {
    xn_vec2 position_shift;               /* times w, added to clip x and y (y up): XNA's pixel centres */
    float depth_bias;                     /* times w, added to clip z, but never across 0 or w */
    float screen_position;                /* 1 if the position input is an XN_USAGE_SCREEN_POSITION, else 0 */
    xn_vec4 pixel_to_clip;                /* a target pixel p is at p * xy + zw in clip space */
    float mip_bias[XN_MAX_TEXTURE_SLOTS]; /* four vec4s; added where a pixel shader picks its own level */
    /* Whole numbers with a bit for each slot whose texture lacks green, and blue. Only the dialects that fill
     * those in read them. */
    xn_vec2 missing_channels;
    /* Only Direct3D 9's code reads these. */
    xn_vec2 to_whole_pixels;      /* as `position_shift`, for pixel centres at whole numbers */
    float min_depth, depth_scale; /* the viewport's */
    xn_vec2 unused;
} xn_system_uniforms;

/* For a stage with a `sizes_slot`, whose API cannot tell it these. */
typedef struct xn_size_uniforms {
    uint32_t groups[4];
    uint32_t storage[XN_MAX_COMPUTE_STORAGE_SLOTS]; /* in bytes */
    uint32_t images[XN_MAX_IMAGE_SLOTS][2];
    uint32_t textures[XN_MAX_TEXTURE_SLOTS][4]; /* width, height, depth and levels */
} xn_size_uniforms;

/* An input that no vertex format supplies: the last two of an indirect draw's arguments, or else zeros. */
enum { XN_USAGE_DRAW_START = UINT8_MAX };

/* Whether its code may read `missing_channels`, or the textures' sizes. */
static inline bool xn_asks_about_textures(xn_dialect dialect) { return dialect >= XN_DIALECT_GLSL_ES; }

/* These APIs cannot ask for diamond-exit lines. So a vertex stage comes with an outline form, which draws
 * each line as two triangles. It has no attributes, and reads rows from one more storage block:
 * - Row n, for the vertices from XN_OUTLINE_CORNERS * n on: the indices of a line's two ends and of its
 *   triangle's third vertex; then 4 times the draw's head row, plus which of the three gives flat varyings.
 * - The head: half the viewport's width and height as floats, and 2 for lines or 3 for wireframe.
 * - After it, for each location: a, b and c, where the value is row a + b * index + instance / c. */
static inline bool xn_has_outline_forms(xn_dialect dialect) {
    return dialect == XN_DIALECT_SDL_SPIRV || dialect == XN_DIALECT_SDL_MSL ||
           dialect == XN_DIALECT_WEBGPU_SPIRV;
}

/* Direct3D 11 has such lines, but takes flat varyings from their first vertex, and a line that is turned
 * round has other pixels. So there a vertex stage with flat outputs comes with an outline form. */
static inline bool xn_has_flat_outline_forms(xn_dialect dialect) { return dialect == XN_DIALECT_HLSL_5; }

enum {
    XN_OUTLINE_SLOT = XN_MAX_STORAGE_SLOTS - 1,
    XN_OUTLINE_CORNERS = 6,
    XN_MAX_OUTLINE_SIZE = 1 << 27 /* what Vulkan and WebGPU can always bind */
};

typedef struct xn_outline_row {
    uint32_t words[4];
} xn_outline_row;

/* As `xenna shader --dialect` and the folders of generated/ spell it. */
static inline const char *xn_dialect_name(xn_dialect dialect) {
    static const char *const names[XN_DIALECT_COUNT] = {"none",         "spirv",     "glsl",
                                                        "glsl-es",      "sdl-spirv", "sdl-msl",
                                                        "webgpu-spirv", "hlsl-5",    "d3d9-bytecode"};
    return names[dialect];
}

typedef struct xn_stage_input {
    uint8_t location;
    uint8_t usage; /* an xn_vertex_usage; 0 takes element number `location`, counting through the streams */
    uint8_t index;
    bool is_integer;
} xn_stage_input;

/* In one dialect. */
typedef struct xn_stage {
    xn_stage_desc desc;  /* with NULL code if the file has none in the dialect */
    const char *refusal; /* then the reason, or NULL if the dialect was not asked for */
    uint8_t slot_sources[XN_MAX_TEXTURE_SLOTS]; /* see xn_slot_source */
    int sizes_slot;                             /* the uniform slot of xn_size_uniforms, or 0 */
    int input_count;                            /* of a vertex stage */
    xn_stage_input inputs[XN_MAX_ATTRIBUTES];
} xn_stage;

/* A texture slot of a shader may take its texture and its sampler state from other slots of the device.
 * The source is zero where both are the slot's own. */
static inline uint8_t xn_slot_source(uint32_t slot, uint32_t texture, uint32_t sampler) {
    return (uint8_t)((texture ^ slot) | (sampler ^ slot) << 4);
}
static inline int xn_source_texture(uint8_t source, int slot) { return (source & 15) ^ slot; }
static inline int xn_source_sampler(uint8_t source, int slot) { return (source >> 4) ^ slot; }

#endif
