#include "renderers/headless/headless.h"

#include "base/texels.h"
#include "renderers/claims.h"
#include "renderers/lifetime.h"
#include <stdio.h>

typedef struct headless {
    xn_context context; /* first, for lifetime.h */
    size_t live_resources;
} headless;

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    (void)renderer, (void)surface;
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_OCCLUSION_QUERY] = false;
    caps->capabilities[XN_CAP_COMPUTE_SHADERS] = caps->capabilities[XN_CAP_INDIRECT_DRAW] = true;
    snprintf(caps->adapter, sizeof caps->adapter, "none");
    caps->dialect = XN_DIALECT_SPIRV;
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        caps->formats[format] = XN_USE_TEXTURE | XN_USE_CUBE | XN_USE_VOLUME | XN_USE_LINEAR_FILTER;
        if (xn_format_block_side(format) == 1)
            caps->formats[format] |=
                XN_USE_TARGET | XN_USE_BLEND | XN_USE_MIP_GENERATION | XN_USE_MULTISAMPLE;
    }
    xn_claim_all_compute_limits(caps);
    caps->sample_counts = 2 | 4 | 8;
    caps->volume_side = 2048;
    caps->depth_sampling = true;
    xn_claim_all_slots(caps->limits);
    caps->limits[XN_LIMIT_TEXTURE_SIDE] = 16384;
    caps->limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = 65536;
    caps->limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = XN_HEADLESS_UNIFORM_ALIGNMENT;
    return XN_OK;
}

static void destroy(void *renderer) {
    headless *self = renderer;
    if (self->live_resources)
        xn_report(&self->context, XN_INVALID_OPERATION, "%zu resources outlived the headless renderer",
                  self->live_resources);
    xn_free_renderer(self);
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(headless), start, destroy, args, caps, renderer);
}

static xn_result add_resource(headless *self, const xn_headless_resource *resource, size_t memory_size,
                              void **added) {
    xn_headless_resource *copy = xn_allocate(&self->context, sizeof *copy + memory_size);
    if (!copy) return XN_OUT_OF_MEMORY;
    *copy = *resource;
    *added = copy;
    self->live_resources++;
    return XN_OK;
}

static void destroy_resource(void *renderer, void *resource) {
    headless *self = renderer;
    self->live_resources--;
    xn_release(&self->context, resource);
}

static xn_result create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    return add_resource(renderer, &(xn_headless_resource){.type = XN_HEADLESS_TEXTURE, .texture = *desc}, 0,
                        texture);
}

static xn_result create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    XN_TRY(add_resource(renderer, &(xn_headless_resource){.type = XN_HEADLESS_BUFFER, .buffer = {kind, size}},
                        kind == XN_BUFFER_STREAM ? size : 0, buffer));
    *memory = ((xn_headless_resource *)*buffer)->memory;
    return XN_OK;
}

static xn_result create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    return add_resource(renderer, &(xn_headless_resource){.type = XN_HEADLESS_SAMPLER, .sampler = *desc}, 0,
                        sampler);
}

static xn_result create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_headless_resource resource = {.type = XN_HEADLESS_SHADER, .shader.is_compute = desc->compute.code};
    const xn_stage_desc stages[] = {desc->vertex, desc->fragment, desc->compute};
    for (size_t i = 0; i < XN_COUNT_OF(stages); i++) {
        resource.shader.uniform_slots |= stages[i].uniform_slots;
        resource.shader.texture_slots |= stages[i].texture_slots;
        resource.shader.storage_slots |= stages[i].storage_slots;
        resource.shader.image_slots |= stages[i].image_slots;
    }
    return add_resource(renderer, &resource, 0, shader);
}

static xn_result create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    return add_resource(renderer, &(xn_headless_resource){.type = XN_HEADLESS_PIPELINE, .pipeline = *desc}, 0,
                        pipeline);
}

static xn_result submit(void *renderer, const xn_submission *submission) {
    return xn_headless_check_commands(&((headless *)renderer)->context, submission);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = create_texture,
    .destroy_texture = destroy_resource,
    .create_buffer = create_buffer,
    .destroy_buffer = destroy_resource,
    .create_sampler = create_sampler,
    .destroy_sampler = destroy_resource,
    .create_shader = create_shader,
    .destroy_shader = destroy_resource,
    .create_pipeline = create_pipeline,
    .destroy_pipeline = destroy_resource,
    .submit = submit,
};

const xn_renderer_desc xn_headless_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 2,
    .name = "headless",
    .summary = "Checks every command and draws nothing",
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_DIAGNOSTIC,
    .create = create,
    .functions = &functions,
};
