/* What the files of the WebGPU renderer share.
 *
 * wgpu reports most faults to a callback, at once and on the calling thread, and hands out an invalid object.
 * So each step ends with xn_wg_check. It aborts if it is given invalid commands to submit, a NULL handle, or
 * a window configuration that it did not offer, so none of those may reach it. */
#ifndef XN_RENDERERS_WEBGPU_WG_H
#define XN_RENDERERS_WEBGPU_WG_H

#include "base/array.h"
#include "base/map.h"
#include "renderers/descs.h"
#include "renderers/webgpu/api.h"

#include <xenna/renderer.h>

/* The bind groups, as the contract numbers them. */
enum { XN_WG_UNIFORMS, XN_WG_TEXTURES, XN_WG_STORAGE, XN_WG_IMAGES, XN_WG_GROUPS };

enum { XN_WG_STREAMS = XN_MAX_VERTEX_STREAMS + 1, XN_WG_SUBMISSIONS = 8 };

#define XN_WG_MAIN ((WGPUStringView){"main", WGPU_STRLEN})

#define XN_WG_RELEASE(wg, kind, handle) ((handle) ? (wg)->api.kind##Release(handle) : (void)0)

typedef struct xn_wg_buffer {
    WGPUBuffer handle;
    size_t size;
    uint64_t cached_in;        /* the generation of bind groups that last held it */
    uint8_t *memory;           /* of a stream buffer: WebGPU maps nothing for good */
    size_t unsent, unsent_end; /* the part of `memory` that `handle` lacks */
    size_t row_size, pitch;    /* of a readback buffer that holds texels, whose rows are padded; else 0 */
} xn_wg_buffer;

typedef struct xn_wg_texture {
    xn_renderer_texture_desc desc;
    WGPUTexture handle;
    WGPUTextureView view, attachments[XN_CUBE_FACES]; /* the first also serves as a storage image */
    void *spare_face;                                 /* of a cube, once samples are resolved into it */
    bool is_unfiltered;
    uint64_t cached_in, used_in; /* the second is a batch */
} xn_wg_texture;

typedef struct xn_wg_query {
    WGPUQuerySet timestamp; /* or NULL */
    void *result;           /* a readback buffer */
} xn_wg_query;

/* A bit for each slot of one group. */
typedef struct xn_wg_layout_key {
    uint32_t group, is_compute;
    uint32_t slots, cubes, volumes, shadows, unfiltered, read, written;
    uint8_t image_formats[XN_MAX_IMAGE_SLOTS];
} xn_wg_layout_key;

/* Shaders that use a group alike share one, and so share its bind groups. */
typedef struct xn_wg_layout {
    xn_wg_layout_key key;
    WGPUBindGroupLayout handle;
} xn_wg_layout;

/* A layout says which of its textures cannot be filtered, and so does a pipeline. */
typedef struct xn_wg_variant {
    uint32_t unfiltered_slots, group_count;
    const xn_wg_layout *layouts[XN_WG_GROUPS];
    WGPURenderPipeline draws;
    WGPUComputePipeline computes;
} xn_wg_variant;

typedef struct xn_wg_pipeline {
    xn_pipeline_desc desc; /* only `shader`, for compute */
    uint32_t stream_slots; /* WebGPU gets these without their gaps */
    XN_ARRAY(xn_wg_variant) variants;
} xn_wg_pipeline;

typedef struct xn_wg_shader {
    WGPUShaderModule vertex, fragment, compute;
    xn_wg_layout_key keys[XN_WG_GROUPS];
    void *compute_pipeline;
    char name[64];
} xn_wg_shader;

/* What the open pass, or a dispatch, has set. */
typedef struct xn_wg_bindings {
    WGPURenderPassEncoder draws;
    WGPUComputePassEncoder computes;
    xn_wg_pipeline *pipeline;
    xn_wg_variant variant; /* the one that WebGPU has */
    bool is_settled;       /* that is the one for the pipeline and the textures */
    uint32_t unfiltered_slots, stale_streams;
    unsigned stale_groups; /* a bit for each that must be found anew */
    bool uniforms_moved;
    WGPUBindGroup groups[XN_WG_GROUPS];
    xn_buffer_range uniforms[XN_MAX_UNIFORM_SLOTS], storage[XN_MAX_COMPUTE_STORAGE_SLOTS];
    xn_buffer_range streams[XN_WG_STREAMS], indices, arguments;
    WGPUIndexFormat index_format; /* undefined until `indices` is bound */
    xn_wg_texture *textures[XN_MAX_TEXTURE_SLOTS], *images[XN_MAX_IMAGE_SLOTS];
    WGPUSampler samplers[XN_MAX_TEXTURE_SLOTS];
} xn_wg_bindings;

