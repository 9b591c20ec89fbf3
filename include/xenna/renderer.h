/* The contract between the front end and a renderer.
 *
 * The front end holds XNA's rules and does all validation and refusing, so a renderer may trust its
 * arguments. It only makes resources and runs lists of commands, all on the device's thread.
 *
 * Conventions, whatever the API underneath:
 * - Clip space has y up and 0 <= z <= w. Row 0 of a texture or target is its top, and rectangles,
 *   texture coordinates and gl_FragCoord count from there. Pixel centres are at +0.5.
 * - Triangles fill by the top-left rule. A front face is clockwise on screen. A line is one pixel
 *   wide and leaves out its last pixel; a point is one pixel.
 * - A flat varying takes its value from the primitive's last vertex, as in GLSL ES.
 * - No index restarts a strip, and 16-bit indices are never 65535.
 * - A channel that a format lacks reads as 1, in shaders and in blending, but Alpha8 reads as
 *   (0, 0, 0, a). A depth attachment reads as (depth, 1, 1, 1).
 * - An sRGB format is decoded before it is filtered, blended or averaged, and encoded when drawn or
 *   cleared. Uploads and downloads keep the bytes. What is drawn into a format that is not a float
 *   one is first clamped to its range.
 * - Multisampling shades once a pixel, at its centre. An occlusion query counts samples.
 * - The sizes of buffers, the offsets and sizes of their uploads, and the strides and offsets of vertices
 *   are multiples of 4. Only a readback buffer's size may be any.
 * - Commands act in order: each sees all that earlier ones wrote, a dispatch's writes included.
 * - With compute, what a shader, an index or an indirect argument reaches for is not validated. Outside its
 *   binding it must stay within the buffer or image, or be dropped (robust access). */
#ifndef XENNA_RENDERER_H
#define XENNA_RENDERER_H

#include <xenna/capabilities.h>
#include <xenna/device.h>
#include <xenna/draw.h>
#include <xenna/states.h>
#include <xenna/target.h>

XN_BEGIN_DECLS

enum {
    XN_RENDERER_INTERFACE = 1, /* changes whenever this header's layouts or rules do */
    XN_MAX_UNIFORM_SLOTS = 8,
    XN_MAX_STORAGE_SLOTS = 4, /* of a draw */
    XN_MAX_COMPUTE_STORAGE_SLOTS = 8,
    XN_MAX_IMAGE_SLOTS = 4,
    XN_MAX_SHARED_SIZE = 32768, /* in bytes, for one work group */
    XN_MAX_ATTRIBUTES = 16
};

/* ---- What a renderer reports ---- */

/* The code is finished, and its entry point is `main`. "In order" below means one after another from 0, by
 * ascending slot, over only the slots that the stage uses. The numbers are part of the effect file. */
typedef enum xn_dialect {
    XN_DIALECT_NONE, /* runs no shaders: it is only given draws that carry an xn_sprite_run */
    /* For Vulkan. Slot n is binding n of set 0 (uniform blocks), set 1 (combined samplers), set 2 (storage
     * blocks) or set 3 (images). */
    XN_DIALECT_SPIRV,
    /* 330, or 430 for a shader with storage blocks. Slot n is named xn_uniforms<n>, xn_texture<n>,
     * xn_storage<n> or xn_image<n>, and the last two state their binding too. The code already turns y and z
     * into GL's conventions, with row 0 at GL's y = 0. */
    XN_DIALECT_GLSL,
    XN_DIALECT_GLSL_ES, /* the same in 300, or 310 for a shader with storage blocks */

    /* In GLSL ES and the next four, code that samples sets to 1 the green and blue that a texture lacks,
     * which those APIs read as 0. So one- and two-channel formats and depth attachments need no swizzle. */

    /* For SDL_GPU, which binds four uniform blocks a stage: of more, all but the last three are joined end to
     * end as the first, each taking its `uniform_sizes`. Set 0 (vertex) or 2 (fragment) has in order the
     * combined samplers and then the storage blocks, and set 1 or 3 the uniform blocks. Compute has the
     * samplers in set 0, all images and then all storage blocks in set 1, and the uniform blocks in set 2. */
    XN_DIALECT_SDL_SPIRV,
    /* For SDL_GPU on Metal: the same order, as SDL lays it out there. The entry point is `main0`. */
    XN_DIALECT_SDL_MSL,
    /* For wgpu. As XN_DIALECT_SPIRV, but in set 1 slot n's texture is binding 2n and its sampler 2n + 1. A
     * shadow slot has a depth texture and a comparison sampler. A storage block that is not written is
     * read-only, and an image is write-only, read-only or read-write as the stage uses it. */
    XN_DIALECT_WEBGPU_SPIRV,
    /* Shader model 5.0. Attribute n is TEXCOORD<n>. Uniform slot n is b<n>, and texture slot n is t<n> and
     * s<n>. A storage slot n that is only read is the raw buffer t<16 + n>. The u registers have in order the
     * written ones, as R32_UINT buffers, and then the images. */
    XN_DIALECT_HLSL_5,
    /* Tokens of vs_3_0 and ps_3_0. Attribute n is TEXCOORD<n>, read as floats. The vertex and the instance
     * index are the floats BLENDINDICES0 and 1, which the renderer supplies where `input_locations` has bit
     * 16 or 17. Texture slot n is s<n> of a pixel shader, and a vertex shader has its textures in order. The
     * c registers are filled from `constants`. The code already moves pixel centres from 0 to +0.5. */
    XN_DIALECT_D3D9_BYTECODE,
    XN_DIALECT_COUNT
} xn_dialect;

