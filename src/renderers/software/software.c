/* The software renderer's descriptor, and the functions of the contract that make and read resources. */
#include "renderers/software/software.h"

#include "renderers/claims.h"
#include "renderers/lifetime.h"
#include "renderers/software/compute.h"
#include "renderers/software/settings.h"
#include "renderers/software/triangles/pipeline.h"
#include <stdio.h>

static xn_context *context_of(void *renderer) { return &((xn_sw_renderer *)renderer)->context; }

static xn_result result_of(const void *allocated) { return allocated ? XN_OK : XN_OUT_OF_MEMORY; }

static xn_result create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_sw_texture *created;
    XN_TRY(xn_sw_texture_create(context_of(renderer), desc, &created));
    *texture = created;
    return XN_OK;
}

static void destroy_texture(void *renderer, void *texture) {
    xn_sw_texture_destroy(context_of(renderer), texture);
}

static xn_result create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    *buffer = xn_allocate(context_of(renderer), size + XN_SW_SLACK);
    if (kind == XN_BUFFER_STREAM) *memory = *buffer;
    return result_of(*buffer);
}

static void destroy_shader(void *renderer, void *shader) {
    xn_sw_kernel_destroy(context_of(renderer), ((xn_sw_shader *)shader)->kernel);
    xn_sw_shader_destroy(context_of(renderer), shader);
}

static xn_result create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_sw_shader *created;
    XN_TRY(xn_sw_shader_create(context_of(renderer), ((xn_sw_renderer *)renderer)->set, desc, &created));
    xn_result result = desc->compute.code ? xn_sw_kernel_create(renderer, desc, &created->kernel) : XN_OK;
    if (result == XN_OK)
        *shader = created;
    else
        destroy_shader(renderer, created);
    return result;
}

static xn_result create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    *pipeline = xn_allocate(context_of(renderer), sizeof(xn_sw_pipeline));
    if (*pipeline) xn_sw_pipeline_init(*pipeline, desc);
    return result_of(*pipeline);
}

static xn_result create_query(void *renderer, void **query) {
    return result_of(*query = xn_allocate_zeroed(context_of(renderer), sizeof(xn_sw_query)));
}

static xn_result read_query(void *renderer, void *query, uint64_t *samples) {
    (void)renderer;
    *samples = ((const xn_sw_query *)query)->count;
    return XN_OK;
}

/* The front end holds what is left out in Color, ColorSrgb or HalfVector4, which have faster kernels. */
static uint16_t uses_of(xn_format format) {
    const uint16_t as_target = XN_USE_TARGET | XN_USE_CUBE | XN_USE_LINEAR_FILTER | XN_USE_BLEND |
                               XN_USE_MIP_GENERATION | XN_USE_MULTISAMPLE;
    switch (format) {
    case XN_FORMAT_ALPHA8:
    case XN_FORMAT_BYTE:
    case XN_FORMAT_COLOR_BGRA:
    case XN_FORMAT_HDR_BLENDABLE: return 0;
    case XN_FORMAT_BGR565:
    case XN_FORMAT_BGRA5551:
    case XN_FORMAT_BGRA4444: return as_target;
    default: return xn_format_block_side(format) > 1 ? 0 : as_target | XN_USE_TEXTURE | XN_USE_VOLUME;
    }
}

static void describe(const xn_sw_renderer *self, xn_renderer_caps *caps) {
    snprintf(caps->adapter, sizeof caps->adapter, "CPU (%s, %d thread%s)",
             xn_sw_instruction_set_name(self->set), self->threads, self->threads == 1 ? "" : "s");
    caps->dialect = XN_DIALECT_SPIRV;
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_COMPUTE_SHADERS] = caps->capabilities[XN_CAP_INDIRECT_DRAW] = true;
    caps->limits[XN_LIMIT_TEXTURE_SIDE] = XN_SW_MAX_SIDE;
    xn_claim_all_slots(caps->limits);
    caps->limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = 65536;
    caps->limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = 16;
    for (int format = 0; format < XN_FORMAT_COUNT; format++)
        caps->formats[format] = uses_of((xn_format)format);
    xn_claim_all_compute_limits(caps);
    caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = 1000;
    caps->sample_counts = XN_SW_SAMPLES;
    caps->volume_side = XN_SW_MAX_VOLUME_SIDE;
    caps->depth_sampling = true;
}

static void destroy(void *renderer) {
    xn_sw_renderer *self = renderer;
    if (self->window_image) xn_sw_texture_destroy(&self->context, self->window_image);
    xn_sw_sprites_destroy(self->sprites);
    xn_sw_triangles_destroy(self->triangles);
    xn_thread_pool_destroy(self->pool);
    xn_release(&self->context, self->scratch);
    xn_free_renderer(self);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_sw_renderer *self = renderer;
    self->surface = surface;
    self->segment = 1;
    xn_context *context = &self->context;
    if (surface && !surface->pixels)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the software renderer needs a surface with `pixels`");
    XN_TRY(xn_sw_choose_instruction_set(context, &self->set));
    XN_TRY(xn_sw_choose_thread_count(context, &self->threads));
    XN_TRY(xn_thread_pool_create(context, self->threads, &self->pool));
    XN_TRY(xn_sw_sprites_create(context, self->pool, self->threads, self->set, &self->sprites));
    XN_TRY(xn_sw_triangles_create(context, self->pool, self->threads, self->set, &self->triangles));
    describe(self, caps);
    return XN_OK;
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_sw_renderer), start, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .read_buffer = xn_read_plain_buffer,
    .create_buffer = create_buffer,
    .destroy_buffer = xn_destroy_plain_resource,
    .create_sampler = xn_create_plain_sampler,
    .destroy_sampler = xn_destroy_plain_resource,
    .create_shader = create_shader,
    .destroy_shader = destroy_shader,
    .create_pipeline = create_pipeline,
    .destroy_pipeline = xn_destroy_plain_resource,
    .create_query = create_query,
    .destroy_query = xn_destroy_plain_resource,
    .create_timestamp = create_query,
    .read_query = read_query,
    .submit = xn_sw_submit,
    .present = xn_sw_present,
};

const xn_renderer_desc xn_software_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 3,
    .name = "software",
    .summary = "Draws on the CPU, with SIMD and threads",
    .window_kind = XN_WINDOW_PLAIN,
    .maturity = XN_MATURITY_PRODUCTION,
    .category = XN_CATEGORY_SOFTWARE,
    .create = create,
    .functions = &functions,
};