typedef struct xn_wg_queries {
    WGPUQuerySet occlusion;
    WGPUBuffer resolved;
    XN_ARRAY(const xn_wg_query *) begun; /* in the open pass, by their place in the set */
} xn_wg_queries;

/* One texture drawn over a rectangle of another. */
typedef struct xn_wg_blit {
    WGPUTextureView source, target;
    WGPUTextureFormat format; /* the target's */
    bool is_volume, is_linear, is_opaque;
    uint32_t slice;
    xn_vec4 area; /* x, y, width and height; the rest of the target is black */
} xn_wg_blit;

typedef struct xn_wg_blitter {
    WGPUShaderModule module;
    WGPUSampler samplers[2]; /* point and linear */
    xn_map pipelines;
} xn_wg_blitter;

typedef struct xn_wg_window {
    WGPUSurface handle;
    WGPUSurfaceConfiguration configuration; /* its width is 0 when it must be made again */
    int interval;
} xn_wg_window;

typedef struct xn_wg {
    xn_context context; /* first, for lifetime.h */
    xn_wg_api api;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPULimits limits;
    uint32_t filtered_formats, mipped_formats; /* a bit for each */

    WGPUErrorType fault; /* the first since the last check, or 0 */
    char fault_text[1024];
    bool is_lost;

    xn_map layouts, groups;
    uint64_t generation; /* counts the times that `groups` was emptied */
    xn_wg_blitter blitter;
    xn_wg_queries queries;

    WGPUCommandEncoder encoder; /* or NULL */
    uint64_t batch;             /* counts encoders */
    bool batch_is_timed;
    uint64_t submitted, completed;
    WGPUSubmissionIndex last_index, indices[XN_WG_SUBMISSIONS];
    xn_wg_bindings bound;

    const xn_surface *surface; /* or NULL */
    xn_wg_window window;
} xn_wg;

/* library.c */
/* Gives the process's functions and instance, or returns why there are none. */
const char *xn_wg_get_library(xn_wg_api *api, WGPUInstance *instance);

/* faults.c */
void xn_wg_watch_faults(xn_wg *wg, WGPUDeviceDescriptor *device);
/* Reports a fault since the last check, if there was one. `doing` completes "while ...". */
xn_result xn_wg_check(xn_wg *wg, const char *doing);
/* Forgets such a fault, and says whether there was none. */
bool xn_wg_accepted(xn_wg *wg);

/* adapter.c */
xn_availability xn_wg_probe(void);
xn_result xn_wg_open_device(xn_wg *wg);
bool xn_wg_has_feature(const xn_wg *wg, uint32_t feature);

/* caps.c */
xn_result xn_wg_report_caps(xn_wg *wg, xn_renderer_caps *caps);

/* formats.c */
WGPUTextureFormat xn_wg_format(xn_format format); /* undefined for one that WebGPU lacks */
WGPUTextureFormat xn_wg_depth_format(xn_depth_format format);
WGPUVertexFormat xn_wg_vertex_format(const xn_attribute *attribute);
WGPUCompareFunction xn_wg_comparison(xn_compare compare);

/* buffers.c */
xn_result xn_wg_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer, void **memory);
void xn_wg_destroy_buffer(void *renderer, void *buffer);
xn_result xn_wg_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
xn_result xn_wg_grow_readback(xn_wg *wg, xn_wg_buffer *buffer, size_t size);
void xn_wg_note_written(const xn_buffer_range *range);
void xn_wg_send_stream(xn_wg *wg, xn_wg_buffer *buffer);

/* For a buffer that the GPU is to read. */
static inline WGPUBuffer xn_wg_use_buffer(xn_wg *wg, const xn_buffer_range *range) {
    xn_wg_buffer *buffer = range->buffer;
    if (XN_UNLIKELY(buffer->unsent != buffer->unsent_end)) xn_wg_send_stream(wg, buffer);
    return buffer->handle;
}