/* Zeroed before creation; what a renderer leaves out is unsupported. */
typedef struct xn_renderer_caps {
    char adapter[128];
    xn_dialect dialect;
    bool capabilities[XN_CAP_COUNT];
    int64_t limits[XN_LIMIT_COUNT];
    /* XN_USE_ flags. With none stated, the device takes 2D Color textures only. Color always filters,
     * blends and generates mips. State only what the API has: the front end holds a format that is
     * left out in a wider one, so Color, ColorSrgb, HalfVector4 and Vector4 give users all 27. */
    uint16_t formats[XN_FORMAT_COUNT];
    /* A bit for each format whose bytes the API cannot give back: its downloads are Vector4 texels. */
    uint32_t downloads_as_vector4;
    unsigned sample_counts; /* those above 1 that every XN_USE_MULTISAMPLE format takes, such as 4 | 8 */
    int volume_side;        /* the most texels along a volume's side; 256 if unstated */
    bool depth_sampling;    /* takes depth attachments with `is_sampled`, and samplers with `compare` */
    bool index_32;

    /* What the API lacks, which the front end then makes up for. They need `read_buffer`. */
    bool takes_first_vertex_for_flat; /* primitives then come with their last vertex first */
    bool lacks_instance_steps;        /* `instance_step` is then 0 or 1 */
    /* XN_UINT8 and XN_INT16 attributes are then `as_integer`. Sprites need a vertex storage binding for it.
     */
    bool lacks_scaled_attributes;
    bool needs_whole_blocks;         /* the sides of a compressed level 0 are then multiples of 4 */
    bool generates_only_target_mips; /* XN_COMMAND_GENERATE_MIPS then comes only for targets */

    /* Optional, for the profile; the strings last as long as the renderer. Of a capability's entry only
     * the note and XN_RESTRICTED count, and the front end works out the features that follow from the rest.
     */
    xn_feature_info features[XN_FEATURE_COUNT];
    const char *caveats; /* one a line */

    uint32_t present_formats; /* a bit for each target format that `present` takes besides Color */
    /* If set, XN_DEVICE_LOST from any function means that every resource is gone. The front end then
     * destroys the resources and the renderer, which must still work, and creates them all again. */
    bool can_lose_context;
    /* For a driver on the CPU: no long pass is then submitted in portions to keep a GPU busy. */
    bool wants_whole_passes;
} xn_renderer_caps;

/* ---- Resources: each is a pointer of the renderer's choosing, never NULL ---- */

/* Contents start undefined; the front end writes or clears them before use. A target is 2D or a cube.
 * A depth-stencil or multisampled attachment is a 2D target with one level, and is never uploaded to or
 * downloaded. A multisampled one is never sampled. */
typedef struct xn_renderer_texture_desc {
    xn_texture_kind kind;
    int width, height, levels;
    int depth;   /* a volume's slices, which halve with each level too; else 1 */
    int samples; /* 1, or one of `sample_counts` */
    xn_format format;
    xn_depth_format depth_format; /* if set, this is a depth-stencil attachment, and `format` is unused */
    bool is_target;
    bool is_sampled; /* false for an attachment that no shader will read */
    bool is_storage; /* 2D, in a format with XN_USE_STORAGE_IMAGE: a dispatch may bind its level 0 */
} xn_renderer_texture_desc;

