/* What the files of the Direct3D 11 renderer share. Commands go straight to the immediate context. Between
 * passes no resource is bound, so none is ever an input and an output at once. */
#ifndef XN_RENDERERS_D3D11_D11_H
#define XN_RENDERERS_D3D11_D11_H

#include "base/memory.h"
#include "renderers/descs.h"
#include "renderers/direct3d.h"
#include "renderers/polled_queries.h"

#define COBJMACROS

#include <d3d11_1.h>
#include <dxgi1_6.h>
#include <xenna/renderer.h>

enum {
    XN_D11_STREAMS = XN_MAX_VERTEX_STREAMS + 1,
    XN_D11_FIRST_STORAGE = XN_MAX_TEXTURE_SLOTS, /* among the t registers */
    XN_D11_RESOURCES = XN_D11_FIRST_STORAGE + XN_MAX_COMPUTE_STORAGE_SLOTS,
    XN_D11_UNIFORM_ALIGNMENT = 256,
    XN_D11_STATES = D3D11_REQ_SAMPLER_OBJECT_COUNT_PER_DEVICE / 2
};

typedef enum xn_d11_stage { XN_D11_VERTEX, XN_D11_PIXEL, XN_D11_COMPUTE, XN_D11_STAGES } xn_d11_stage;

typedef struct xn_d11_mip_step {
    ID3D11ShaderResourceView *above;
    ID3D11RenderTargetView *target;
} xn_d11_mip_step;

typedef struct xn_d11_texture {
    xn_renderer_texture_desc desc;
    ID3D11Resource *resource;
    ID3D11ShaderResourceView *view;
    ID3D11RenderTargetView *targets[XN_CUBE_FACES];
    ID3D11DepthStencilView *depth;
    ID3D11UnorderedAccessView *image;
    xn_d11_mip_step *mip_steps; /* by subresource; made when mips are first generated */
} xn_d11_texture;

/* Direct3D cannot draw from mapped memory, and a constant buffer can serve as nothing else. So a stream
 * buffer is plain memory with up to two copies, each made and filled when something first reads it. */
typedef enum xn_d11_use { XN_D11_GEOMETRY, XN_D11_UNIFORMS, XN_D11_USES } xn_d11_use;

/* Rows of bytes in a staging resource, and where the first lies. */
typedef struct xn_d11_rows {
    size_t size, count, slices;
    UINT level;
    size_t byte, row, slice;
} xn_d11_rows;

typedef struct xn_d11_buffer {
    xn_buffer_kind kind;
    size_t size;
    ID3D11Buffer *handles[XN_D11_USES];
    ID3D11ShaderResourceView *view;
    ID3D11UnorderedAccessView *writable;

    uint8_t *memory; /* of a stream buffer */
    size_t written, copied[XN_D11_USES];

    ID3D11Resource *staging;               /* of a readback buffer */
    xn_renderer_texture_desc staged_shape; /* zeroed if `staging` is a buffer */
    xn_d11_rows rows;
} xn_d11_buffer;

typedef struct xn_d11_shader_stage {
    void *handle;
    uint32_t uniform_slots, texture_slots, storage_slots, written_storage_slots, image_slots;
} xn_d11_shader_stage;

typedef struct xn_d11_shader {
    xn_d11_shader_stage stages[XN_D11_STAGES];
    ID3D10Blob *vertex_code; /* input layouts are checked against it */
} xn_d11_shader;

/* A state object that the renderer lends, for as long as `generation` is its own. */
typedef struct xn_d11_state {
    void *handle;
    uint64_t generation;
} xn_d11_state;

typedef struct xn_d11_sampler {
    D3D11_SAMPLER_DESC desc;
    xn_d11_state state;
} xn_d11_sampler;

typedef struct xn_d11_pipeline {
    xn_pipeline_desc desc;
    ID3D11InputLayout *layout; /* NULL if it has no attributes */
    uint32_t stream_slots;
    xn_d11_state blend, depth_stencil, rasterizer;
} xn_d11_pipeline;

