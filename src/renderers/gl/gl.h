/* What the files of the GL renderer share. Shaders put row 0 at GL's y = 0, so rectangles and rows
 * pass through unchanged, and only presenting flips the picture. */
#ifndef XN_RENDERERS_GL_GL_H
#define XN_RENDERERS_GL_GL_H

#include "base/array.h"
#include "base/indices.h"
#include "renderers/descs.h"
#include "renderers/gl/api.h"

#include <xenna/renderer.h>

typedef struct xn_gl_format {
    GLenum internal, layout, type; /* the last two are 0 for a compressed format */
} xn_gl_format;

typedef struct xn_gl_framebuffer {
    GLuint name;
    uint64_t images[XN_MAX_TARGETS + 1]; /* what is attached: the colours, then depth */
} xn_gl_framebuffer;

typedef struct xn_gl_texture {
    xn_renderer_texture_desc desc;
    GLuint name;
    GLenum target;                 /* GL_RENDERBUFFER for one that is not sampled */
    uint64_t serial;               /* unlike the name and the address, never reused */
    xn_gl_framebuffer framebuffer; /* a target keeps its own, since changing attachments is slow */
} xn_gl_texture;

typedef enum xn_gl_texel_pass { XN_GL_TEXEL_BITS, XN_GL_TEXEL_AVERAGES, XN_GL_TEXEL_PASSES } xn_gl_texel_pass;

typedef struct xn_gl_buffer {
    GLuint name;
    void *shadow; /* a stream buffer's memory, where it cannot stay mapped */
    /* WebGL keeps indices apart from all other data, so a stream buffer that holds some gets a twin. */
    GLuint index_name;
    size_t size;
    xn_buffer_kind kind;
} xn_gl_buffer;

typedef struct xn_gl_sampler {
    GLuint name;
    GLuint for_one_level; /* has no mip filter, which would make llvmpipe work out a level all the same */
} xn_gl_sampler;

typedef struct xn_gl_query {
    GLuint name;
    bool is_timestamp;
    bool is_trusted;        /* it was read, and the clock had not changed since it was written */
    uint64_t clock_changes; /* the context's count when it was written */
    uint64_t time;          /* under WebGL, once none of its writes is pending */
} xn_gl_query;

/* A further program that ES links from a shader's source, on first use. */
typedef struct xn_gl_variant {
    struct xn_gl_variant *next;
    bool draws_wireframe;
    uint32_t retyped_inputs; /* a bit for each integer input whose data has the other signedness */
    GLuint program;
    GLint first_instance, front_facing; /* a wireframe's uniforms */
} xn_gl_variant;

typedef struct xn_gl_shader {
    GLuint program;
    uint32_t pixel_uniform_slots;
    xn_shader_desc source; /* a copy, under ES */
    xn_gl_variant *variants;
} xn_gl_shader;

/* In GL's terms, and without padding, so that groups compare as bytes. */
typedef struct xn_gl_stencil_face {
    GLenum function, fail, depth_fail, pass;
    GLuint mask;
    GLint reference;
} xn_gl_stencil_face;

enum { XN_GL_ALL_CHANNELS = 0xffff };

typedef struct xn_gl_state {
    GLuint program;
    bool cull, wireframe, offset, depth_test, depth_write, stencil_test, blend;
    bool covers_whole_pixels;
    uint8_t stencil_write_mask;
    uint16_t write_channels; /* four bits for each attachment */
    uint32_t dropped_samples;
    GLenum cull_face, depth_function;
    float slope_scale;
    xn_gl_stencil_face stencil[2]; /* front, back */
    GLenum blend_factors[4], blend_functions[2];
    xn_color blend_color;
} xn_gl_state;

typedef struct xn_gl_pipeline {
    xn_pipeline_desc desc;
    xn_gl_state state;
    GLenum mode;
    unsigned draw_buffers;          /* a bit for each attachment that it writes */
    const xn_gl_variant *wireframe; /* where that is emulated */
} xn_gl_pipeline;

typedef struct xn_gl_vertex_input {
    size_t offset;
    GLuint buffer, stride, divisor;
    uint8_t type, components, as_integer, unused;
} xn_gl_vertex_input;