/* Its bytes are tightly packed rows, slice after slice. */
typedef struct xn_texture_region {
    int level, face;
    xn_rect rect;
    int z, depth; /* of a volume; else 0 and 1 */
} xn_texture_region;

/* The region that covers one level of one face. */
static inline xn_texture_region xn_whole_level(const xn_renderer_texture_desc *desc, int level, int face) {
    int width = desc->width >> level, height = desc->height >> level, depth = desc->depth >> level;
    xn_texture_region region = {
        level, face, {0, 0, width ? width : 1, height ? height : 1}, 0, depth ? depth : 1};
    return region;
}

typedef enum xn_buffer_kind {
    XN_BUFFER_STREAM, /* the front end writes its memory; it serves as any binding, and feeds uploads */
    XN_BUFFER_VERTEX, /* this and the next are written by XN_COMMAND_UPLOAD_BUFFER */
    XN_BUFFER_INDEX,
    XN_BUFFER_READBACK, /* written by downloads, and read by `read_buffer` */
    /* With XN_CAP_COMPUTE_SHADERS. Written by uploads and dispatches; it serves as storage (always whole),
     * vertices, indices, indirect arguments, and the source of an upload to a readback buffer. */
    XN_BUFFER_STORAGE
} xn_buffer_kind;

/* Mip bias is not here: shaders apply it. */
typedef struct xn_sampler_desc {
    xn_address_mode address[3];
    int anisotropy; /* 1 for none */
    int min_level;
    bool linear_min, linear_mag, linear_mip; /* only for XN_USE_LINEAR_FILTER, or with `compare` */
    /* Set exactly for a sampler2DShadow, which reads a depth attachment. Each texel gives 1 where the
     * reference, clamped to 0 to 1 and on the left, passes; a linear filter then mixes four of those. */
    xn_compare compare;
} xn_sampler_desc;

/* Copies `count` 32-bit words of a uniform block to Direct3D 9's float registers, where register r has the
 * words 4r to 4r + 3. Words past the end of the range that is bound are left as they are. */
typedef struct xn_constant_run {
    uint32_t slot, source, target, count;
    uint32_t is_integer; /* each is an int32_t, which the register takes as a float */
} xn_constant_run;

/* One stage in the renderer's dialect. Text is zero-terminated, and other code is aligned to four bytes. */
typedef struct xn_stage_desc {
    const void *code;
    size_t size;
    uint32_t uniform_slots, texture_slots, storage_slots; /* a bit for each slot that it uses */
    uint32_t image_slots;

    /* The rest is for the dialects from XN_DIALECT_SDL_SPIRV on. */
    uint32_t uniform_sizes[XN_MAX_UNIFORM_SLOTS];    /* as declared, in multiples of 16 bytes */
    uint32_t cube_slots, volume_slots, shadow_slots; /* among the texture slots; the others are 2D */
    uint32_t written_storage_slots, read_image_slots, written_image_slots;
    uint8_t image_formats[XN_MAX_IMAGE_SLOTS]; /* each an xn_format */
    uint32_t group_size[3];
    uint32_t input_locations;         /* of a vertex stage; every pipeline has an attribute for each */
    uint32_t output_slots;            /* the targets that a fragment stage writes */
    bool has_flat_inputs;             /* of a fragment stage */
    const xn_constant_run *constants; /* under XN_DIALECT_D3D9_BYTECODE, by ascending `target` */
    uint32_t constant_count;
} xn_stage_desc;

typedef struct xn_shader_desc {
    const char *name;               /* for messages */
    xn_stage_desc vertex, fragment; /* these only read storage blocks, and have no images */
    xn_stage_desc compute;          /* if this has code, the other two have none */
} xn_shader_desc;

/* Components that an attribute lacks read as (0, 0, 0, 1). */
typedef struct xn_attribute {
    uint8_t location, stream;
    uint8_t type; /* an xn_component_type */
    uint8_t components;
    uint16_t offset;
    bool as_integer; /* the shader's input is an int or uint type */
} xn_attribute;

typedef struct xn_stream_layout {
    uint32_t stride;        /* 0: every vertex reads the first element */
    uint32_t instance_step; /* n steps once in n instances; 0 steps with each vertex */
} xn_stream_layout;

/* Tests of planes that the pass lacks are already switched off. Constant depth bias is not here:
 * shaders apply it. */
