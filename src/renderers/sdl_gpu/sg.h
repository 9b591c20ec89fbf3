/* What the files of the `sdl-gpu` renderer share.
 *
 * Nothing is cycled: the front end leaves memory alone while a submission may read it, and SDL orders the
 * GPU's own writes. */
#ifndef XN_RENDERERS_SDL_GPU_SG_H
#define XN_RENDERERS_SDL_GPU_SG_H

#include "base/memory.h"
#include "base/sdl/sdl.h"
#include "renderers/descs.h"

#include <xenna/renderer.h>

enum {
    XN_SG_UNIFORM_BLOCKS = 4, /* of a stage */
    XN_SG_UNIFORM_SIZE = 4096,
    XN_SG_VERTEX_BUFFERS = 16,
    XN_SG_SUBMISSIONS = 32, /* the most in flight */
    XN_SG_ROLES = XN_BIND_ARGUMENTS + 1
};

typedef struct xn_sg_texture {
    SDL_GPUTexture *handle;
    xn_renderer_texture_desc desc;
} xn_sg_texture;

typedef struct xn_sg_span {
    size_t from, to; /* empty if `to` is 0 */
} xn_sg_span;

/* SDL forbids some uses in one buffer, and guards a buffer only for the first of its uses. So a stream or
 * storage buffer has a copy for each role that it is bound in, brought up to date when it is. */
typedef struct xn_sg_buffer {
    xn_buffer_kind kind;
    size_t size;
    uint8_t *memory; /* of a stream: SDL's mappings are not to be kept, and uniforms are pushed from here */
    SDL_GPUTransferBuffer *transfer; /* of a stream or a readback buffer */
    xn_sg_span unstaged;
    SDL_GPUBuffer *copies[XN_SG_ROLES]; /* by xn_binding_kind */
    xn_sg_span stale[XN_SG_ROLES];
} xn_sg_buffer;

typedef enum xn_sg_stage_kind { XN_SG_VERTEX, XN_SG_FRAGMENT, XN_SG_COMPUTE, XN_SG_STAGES } xn_sg_stage_kind;

typedef struct xn_sg_stage {
    xn_stage_desc desc;                            /* without its code */
    uint32_t uniform_blocks[XN_SG_UNIFORM_BLOCKS]; /* the slots that each of SDL's blocks holds */
} xn_sg_stage;

typedef struct xn_sg_shader {
    xn_sg_stage stages[XN_SG_STAGES];
    SDL_GPUShader *vertex, *fragment;
    SDL_GPUComputePipeline *compute;
} xn_sg_shader;

typedef struct xn_sg_pipeline {
    SDL_GPUGraphicsPipeline *handle;
    const xn_sg_shader *shader;
    uint32_t streams; /* SDL has these in order, without gaps */
} xn_sg_pipeline;

/* What a pass or a dispatch has set, by the contract's slots. */
typedef struct xn_sg_bindings {
    const xn_sg_pipeline *pipeline;
    xn_buffer_range uniforms[XN_MAX_UNIFORM_SLOTS], indices, arguments;
    SDL_GPUBufferBinding vertices[XN_MAX_VERTEX_STREAMS + 2];
    SDL_GPUBuffer *storage[XN_MAX_STORAGE_SLOTS];
    SDL_GPUTextureSamplerBinding textures[XN_MAX_TEXTURE_SLOTS];
    uint32_t changed[XN_SG_ROLES], changed_textures; /* the slots that SDL does not have yet */
    int index_type;                                  /* the xn_index_type that SDL has `indices` as, or -1 */
} xn_sg_bindings;

typedef struct xn_sg_submission {
    uint64_t serial;
    SDL_GPUFence *fence;
} xn_sg_submission;

typedef struct xn_sg {
    xn_context context; /* first, for lifetime.h */
    const xn_sdl *sdl;
    SDL_GPUDevice *device;
    SDL_GPUShaderFormat shader_format;
    SDL_GPUTextureFormat depth_formats[XN_DEPTH_FORMAT_24_STENCIL_8 + 1];

    const xn_surface *surface; /* or NULL */
    SDL_WindowID window_id;    /* of the claimed window, or 0 */
    SDL_GPUPresentMode present_mode;
    xn_sg_texture *overscan; /* the picture at its size on screen, where that sticks out of the window */

    xn_sg_submission in_flight[XN_SG_SUBMISSIONS];
    size_t in_flight_count;
    uint64_t submitted;

    SDL_GPUCommandBuffer *commands;
    SDL_GPUCopyPass *copy_pass;
    SDL_GPURenderPass *pass;
    xn_sg_texture *resolved_face;
    xn_sg_bindings bound;
} xn_sg;