/* What the open pass, or a dispatch, has set. A stage is given only what it uses, at its next draw. */
typedef struct xn_d11_bindings {
    xn_d11_pipeline *pipeline;
    float blend_factor[4];
    uint8_t stencil_reference;
    bool is_pipeline_stale;
    xn_buffer_range streams[XN_D11_STREAMS], indices, arguments;
    xn_buffer_range uniforms[XN_MAX_UNIFORM_SLOTS], storage[XN_MAX_COMPUTE_STORAGE_SLOTS];
    const xn_d11_texture *textures[XN_MAX_TEXTURE_SLOTS];
    xn_d11_sampler *samplers[XN_MAX_TEXTURE_SLOTS];
    /* A bit for each slot that Direct3D already has */
    struct {
        uint32_t uniforms, textures, storage;
    } given[XN_D11_STAGES];
    uint32_t given_streams;
    DXGI_FORMAT given_index_format;
} xn_d11_bindings;

typedef enum xn_d11_own_shader { XN_D11_SCALE, XN_D11_HALVE, XN_D11_OWN_SHADERS } xn_d11_own_shader;

typedef struct xn_d11_swapchain {
    IDXGISwapChain1 *handle;
    ID3D11RenderTargetView *target;
    int width, height, interval;
    UINT flags;
} xn_d11_swapchain;

typedef struct xn_d11_adapter {
    IDXGIFactory2 *factory;
    DXGI_ADAPTER_DESC1 desc;
    ID3D11Device *device;
    ID3D11DeviceContext1 *commands;
    D3D11_FEATURE_DATA_D3D11_OPTIONS options;
} xn_d11_adapter;

typedef struct xn_d11 {
    xn_context context; /* first, for lifetime.h */
    xn_d11_adapter adapter;
    ID3D11Device *device;
    ID3D11DeviceContext1 *commands;
    xn_d11_bindings bound;

    void *states[XN_D11_STATES];
    size_t state_count;
    uint64_t generation;

    xn_polled_queries queries;
    ID3D11Query *open_disjoint;

    void *own_shaders[XN_D11_OWN_SHADERS], *scaling_samplers[2];

    const xn_surface *surface; /* or NULL */
    xn_d11_swapchain swapchain;
} xn_d11;

/* adapter.c */
/* Returns why there is none. Close it either way. */
const char *xn_d11_open_adapter(xn_d11_adapter *adapter);
void xn_d11_close_adapter(xn_d11_adapter *adapter);
xn_availability xn_d11_probe(void);
/* Reports a failure. `doing` completes "while ...". */
xn_result xn_d11_fail(xn_d11 *d11, HRESULT status, const char *doing);

static inline xn_result xn_d11_check(xn_d11 *d11, HRESULT status, const char *doing) {
    if (SUCCEEDED(status)) return XN_OK;
    xn_result failure = xn_d11_fail(d11, status, doing);
    return failure != XN_OK ? failure : XN_DEVICE_LOST;
}

/* compiler.c */
bool xn_d11_has_compiler(void);
/* A refusal gives XN_NOT_SUPPORTED, with the effect's name and the compiler's words. */
xn_result xn_d11_compile(xn_context *context, const char *name, const char *source, const char *profile,
                         ID3D10Blob **bytecode);
/* For finding out what the compiler takes. It logs nothing. */
bool xn_d11_compiles(const char *source, const char *profile);

/* caps.c */
xn_result xn_d11_report_caps(xn_d11 *d11, xn_renderer_caps *caps);

/* formats.c */
typedef struct xn_d11_depth_formats {
    DXGI_FORMAT typeless, attached, sampled;
} xn_d11_depth_formats;

DXGI_FORMAT xn_d11_format(xn_format format);
xn_d11_depth_formats xn_d11_depth_format(xn_depth_format format);
DXGI_FORMAT xn_d11_vertex_format(const xn_attribute *attribute);
/* The D3D11_FORMAT_SUPPORT_ flags. */
UINT xn_d11_format_support(const xn_d11 *d11, DXGI_FORMAT format);

/* textures.c */
/* One without `bind` flags is for staging. */
xn_result xn_d11_make_resource(xn_d11 *d11, const xn_renderer_texture_desc *desc, UINT bind,
                               ID3D11Resource **resource);
xn_result xn_d11_make_target(xn_d11 *d11, const xn_d11_texture *texture, int level, int face,
                             ID3D11RenderTargetView **view);
xn_result xn_d11_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_d11_destroy_texture(void *renderer, void *texture);

static inline UINT xn_d11_subresource(const xn_d11_texture *texture, int level, int face) {
    return (UINT)(face * texture->desc.levels + level);
}