typedef struct xn_pipeline_desc {
    void *shader; /* NULL under XN_DIALECT_NONE */
    xn_primitive primitive;
    int attribute_count;
    xn_attribute attributes[XN_MAX_ATTRIBUTES];
    xn_stream_layout streams[XN_MAX_VERTEX_STREAMS + 1];

    xn_cull_mode cull_mode;
    bool wireframe; /* the edges of the triangles that survive culling, as lines */
    float slope_scale_depth_bias;

    bool depth_test, depth_write, stencil_test;
    xn_compare depth_function;
    xn_stencil_face front_stencil, back_stencil;
    uint8_t stencil_mask, stencil_write_mask;

    bool blend;
    xn_blend_equation color_blend, alpha_blend;
    uint8_t write_channels[XN_MAX_TARGETS]; /* 0 for an attachment that the shader does not write */

    /* A renderer that cannot honour the mask or `covers_whole_pixels` refuses the pipeline. */
    int samples;              /* of every attachment; 1 for none */
    uint32_t sample_mask;     /* bit n keeps sample n; UINT32_MAX where all are kept */
    bool covers_whole_pixels; /* with several samples: the pixel's centre decides for them all */

    int color_count;
    xn_format color_formats[XN_MAX_TARGETS]; /* outputs past `color_count` are dropped */
    xn_depth_format depth_format;
} xn_pipeline_desc;

/* ---- Commands ---- */

typedef struct xn_attachment {
    void *texture; /* its level 0 is drawn */
    int face;
    bool clear;          /* or else it is loaded */
    xn_vec4 clear_color; /* as a shader would write it */
} xn_attachment;

/* Every plane is stored. A pass starts with nothing set, and may hold no draws. */
typedef struct xn_pass {
    int width, height, color_count;
    xn_attachment colors[XN_MAX_TARGETS];
    void *depth_stencil; /* or NULL */
    unsigned clear; /* XN_CLEAR_DEPTH and XN_CLEAR_STENCIL, for planes that exist; the others are loaded */
    float clear_depth;
    uint8_t clear_stencil;
} xn_pass;

enum { XN_TRIANGLE_MARK = INT16_MIN };

/* A parallelogram with the corners `corner`, + `right`, + `down`, and + both. If source[0] is
 * XN_TRIANGLE_MARK, it is the triangle with the points `corner`, `right` and `down` themselves, so that
 * neighbours share them exactly, and its texture has one texel. */
typedef struct xn_sprite_record {
    xn_vec2 corner, right, down;
    float depth;
    xn_color tint;
    int16_t source[4]; /* the texel x and y at `corner`, then at the opposite corner */
} xn_sprite_record;

/* A second description of a draw that shows texture slot 0 times a tint on flat sprites. A renderer
 * may draw from it in place of running the shader, under the same pipeline and state. */
typedef struct xn_sprite_run {
    const xn_sprite_record *records;
    uint32_t count;
    xn_vec2 x_axis, y_axis, translation; /* take a record's points to target pixels */
    xn_vec2 source_scale, source_offset; /* take a record's source to texels */
    float nudge; /* sample this many pixels further along each of the sprite's sides */
    float mip_bias;
    bool clamp_to_source; /* keep samples half a texel inside the source */
} xn_sprite_run;

typedef struct xn_draw_command {
    uint32_t first, count; /* of indices if `indexed`, else of vertices */
    uint32_t instances;    /* at least 1 */
    /* Every vertex read lies in this range, which is empty if the indices are in a storage buffer. A base
     * vertex and a first instance are already in the streams' offsets. */
    uint32_t first_vertex, vertex_count;
    bool indexed;
    xn_index_type index_type;
    /* The arguments are the XN_BIND_ARGUMENTS range's xn_draw_arguments or xn_indexed_draw_arguments
     * (compute.h), and the five numbers above are 0. The indices' range then starts at offset 0. */
    bool indirect;
    const xn_sprite_run *sprites; /* or NULL */
} xn_draw_command;

typedef enum xn_binding_kind {
    XN_BIND_VERTICES,
    XN_BIND_INDICES,
    XN_BIND_UNIFORMS,
    XN_BIND_STORAGE,
    XN_BIND_ARGUMENTS /* in a storage buffer, at a multiple of 4; set before each indirect draw */
} xn_binding_kind;

typedef struct xn_buffer_range {
    void *buffer;
    size_t offset, size;
} xn_buffer_range;

