/* What the files of the d3d9 renderer share. It uses Direct3D 9Ex, whose device outlives a locked screen. */
#ifndef XN_RENDERERS_D3D9_D9_H
#define XN_RENDERERS_D3D9_D9_H

#include "base/memory.h"
#include "renderers/direct3d.h"
#include "renderers/polled_queries.h"

#include <d3d9.h>
#include <xenna/renderer.h>

/* A method of a COM object. */
#define XN_D9_CALL(object, method, ...) (object)->lpVtbl->method(object, ##__VA_ARGS__)

enum {
    XN_D9_REGISTERS = 256, /* of float constants; a pixel shader has 224 */
    XN_D9_VERTEX_SAMPLERS = 4,
    XN_D9_RENDER_STATES = D3DRS_BLENDOPALPHA + 1,
    XN_D9_PIPELINE_STATES = 36,
    /* After the contract's streams come two that count 0, 1, 2 and so on, which model 3 cannot do itself. */
    XN_D9_VERTEX_COUNTER = XN_MAX_VERTEX_STREAMS + 1,
    XN_D9_INSTANCE_COUNTER,
    XN_D9_STREAMS
};

typedef struct xn_d9_texture {
    xn_renderer_texture_desc desc;
    IDirect3DBaseTexture9 *sampled; /* NULL for a multisampled or depth attachment, which has `surface` */
    IDirect3DSurface9 *surface;
    /* What is no target is written and read in this copy in system memory, and sent on before it is used. */
    IDirect3DBaseTexture9 *copy;
    bool copy_is_newer;
    struct xn_d9_texture *mip_source; /* holds one level while the next is drawn from it */
} xn_d9_texture;

/* A buffer of Direct3D's holds only vertices, or one type of index. */
typedef enum xn_d9_role { XN_D9_INDICES_16, XN_D9_INDICES_32, XN_D9_VERTICES, XN_D9_ROLE_COUNT } xn_d9_role;

/* The bytes are in system memory, with a mirror on the GPU for each role that a draw has asked for. */
typedef struct xn_d9_buffer {
    xn_buffer_kind kind;
    size_t size;
    char *bytes;
    struct xn_d9_mirror {
        void *buffer;
        size_t stale_start, stale_end;
    } mirrors[XN_D9_ROLE_COUNT];
} xn_d9_buffer;

typedef struct xn_d9_stage {
    uint32_t uniform_slots, texture_slots;
    xn_constant_run *constants;
    uint32_t constant_count;
} xn_d9_stage;

typedef struct xn_d9_shader {
    IDirect3DVertexShader9 *vertex_code;
    IDirect3DPixelShader9 *pixel_code;
    xn_d9_stage vertex, pixel;
    bool reads_vertex_index, reads_instance_index;
} xn_d9_shader;

typedef struct xn_d9_state {
    D3DRENDERSTATETYPE name;
    DWORD value;
} xn_d9_state;

typedef struct xn_d9_stream {
    int slot; /* the contract's, or a counter */
    UINT stride;
    bool is_per_instance;
} xn_d9_stream;

typedef struct xn_d9_pipeline {
    const xn_d9_shader *shader;
    xn_primitive primitive;
    IDirect3DVertexDeclaration9 *declaration;
    xn_d9_stream streams[XN_D9_STREAMS]; /* by Direct3D's numbers; the first steps with each vertex */
    UINT stream_count;
    bool has_instance_streams;
    xn_d9_state states[XN_D9_PIPELINE_STATES]; /* ends at a name of 0 */
} xn_d9_pipeline;

typedef struct xn_d9_sampling {
    xn_d9_texture *texture;
    const xn_sampler_desc *sampler;
} xn_d9_sampling;

/* What the open pass has set. The masks say which slots the device has yet to get. */
typedef struct xn_d9_bindings {
    const xn_d9_pipeline *pipeline;
    xn_buffer_range streams[XN_D9_STREAMS], indices, uniforms[XN_MAX_UNIFORM_SLOTS];
    xn_d9_sampling textures[XN_MAX_TEXTURE_SLOTS];
    uint32_t new_uniforms, new_textures;
} xn_d9_bindings;

typedef struct xn_d9_source {
    void *buffer;
    UINT offset, stride, frequency;
} xn_d9_source;

/* What the device has, so that nothing is set twice. */
typedef struct xn_d9_applied {
    uint64_t states[XN_D9_RENDER_STATES]; /* each value plus 1; 0 if it is unknown */
    xn_d9_source streams[XN_D9_STREAMS];
    void *indices;
    uint32_t samplers; /* a bit for each that has a texture: the pixel stage's, then the vertex stage's */
    const xn_sampler_desc *sampler_states[XN_MAX_TEXTURE_SLOTS + XN_D9_VERTEX_SAMPLERS];
    float registers[2][XN_D9_REGISTERS * 4];
} xn_d9_applied;