/* What the open pass has set. Buffers and textures can die between passes, so it starts zeroed. */
typedef struct xn_gl_bindings {
    const xn_pass *pass;
    const xn_gl_pipeline *pipeline;
    xn_color blend_factor;
    uint8_t stencil_reference;
    bool state_changed, streams_changed;
    xn_buffer_range streams[XN_MAX_VERTEX_STREAMS + 1], indices, arguments;
    xn_buffer_range uniforms[XN_MAX_UNIFORM_SLOTS], storage[XN_MAX_STORAGE_SLOTS];
    const void *textures[XN_MAX_TEXTURE_SLOTS];
    GLuint samplers[XN_MAX_TEXTURE_SLOTS];
    xn_gl_vertex_input inputs[XN_MAX_ATTRIBUTES];
    /* Only with `uniform_copies` */
    xn_buffer_range wanted_uniforms[XN_MAX_UNIFORM_SLOTS];
    uint32_t unsettled_uniforms, copied_uniforms;
} xn_gl_bindings;

typedef struct xn_gl_fence {
    uint64_t serial;
    GLsync sync;
    /* In place of `sync`, WebGL may wait for a timestamp, and the time since the one before. */
    xn_gl_query *timestamp;
    GLuint span;
} xn_gl_fence;

typedef struct xn_gl {
    xn_context context; /* first, for lifetime.h */
    xn_gl_api api;
    xn_surface surface; /* the window's, or else one of our own */
    void *gl_context;
    const xn_surface *window; /* the front end's, which it keeps up to date; or NULL */
    bool es, owns_surface;
    bool is_borrowed; /* the context is the program's own */
    bool was_reset;   /* GL tells of it only for a while */
    int version;      /* 43 for 4.3 */
    GLuint vertex_array;
    int swap_interval;
    int max_anisotropy; /* 0 without the extension */
    uint32_t max_index;
    GLint clock_bits;
    uint64_t clock_changes;
    uint64_t last_time; /* the timestamp that was read last, with the bits that the clock lacks */

    xn_gl_state state; /* what GL has now; an enum of 0 is one that was never set */
    bool scissor_test;
    uint32_t enabled_attributes;
    xn_gl_bindings bound;
    xn_gl_buffer uniform_copies; /* has a name only on llvmpipe */

    GLuint read_framebuffer, draw_framebuffer; /* for copies */
    xn_gl_framebuffer list_framebuffer;        /* for every pass with several colour attachments */
    unsigned list_draw_buffers;
    GLuint texel_programs[XN_GL_TEXEL_PASSES][XN_TEXTURE_VOLUME + 1], point_sampler;
    uint64_t texture_serial, completed;
    XN_ARRAY(xn_gl_fence) fences; /* oldest first */
    struct {
        uint64_t submitted, clock;
        GLuint open_span, last_pixel;
        int polls; /* since the last submission */
        bool has_new_pipeline;
    } web;

    GLuint wire_capture, wire_indices;
    XN_ARRAY(xn_vec4) wire_corners; /* captured positions, then the draw's indices */
    XN_ARRAY(uint32_t) wire_edges;
    XN_ARRAY(bool) wire_fronts;
} xn_gl;

/* egl.c, or web/canvas.c in a browser */
xn_availability xn_gl_probe(void);
/* Fills in a surface whose GL service makes contexts off screen, or on the canvas that `window` names. */
xn_result xn_gl_open_surface(xn_context *context, const xn_surface *window, xn_surface *surface);
/* Its contexts must be destroyed first. A zeroed surface is ignored. */
void xn_gl_close_surface(xn_context *context, const xn_surface *surface);

/* web/functions.c */
xn_gl_function xn_webgl_find_function(const char *name);
/* False if the current context lacks it. */
bool xn_webgl_enable_extension(const char *name);
/* A page hears of a loss only after it has returned to the browser, and until then reads give nothing. */
xn_result xn_webgl_check_alive(xn_gl *gl);

/* fences.c, or web/answers.c in a browser */
/* Ends a submission whose commands are all given to GL, and reports their errors. */
xn_result xn_gl_end_submission(xn_gl *gl, const xn_submission *submission);
xn_result xn_gl_wait(void *renderer, uint64_t serial, uint64_t *completed);
void xn_gl_drop_fences(xn_gl *gl);
void xn_gl_report_timers(xn_gl *gl, xn_renderer_caps *caps);
xn_result xn_gl_write_timestamp(xn_gl *gl, xn_gl_query *query);
xn_result xn_gl_read_query(void *renderer, void *query, uint64_t *samples);