/* The slots that the shader uses are set. No texture is both sampled and an image, and no buffer or image
 * is in two slots. */
typedef struct xn_dispatch_command {
    void *shader;
    uint32_t groups[3]; /* each at least 1 */
    xn_buffer_range uniforms[XN_MAX_UNIFORM_SLOTS], storage[XN_MAX_COMPUTE_STORAGE_SLOTS];
    void *textures[XN_MAX_TEXTURE_SLOTS], *samplers[XN_MAX_TEXTURE_SLOTS];
    void *images[XN_MAX_IMAGE_SLOTS]; /* read and written in the texture's own format */
} xn_dispatch_command;

typedef enum xn_command_kind {
    /* Between passes */
    XN_COMMAND_UPLOAD_TEXTURE,
    XN_COMMAND_UPLOAD_BUFFER,
    XN_COMMAND_DOWNLOAD_TEXTURE,
    XN_COMMAND_GENERATE_MIPS, /* each level is the 2x2 average of the one above; 2x2x2 in a volume */
    XN_COMMAND_RESOLVE,       /* averages each pixel's samples, and keeps them */
    XN_COMMAND_DISPATCH,
    XN_COMMAND_TIMESTAMP, /* `query` gets the time at which all earlier commands are done */
    XN_COMMAND_BEGIN_PASS,
    /* Within a pass. What is set lasts until it is set again, whatever the pipeline. */
    XN_COMMAND_SET_PIPELINE,
    XN_COMMAND_SET_VIEWPORT,
    XN_COMMAND_SET_SCISSOR, /* always in force, inside the viewport, and never empty */
    XN_COMMAND_SET_CONSTANTS,
    XN_COMMAND_SET_TEXTURE,
    XN_COMMAND_SET_BUFFER,
    XN_COMMAND_DRAW,
    XN_COMMAND_BEGIN_QUERY, /* counts from zero, and ends in the same pass */
    XN_COMMAND_END_QUERY,
    XN_COMMAND_END_PASS
} xn_command_kind;

typedef struct xn_command {
    xn_command_kind kind;
    union {
        struct {
            void *texture;
            xn_texture_region region;
            xn_buffer_range source; /* in a stream buffer, at a multiple of 16 */
        } upload_texture;
        struct {
            void *texture;
            xn_texture_region region;
            xn_buffer_range destination; /* at the start of a readback buffer */
        } download_texture;
        struct {
            void *source, *destination; /* a multisampled attachment, and a target of its size and format */
            int face;                   /* of the destination's level 0 */
        } resolve;
        struct {
            void *buffer;
            size_t offset;
            xn_buffer_range source;
        } upload_buffer;
        void *mip_texture;
        const xn_dispatch_command *dispatch;
        const xn_pass *pass;
        void *pipeline;
        xn_viewport viewport;
        xn_rect scissor;
        struct {
            xn_color blend_factor;
            uint8_t stencil_reference;
        } constants;
        struct {
            int slot;
            void *texture, *sampler;
        } texture;
        struct {
            xn_binding_kind kind;
            int slot;
            xn_buffer_range range;
        } buffer;
        xn_draw_command draw;
        void *query;
    };
} xn_command;

/* The commands and what they point to last until `submit` returns. Resources, and the stream memory
 * that the commands read, stay untouched until the submission is complete. */
typedef struct xn_submission {
    uint64_t serial; /* counts up from 1 */
    const xn_command *commands;
    size_t command_count;
    const xn_buffer_range *written; /* the parts of stream buffers that are new since the last one */
    size_t written_count;
} xn_submission;

/* ---- Presenting ---- */

typedef struct xn_presentation {
    void *texture; /* a 2D target with one sample; its alpha is ignored, and no colour is converted */
    int window_width, window_height; /* in physical pixels, at least 1; the real window may lag or lead */
    xn_rect destination; /* for the whole texture. It may stick out of the window, whose rest is black. */
    bool linear;         /* the filter, where the sizes differ */
} xn_presentation;

enum { XN_SURFACE_RESIZED = 1, XN_SURFACE_RESCALED = 2, XN_SURFACE_INVALIDATED = 4 };

/* ---- Functions ---- */

/* A function that fails logs one error through the hooks (`submit` may log several) and returns its result.
 * Those marked optional may be NULL, and the front end then refuses what would need them. */
