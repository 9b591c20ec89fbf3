#include "renderers/lifetime.h"

#include <string.h>

xn_result xn_make_renderer(size_t size, xn_renderer_starter *start, void (*destroy)(void *renderer),
                           const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    xn_context context;
    xn_context_init(&context, &args->hooks, NULL);
    xn_context *made = xn_allocate_zeroed(&context, size);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = context;
    xn_result result = start(made, args->surface, caps);
    if (result == XN_OK)
        *renderer = made;
    else
        destroy(made);
    return result;
}

void xn_free_renderer(void *renderer) { xn_release(renderer, renderer); }

xn_result xn_create_plain_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    return (*sampler = xn_duplicate(renderer, desc, sizeof *desc)) ? XN_OK : XN_OUT_OF_MEMORY;
}

xn_result xn_read_plain_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    (void)renderer;
    memcpy(data, (const char *)buffer + offset, size);
    return XN_OK;
}

void xn_destroy_plain_resource(void *renderer, void *resource) { xn_release(renderer, resource); }