/* caps.c */
/* Finds the functions and limits that not every context has. */
void xn_gl_load_extensions(xn_gl *gl);
void xn_gl_report_caps(xn_gl *gl, xn_renderer_caps *caps);
bool xn_gl_has_extension(xn_gl *gl, const char *name);

/* context.c */
xn_result xn_gl_open_context(void *renderer, const xn_surface *window, xn_renderer_caps *caps);
void xn_gl_close_context(xn_gl *gl);
int xn_gl_set_swap_interval(void *renderer, int interval);
void xn_gl_surface_changed(void *renderer, unsigned changes);
/* Fails with XN_DEVICE_LOST if the driver reports a reset. */
xn_result xn_gl_check_reset(xn_gl *gl);
/* Makes the context current. Each entry point starts with it. */
xn_result xn_gl_enter(xn_gl *gl);
/* Reports GL's pending error, if any. `doing` completes "while ...". */
xn_result xn_gl_check(xn_gl *gl, const char *doing);
/* The same for an object of that many bytes or texels. WebGL is slow to ask, so there only large ones are. */
xn_result xn_gl_check_new(xn_gl *gl, uint64_t size, const char *doing);
void xn_gl_clear_errors(xn_gl *gl);
xn_gl_function xn_gl_find_function(xn_gl *gl, const char *name);
#define XN_GL_LOAD_AS(gl, member, name)                                                                      \
    ((gl)->api.member = (__typeof__((gl)->api.member))xn_gl_find_function(gl, name))

/* copied_uniforms.c */
void xn_gl_set_up_copied_uniforms(xn_gl *gl);
/* Binds or copies the wanted blocks, as suits the pipeline. */
void xn_gl_settle_uniforms(xn_gl *gl);

/* formats.c */
extern const xn_gl_format xn_gl_formats[XN_FORMAT_COUNT];
void xn_gl_report_formats(xn_gl *gl, xn_renderer_caps *caps);

/* sharing.c */
/* Puts GL in the state that `gl` takes it to be in, whatever the program has done with the context. */
void xn_gl_take_over_state(xn_gl *gl);
/* Leaves nothing of the renderer's bound or switched on. The second also deletes its objects. */
void xn_gl_hand_back_state(xn_gl *gl);
void xn_gl_leave_borrowed_context(xn_gl *gl);

/* textures.c */
xn_result xn_gl_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_gl_destroy_texture(void *renderer, void *texture);
void xn_gl_upload_texture(xn_gl *gl, const xn_gl_texture *texture, const xn_texture_region *region,
                          const xn_buffer_range *source);

/* framebuffers.c */
xn_result xn_gl_bind_attachments(xn_gl *gl, const xn_pass *pass);
/* In a pass with several colour attachments, lets draws reach only those that have a bit. */
void xn_gl_set_draw_buffers(xn_gl *gl, unsigned attachments);
/* Attaches a face or slice to a framebuffer for copies. Detach it afterwards: it would keep a destroyed
 * texture's memory. */
void xn_gl_attach(xn_gl *gl, GLenum binding, const xn_gl_texture *texture, int level, int layer);
void xn_gl_detach(xn_gl *gl, GLenum binding);
void xn_gl_forget_attachment(xn_gl *gl, xn_gl_texture *texture);
void xn_gl_resolve(xn_gl *gl, const xn_gl_texture *source, const xn_gl_texture *destination, int face);

/* texel_passes.c */
/* Fills the area's size of the draw framebuffer from a level, between passes. */
xn_result xn_gl_draw_texels(xn_gl *gl, xn_gl_texel_pass pass, const xn_gl_texture *texture, int level,
                            int layer, xn_rect area);
xn_result xn_gl_generate_mips(xn_gl *gl, const xn_gl_texture *texture);

/* downloads.c */
xn_result xn_gl_download_texture(xn_gl *gl, const xn_gl_texture *source, const xn_texture_region *region,
                                 const xn_buffer_range *destination);