typedef struct xn_d9 {
    xn_context context;
    IDirect3D9Ex *api;
    HWND own_window;
    IDirect3DDevice9Ex *device;
    D3DCAPS9 caps;
    uint32_t vertex_texture_formats;
    xn_polled_queries queries;
    uint64_t tick_rate;

    xn_d9_bindings bound;
    xn_d9_applied applied;
    xn_d9_buffer *counters[2]; /* of floats for vertices, and of 32-bit indices */
    IDirect3DPixelShader9 *fill_code, *copy_code;
    IDirect3DSurface9 *staging; /* through which a target's level is written and read */

    const xn_surface *surface;
    IDirect3DSwapChain9 *swapchain;
    int swapchain_width, swapchain_height;
    bool waits_for_refresh;
} xn_d9;

static inline RECT xn_d9_rect(xn_rect rect) {
    return (RECT){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline D3DCOLOR xn_d9_color(xn_color color) {
    return D3DCOLOR_ARGB((DWORD)color.a, (DWORD)color.r, (DWORD)color.g, (DWORD)color.b);
}

/* device.c. Logs a failure, with `action` as in "making a texture". */
xn_result xn_d9_check(xn_d9 *d9, HRESULT status, const char *action);
xn_availability xn_d9_probe(void);
xn_result xn_d9_open_device(xn_d9 *d9);
void xn_d9_close_device(xn_d9 *d9);

/* caps.c */
D3DFORMAT xn_d9_format(xn_format format, xn_depth_format depth_format);
void xn_d9_report_caps(xn_d9 *d9, xn_renderer_caps *caps);

/* textures.c. The surface is borrowed from the texture. */
xn_result xn_d9_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_d9_destroy_texture(void *renderer, void *texture);
IDirect3DSurface9 *xn_d9_surface_of(const xn_d9_texture *texture, int level, int face);
void xn_d9_destroy_sampler(void *renderer, void *sampler);

/* copies.c */
xn_result xn_d9_upload(xn_d9 *d9, xn_d9_texture *texture, const xn_texture_region *region, void *bytes);
xn_result xn_d9_download(xn_d9 *d9, xn_d9_texture *texture, const xn_texture_region *region, void *bytes);
xn_result xn_d9_copy_surface(xn_d9 *d9, IDirect3DSurface9 *from, IDirect3DSurface9 *to, const RECT *area);
xn_result xn_d9_generate_mips(xn_d9 *d9, xn_d9_texture *texture);

/* buffers.c */
xn_result xn_d9_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer, void **memory);
void xn_d9_destroy_buffer(void *renderer, void *buffer);
xn_result xn_d9_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
void xn_d9_note_written(xn_buffer_range range);
xn_result xn_d9_mirror(xn_d9 *d9, xn_d9_buffer *buffer, xn_d9_role role, void **mirror);
xn_result xn_d9_counter(xn_d9 *d9, bool as_indices, size_t count, xn_buffer_range *range);

static inline char *xn_d9_bytes(xn_buffer_range range) {
    return ((xn_d9_buffer *)range.buffer)->bytes + range.offset;
}

/* shaders.c and pipelines.c */
xn_result xn_d9_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_d9_destroy_shader(void *renderer, void *shader);
xn_result xn_d9_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
void xn_d9_destroy_pipeline(void *renderer, void *pipeline);

/* bindings.c and draws.c */
void xn_d9_set_state(xn_d9 *d9, D3DRENDERSTATETYPE name, DWORD value);
void xn_d9_set_pipeline(xn_d9 *d9, const xn_d9_pipeline *pipeline);
xn_result xn_d9_set_sampler(xn_d9 *d9, int number, xn_d9_sampling sampling);
void xn_d9_set_stream(xn_d9 *d9, UINT number, xn_d9_source source);
xn_result xn_d9_apply_bindings(xn_d9 *d9);
void xn_d9_unbind(xn_d9 *d9);
xn_result xn_d9_draw(xn_d9 *d9, const xn_draw_command *draw);

/* quads.c. These draw outside any pass. */
xn_result xn_d9_make_quad_code(xn_d9 *d9);
void xn_d9_set_only_target(xn_d9 *d9, IDirect3DSurface9 *target);
xn_result xn_d9_fill(xn_d9 *d9, const xn_attachment *attachment);

typedef struct xn_d9_quad {
    xn_rect area;
    xn_vec2 first, last; /* the texture coordinates of its corners */
    bool linear;
    bool converts_srgb;
} xn_d9_quad;

xn_result xn_d9_draw_texture(xn_d9 *d9, xn_d9_texture *texture, xn_d9_quad quad);

/* commands.c */
xn_result xn_d9_submit(void *renderer, const xn_submission *submission);

/* queries.c */
xn_result xn_d9_start_queries(xn_d9 *d9);
xn_result xn_d9_end_submission(xn_d9 *d9, uint64_t serial);
xn_result xn_d9_wait(void *renderer, uint64_t serial, uint64_t *completed);
xn_result xn_d9_create_query(void *renderer, void **query);
xn_result xn_d9_create_timestamp(void *renderer, void **query);
void xn_d9_destroy_query(void *renderer, void *query);
xn_result xn_d9_read_query(void *renderer, void *query, uint64_t *value);

/* swapchain.c */
xn_result xn_d9_present(void *renderer, const xn_presentation *presentation);
int xn_d9_set_swap_interval(void *renderer, int interval);
void xn_d9_surface_changed(void *renderer, unsigned changes);

#endif