/* textures.c */
xn_result xn_wg_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_wg_destroy_texture(void *renderer, void *texture);
/* These leave the checking to the caller. */
WGPUTexture xn_wg_make_texture(xn_wg *wg, const xn_renderer_texture_desc *desc);
WGPUTextureView xn_wg_view_level(xn_wg *wg, const xn_wg_texture *texture, int level, int face);
WGPUSampler xn_wg_make_sampler(xn_wg *wg, const xn_sampler_desc *desc);
xn_result xn_wg_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
void xn_wg_destroy_sampler(void *renderer, void *sampler);

/* queries.c */
xn_result xn_wg_open_queries(xn_wg *wg);
xn_result xn_wg_create_query(void *renderer, void **query);
xn_result xn_wg_create_timestamp(void *renderer, void **query);
void xn_wg_destroy_query(void *renderer, void *query);
xn_result xn_wg_read_query(void *renderer, void *query, uint64_t *value);
bool xn_wg_pass_takes_query(const xn_wg *wg);
void xn_wg_begin_query(xn_wg *wg, const xn_wg_query *query);
/* Call after each pass. */
void xn_wg_collect_queries(xn_wg *wg);
void xn_wg_write_timestamp(xn_wg *wg, const xn_wg_query *query);
void xn_wg_free_queries(xn_wg *wg);

/* layouts.c */
xn_result xn_wg_get_layout(xn_wg *wg, const xn_wg_layout_key *key, const xn_wg_layout **layout);
void xn_wg_free_layouts(xn_wg *wg);

/* groups.c */
/* Sets the pipeline and the groups that have changed since the last draw. */
xn_result xn_wg_bind(xn_wg *wg);
/* Empties the cache of bind groups, which keep what they hold alive. */
void xn_wg_drop_groups(xn_wg *wg);

/* shaders.c */
xn_result xn_wg_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_wg_destroy_shader(void *renderer, void *shader);

/* pipelines.c */
xn_result xn_wg_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
void xn_wg_destroy_pipeline(void *renderer, void *pipeline);
xn_result xn_wg_get_variant(xn_wg *wg, xn_wg_pipeline *pipeline, uint32_t unfiltered_slots,
                            const xn_wg_variant **variant);

/* states.c */
/* Leaves the checking to the caller. */
WGPURenderPipeline xn_wg_make_render_pipeline(xn_wg *wg, const xn_wg_pipeline *pipeline,
                                              WGPUPipelineLayout layout);

/* blits.c */
xn_result xn_wg_open_blitter(xn_wg *wg);
xn_result xn_wg_draw_blit(xn_wg *wg, const xn_wg_blit *blit);
xn_result xn_wg_generate_mips(xn_wg *wg, xn_wg_texture *texture);
/* A pipeline that covers its viewport, with no bindings. It leaves the checking to the caller. */
WGPURenderPipeline xn_wg_make_fill(xn_wg *wg, const WGPUColorTargetState *target);
void xn_wg_free_blitter(xn_wg *wg);

/* copies.c */
xn_result xn_wg_upload_texture(xn_wg *wg, xn_wg_texture *texture, const xn_texture_region *region,
                               const xn_buffer_range *source);
xn_result xn_wg_download_texture(xn_wg *wg, xn_wg_texture *texture, const xn_texture_region *region,
                                 xn_wg_buffer *destination);
void xn_wg_upload_buffer(xn_wg *wg, xn_wg_buffer *buffer, size_t offset, const xn_buffer_range *source);
xn_result xn_wg_resolve(xn_wg *wg, const xn_wg_texture *source, xn_wg_texture *destination, int face);

/* batches.c */
WGPUCommandEncoder xn_wg_encoder(xn_wg *wg);
/* Sends what is encoded, unless WebGPU finds fault with it. */
xn_result xn_wg_flush(xn_wg *wg);
void xn_wg_end_submission(xn_wg *wg);
xn_result xn_wg_wait(void *renderer, uint64_t serial, uint64_t *completed);

/* commands.c */
void xn_wg_begin_pass(xn_wg *wg, const xn_pass *pass);
void xn_wg_end_pass(xn_wg *wg);
xn_result xn_wg_submit(void *renderer, const xn_submission *submission);

/* window.c */
xn_result xn_wg_open_window(xn_wg *wg);
void xn_wg_close_window(xn_wg *wg);
xn_result xn_wg_present(void *renderer, const xn_presentation *presentation);
int xn_wg_set_swap_interval(void *renderer, int interval);
void xn_wg_surface_changed(void *renderer, unsigned changes);

#endif