/* present.c */
xn_result xn_gl_present(void *renderer, const xn_presentation *presentation);

/* resources.c */
xn_result xn_gl_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer, void **memory);
void xn_gl_destroy_buffer(void *renderer, void *buffer);
xn_result xn_gl_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
/* From the buffer that is bound to `target`. A failure is left as GL's error. */
void xn_gl_read_bytes(xn_gl *gl, GLenum target, size_t offset, size_t size, void *data);
/* Copies a range of a stream buffer's shadow into the GL buffer `name`. */
void xn_gl_send_shadow(xn_gl *gl, GLuint name, size_t offset, const xn_buffer_range *source);
void xn_gl_send_stream_indices(xn_gl *gl, const xn_buffer_range *range);
xn_result xn_gl_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
void xn_gl_destroy_sampler(void *renderer, void *sampler);
xn_result xn_gl_create_query(void *renderer, void **query);
void xn_gl_destroy_query(void *renderer, void *query);
/* Call before a timestamp is written, and the second once its time is known. */
void xn_gl_watch_clock(xn_gl *gl, xn_gl_query *query);
xn_result xn_gl_check_clock(xn_gl *gl, xn_gl_query *query);

/* shaders.c */
xn_result xn_gl_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_gl_destroy_shader(void *renderer, void *shader);
xn_result xn_gl_make_program(xn_gl *gl, const xn_shader_desc *desc, bool wire, GLuint *program);

/* variants.c. Gives NULL where the shader's own program serves. */
xn_result xn_gl_find_variant(xn_gl *gl, const xn_pipeline_desc *desc, const xn_gl_variant **variant);

/* pipelines.c */
extern const GLenum xn_gl_comparisons[];
xn_result xn_gl_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
/* Makes only the calls that change something. */
void xn_gl_set_state(xn_gl *gl, const xn_gl_state *state);
/* Points the pipeline's attributes at the bound streams, as seen from `first_instance`. */
void xn_gl_set_vertex_inputs(xn_gl *gl, uint32_t first_instance);
void xn_gl_enable_attributes(xn_gl *gl, uint32_t wanted);

/* compute.c. The formats are already reported. */
void xn_gl_report_compute(xn_gl *gl, xn_renderer_caps *caps);
void xn_gl_finish_reading_storage(xn_gl *gl);
void xn_gl_dispatch(xn_gl *gl, const xn_dispatch_command *dispatch);
void xn_gl_draw_indirect(xn_gl *gl, const xn_draw_command *draw);

/* wireframe.c */
xn_result xn_gl_draw_wireframe(xn_gl *gl, const xn_draw_command *draw);

/* commands.c */
void xn_gl_copy_buffer(xn_gl *gl, const xn_gl_buffer *buffer, size_t offset, const xn_buffer_range *source);
void xn_gl_bind_block(xn_gl *gl, GLenum target, int slot, xn_buffer_range *bound,
                      const xn_buffer_range *range);
xn_result xn_gl_submit(void *renderer, const xn_submission *submission);

static inline GLint xn_gl_integer(const xn_gl *gl, GLenum name) {
    GLint value = 0;
    gl->api.GetIntegerv(name, &value);
    return value;
}

static inline GLenum xn_gl_face_target(const xn_gl_texture *texture, int face) {
    return texture->desc.kind == XN_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face
                                                 : texture->target;
}

/* The formats whose own bytes every GL and ES gives from a framebuffer. */
static inline bool xn_gl_reads_from_framebuffer(xn_format format) {
    return format == XN_FORMAT_COLOR || format == XN_FORMAT_COLOR_SRGB || format == XN_FORMAT_RGBA1010102;
}

static inline GLuint xn_gl_buffer_name(const xn_buffer_range *range) {
    return ((const xn_gl_buffer *)range->buffer)->name;
}

static inline GLuint xn_gl_index_buffer_name(const xn_buffer_range *range) {
    const xn_gl_buffer *buffer = range->buffer;
    return buffer->index_name ? buffer->index_name : buffer->name;
}

static inline GLenum xn_gl_index_type(const xn_draw_command *draw) {
    return draw->index_type == XN_INDEX_32 ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
}

/* GL takes an offset into a bound buffer as a pointer. */
static inline const void *xn_gl_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