/* Reports SDL's last error, as a lost device or a lack of memory if it is one. */
xn_result xn_sg_fail(xn_sg *sg, const char *doing);

/* formats.c */
SDL_GPUTextureFormat xn_sg_format(xn_format format);
SDL_GPUSampleCount xn_sg_sample_count(int samples);
SDL_GPUCompareOp xn_sg_comparison(xn_compare compare);
SDL_GPUVertexElementFormat xn_sg_vertex_format(const xn_attribute *attribute);

/* caps.c */
void xn_sg_report_caps(xn_sg *sg, xn_renderer_caps *caps);

/* buffers.c */
xn_result xn_sg_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer, void **memory);
void xn_sg_destroy_buffer(void *renderer, void *buffer);
xn_result xn_sg_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
void xn_sg_note_write(xn_sg_buffer *buffer, size_t offset, size_t size);
/* Brings a stream's transfer buffer up to date. */
xn_result xn_sg_stage_stream(xn_sg *sg, xn_sg_buffer *buffer);
/* Brings the copy for a role up to date. No render or compute pass is open. */
xn_result xn_sg_refresh(xn_sg *sg, xn_sg_buffer *buffer, xn_binding_kind role);
xn_result xn_sg_upload_buffer(xn_sg *sg, xn_sg_buffer *buffer, size_t offset, const xn_buffer_range *source);

/* textures.c */
xn_result xn_sg_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_sg_destroy_texture(void *renderer, void *texture);
xn_result xn_sg_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
void xn_sg_destroy_sampler(void *renderer, void *sampler);
/* To the texture from a stream, or from it to a readback buffer. */
xn_result xn_sg_transfer(xn_sg *sg, const xn_sg_texture *texture, const xn_texture_region *region,
                         const xn_buffer_range *range);
void xn_sg_generate_mips(xn_sg *sg, const xn_sg_texture *texture);
/* Leaves in `*scratch` a target of that size and format. */
xn_result xn_sg_fit_scratch(xn_sg *sg, xn_sg_texture **scratch, int width, int height, xn_format format);
xn_result xn_sg_resolve(xn_sg *sg, const xn_sg_texture *source, const xn_sg_texture *destination, int face);

/* shaders.c and pipelines.c */
xn_result xn_sg_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_sg_destroy_shader(void *renderer, void *shader);
xn_result xn_sg_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
void xn_sg_destroy_pipeline(void *renderer, void *pipeline);

/* bindings.c */
void xn_sg_set_pipeline(xn_sg *sg, const xn_sg_pipeline *pipeline);
void xn_sg_set_texture(xn_sg *sg, int slot, const xn_sg_texture *texture, SDL_GPUSampler *sampler);
void xn_sg_set_buffer(xn_sg *sg, xn_binding_kind kind, int slot, const xn_buffer_range *range);
void xn_sg_draw(xn_sg *sg, const xn_draw_command *draw);
void xn_sg_dispatch(xn_sg *sg, const xn_dispatch_command *dispatch);

/* commands.c. Neighbouring copies share a copy pass, which all else must end first. */
SDL_GPUCopyPass *xn_sg_copy_pass(xn_sg *sg);
void xn_sg_end_copies(xn_sg *sg);
xn_result xn_sg_submit(void *renderer, const xn_submission *submission);
xn_result xn_sg_wait(void *renderer, uint64_t serial, uint64_t *completed);

/* present.c */
xn_result xn_sg_claim_window(xn_sg *sg);
void xn_sg_release_window(xn_sg *sg);
xn_result xn_sg_present(void *renderer, const xn_presentation *presentation);
int xn_sg_set_swap_interval(void *renderer, int interval);

/* Loops over the numbers of the set bits, upward. */
#define XN_SG_EACH_SLOT(slot, slots)                                                                         \
    for (uint32_t left = (slots), slot; left && ((slot) = (uint32_t)__builtin_ctz(left), true);              \
         left &= left - 1)

#endif