typedef struct xn_renderer_functions {
    void (*destroy)(void *renderer); /* every resource is already destroyed */

    xn_result (*create_texture)(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
    void (*destroy_texture)(void *renderer, void *texture);

    /* For a stream buffer, `*memory` gets its address, aligned to 16 bytes and valid for its life. */
    xn_result (*create_buffer)(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory);
    void (*destroy_buffer)(void *renderer, void *buffer);
    /* Optional, with downloads. Reads a readback buffer whose submission is complete. */
    xn_result (*read_buffer)(void *renderer, void *buffer, size_t offset, size_t size, void *data);

    xn_result (*create_sampler)(void *renderer, const xn_sampler_desc *desc, void **sampler);
    void (*destroy_sampler)(void *renderer, void *sampler);

    /* Unused under XN_DIALECT_NONE. A shader that cannot run gives XN_NOT_SUPPORTED, naming why. */
    xn_result (*create_shader)(void *renderer, const xn_shader_desc *desc, void **shader);
    void (*destroy_shader)(void *renderer, void *shader);

    xn_result (*create_pipeline)(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
    void (*destroy_pipeline)(void *renderer, void *pipeline);

    /* Optional, with XN_CAP_OCCLUSION_QUERY. A query is read once its submission is complete. */
    xn_result (*create_query)(void *renderer, void **query);
    void (*destroy_query)(void *renderer, void *query);
    xn_result (*read_query)(void *renderer, void *query, uint64_t *samples);

    xn_result (*submit)(void *renderer, const xn_submission *submission);
    /* Waits until submission `serial` is complete (0 never waits), and gives the latest that is.
     * NULL if `submit` itself completes its work. */
    xn_result (*wait)(void *renderer, uint64_t serial, uint64_t *completed);

    /* Optional, and only called with a surface. Shows a target after all that was submitted. A window that
     * is out of date or hidden is no error. The texture is kept until the next submission is complete. */
    xn_result (*present)(void *renderer, const xn_presentation *presentation);
    /* Optional. Asks for 0, 1 or 2 refreshes a frame, first before any `present`; gives what applies. */
    int (*set_swap_interval)(void *renderer, int interval);
    /* Optional. XN_SURFACE_ flags say what is new in the surface that `create` got. INVALIDATED: the
     * native window was replaced, so whatever was made from it must be made again. */
    void (*surface_changed)(void *renderer, unsigned changes);

    /* Optional, with XN_LIMIT_TIMESTAMP_PERIOD. Makes a query for XN_COMMAND_TIMESTAMP, which may be written
     * again at any time. `read_query` gives its latest time in nanoseconds, and `destroy_query` frees it. */
    xn_result (*create_timestamp)(void *renderer, void **query);
} xn_renderer_functions;

/* ---- The descriptor ---- */

typedef enum xn_maturity {
    XN_MATURITY_PRODUCTION,
    XN_MATURITY_SUPPORTED,
    XN_MATURITY_EXPERIMENTAL,
    XN_MATURITY_HISTORICAL,
    XN_MATURITY_DEPRECATED
} xn_maturity;

typedef enum xn_category {
    XN_CATEGORY_NATIVE,
    XN_CATEGORY_TRANSLATION_LAYER,
    XN_CATEGORY_SOFTWARE,
    XN_CATEGORY_WEB,
    XN_CATEGORY_DIAGNOSTIC /* draws nothing, so it is never chosen by default */
} xn_category;

typedef struct xn_availability {
    bool available;
    bool emulated;      /* a GPU API that runs on the CPU here */
    const char *reason; /* a static string that says why, if it is not available */
} xn_availability;

typedef struct xn_renderer_args {
    xn_hooks hooks;            /* every field is set, and `user` outlives the renderer */
    const xn_surface *surface; /* NULL to draw off screen; outlives the renderer */
} xn_renderer_args;

struct xn_renderer_desc {
    uint32_t interface_version; /* XN_RENDERER_INTERFACE */
    uint32_t id;                /* unique, and never reused; ids below 1000 are Xenna's */
    const char *name;
    const char *summary;
    xn_window_kind window_kind;
    bool needs_window; /* cannot draw off screen */
    bool needs_video;  /* needs a display server, even off screen */
    xn_maturity maturity;
    xn_category category;
    xn_availability (*probe)(void); /* NULL if it is always available */
    xn_result (*create)(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer);
    const xn_renderer_functions *functions;
};

/* A plug-in is a shared library that defines this function, which gives the same descriptor each time. */
XN_EXPORT const xn_renderer_desc *xn_plugin_renderer(void);

XN_END_DECLS

#endif
