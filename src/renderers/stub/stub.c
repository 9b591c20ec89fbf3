/* The least that a renderer can be: it takes every call, draws nothing and claims nothing. */
#include <xenna/renderer.h>

#include <stdio.h>

enum { ALIGNMENT = 64 };

static xn_result allocate(const xn_hooks *hooks, size_t size, void **memory) {
    *memory = hooks->allocate(hooks->user, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT, ALIGNMENT);
    if (*memory) return XN_OK;
    hooks->log(hooks->user,
               &(xn_message){XN_LOG_ERROR, XN_OUT_OF_MEMORY, "the stub renderer is out of memory"});
    return XN_OUT_OF_MEMORY;
}

/* The renderer is its copy of the hooks, and each resource is a piece of memory. */
static void release(void *renderer, void *memory) {
    xn_hooks hooks = *(xn_hooks *)renderer;
    hooks.release(hooks.user, memory);
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    xn_result result = allocate(&args->hooks, sizeof args->hooks, renderer);
    if (result == XN_OK) *(xn_hooks *)*renderer = args->hooks;
    snprintf(caps->adapter, sizeof caps->adapter, "none");
    caps->limits[XN_LIMIT_TEXTURE_SIDE] = 16384;
    return result;
}

static void destroy(void *renderer) { release(renderer, renderer); }

static xn_result create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    (void)desc;
    return allocate(renderer, 1, texture);
}

static xn_result create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    xn_result result = allocate(renderer, kind == XN_BUFFER_STREAM ? size : 1, buffer);
    *memory = *buffer;
    return result;
}

static xn_result create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    (void)desc;
    return allocate(renderer, 1, sampler);
}

static xn_result create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    (void)desc;
    return allocate(renderer, 1, pipeline);
}

static xn_result submit(void *renderer, const xn_submission *submission) {
    (void)renderer, (void)submission;
    return XN_OK;
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = create_texture,
    .destroy_texture = release,
    .create_buffer = create_buffer,
    .destroy_buffer = release,
    .create_sampler = create_sampler,
    .destroy_sampler = release,
    .create_pipeline = create_pipeline,
    .destroy_pipeline = release,
    .submit = submit,
};

const xn_renderer_desc xn_stub_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 1,
    .name = "stub",
    .summary = "Takes sprites and draws nothing",
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_DIAGNOSTIC,
    .create = create,
    .functions = &functions,
};