/* buffers.c */
xn_result xn_d11_make_buffer(xn_d11 *d11, D3D11_BUFFER_DESC desc, ID3D11Buffer **handle);
xn_result xn_d11_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory);
void xn_d11_destroy_buffer(void *renderer, void *buffer);
void xn_d11_note_written(const xn_buffer_range *range);
xn_result xn_d11_copy_stream(xn_d11 *d11, xn_d11_buffer *buffer, xn_d11_use use);

/* Makes `handles[use]`, and the view, ready to be read. */
static inline xn_result xn_d11_prepare_buffer(xn_d11 *d11, xn_d11_buffer *buffer, xn_d11_use use) {
    return buffer->copied[use] < buffer->written ? xn_d11_copy_stream(d11, buffer, use) : XN_OK;
}

/* copies.c */
xn_result xn_d11_upload_texture(xn_d11 *d11, const xn_d11_texture *texture, const xn_texture_region *region,
                                const xn_buffer_range *source);
xn_result xn_d11_upload_buffer(xn_d11 *d11, xn_d11_buffer *buffer, size_t offset,
                               const xn_buffer_range *source);
xn_result xn_d11_download_texture(xn_d11 *d11, const xn_d11_texture *texture, const xn_texture_region *region,
                                  xn_d11_buffer *destination);
xn_result xn_d11_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
void xn_d11_resolve(xn_d11 *d11, const xn_d11_texture *source, const xn_d11_texture *destination, int face);

/* shaders.c */
xn_result xn_d11_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_d11_destroy_shader(void *renderer, void *shader);

/* states.c */
xn_result xn_d11_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
xn_result xn_d11_get_sampler(xn_d11 *d11, xn_d11_sampler *sampler, ID3D11SamplerState **handle);
/* Sets the bound pipeline's three state objects, with the bound constants. */
xn_result xn_d11_set_states(xn_d11 *d11);
void xn_d11_drop_states(xn_d11 *d11);

/* pipelines.c */
xn_result xn_d11_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
void xn_d11_destroy_pipeline(void *renderer, void *pipeline);

/* bindings.c */
/* Gives Direct3D what has changed since the last draw. */
xn_result xn_d11_bind_for_draw(xn_d11 *d11, const xn_draw_command *draw);
xn_result xn_d11_bind_stage(xn_d11 *d11, const xn_d11_shader *shader, xn_d11_stage stage);
/* Unbinds what the pass or the dispatch reads, and forgets what was set. */
void xn_d11_unbind(xn_d11 *d11);

/* compute.c */
xn_result xn_d11_dispatch(xn_d11 *d11, const xn_dispatch_command *dispatch);

/* own_draws.c */
xn_result xn_d11_generate_mips(xn_d11 *d11, xn_d11_texture *texture);
xn_result xn_d11_draw_scaled(xn_d11 *d11, const xn_presentation *presentation,
                             ID3D11RenderTargetView *window);
void xn_d11_free_own_draws(xn_d11 *d11);

/* queries.c */
xn_result xn_d11_make_events(xn_d11 *d11);
xn_result xn_d11_end_submission(xn_d11 *d11, uint64_t serial);
xn_result xn_d11_wait(void *renderer, uint64_t serial, uint64_t *completed);
xn_result xn_d11_create_query(void *renderer, void **query);
xn_result xn_d11_create_timestamp(void *renderer, void **query);
void xn_d11_destroy_query(void *renderer, void *query);
xn_result xn_d11_read_query(void *renderer, void *query, uint64_t *value);
void xn_d11_begin_query(xn_d11 *d11, void *query);
void xn_d11_end_query(xn_d11 *d11, void *query);
void xn_d11_write_timestamp(xn_d11 *d11, void *query);
/* Gives 0 if the adapter has no clock. */
xn_result xn_d11_ticks_per_second(xn_d11 *d11, uint64_t *frequency);

/* commands.c */
void xn_d11_set_viewport(xn_d11 *d11, xn_viewport area);
xn_result xn_d11_submit(void *renderer, const xn_submission *submission);

/* swapchain.c */
xn_result xn_d11_open_swapchain(xn_d11 *d11);
void xn_d11_close_swapchain(xn_d11 *d11);
xn_result xn_d11_present(void *renderer, const xn_presentation *presentation);
int xn_d11_set_swap_interval(void *renderer, int interval);
void xn_d11_surface_changed(void *renderer, unsigned changes);

#endif
