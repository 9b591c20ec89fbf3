/* The `sdl-renderer` descriptor, its claims, and the resources that are plain memory. */
#include "renderers/sdl_renderer/sr.h"

#include <string.h>

static void destroy(void *renderer) {
    xn_sr *sr = renderer;
    xn_sr_close(sr);
    xn_context context = sr->context;
    xn_release(&context, sr);
}

static void report_caps(xn_sr *sr, xn_renderer_caps *caps) {
    const xn_sdl *sdl = sr->sdl;
    SDL_PropertiesID properties = sdl->GetRendererProperties(sr->renderer);
    sr->wraps_any_size = sdl->GetBooleanProperty(properties, "SDL.renderer.texture_wrapping", true);
    xn_sdl_name_adapter(sdl, "SDL_Renderer", sdl->GetRendererName(sr->renderer), caps->adapter,
                        sizeof caps->adapter);
    caps->capabilities[XN_CAP_ADDITIVE_BLENDING] = caps->can_lose_context = true;
    caps->limits[XN_LIMIT_TEXTURE_SIDE] =
        sdl->GetNumberProperty(properties, SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
    caps->formats[XN_FORMAT_COLOR] = XN_USE_TEXTURE | XN_USE_TARGET;
    caps->caveats = "A sprite takes several passes if it mixes two mip levels, or if its blend state has a "
                    "constant, saturation or a mask that splits the colour channels.\n"
                    "Mirror addressing keeps a copy of the texture of up to twice its width and height.";
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    xn_context context;
    xn_context_init(&context, &args->hooks, NULL);
    xn_sr *sr = xn_allocate_zeroed(&context, sizeof *sr);
    if (!sr) return XN_OUT_OF_MEMORY;
    sr->context = context, sr->surface = args->surface;
    xn_result result = xn_sr_open(sr);
    if (result != XN_OK) {
        destroy(sr);
        return result;
    }
    report_caps(sr, caps);
    *renderer = sr;
    return XN_OK;
}

static xn_availability probe(void) {
    const char *reason;
    bool loaded = xn_sdl_load(&reason);
    return (xn_availability){.available = loaded, .reason = reason};
}

static void release(void *renderer, void *memory) { xn_release(&((xn_sr *)renderer)->context, memory); }

static xn_result create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    if (!(*buffer = xn_allocate(&((xn_sr *)renderer)->context, size))) return XN_OUT_OF_MEMORY;
    if (kind == XN_BUFFER_STREAM) *memory = *buffer;
    return XN_OK;
}

static xn_result read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    (void)renderer;
    memcpy(data, (const char *)buffer + offset, size);
    return XN_OK;
}

static xn_result create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    return (*sampler = xn_duplicate(&((xn_sr *)renderer)->context, desc, sizeof *desc)) ? XN_OK
                                                                                        : XN_OUT_OF_MEMORY;
}

/* Where the driver has no such interval, SDL keeps time itself. */
static int set_swap_interval(void *renderer, int interval) {
    xn_sr *sr = renderer;
    if (xn_sr_is_lost(sr) || xn_sr_enter(sr) != XN_OK) return interval;
    if (!sr->sdl->SetRenderVSync(sr->renderer, interval) && interval > 1)
        sr->sdl->SetRenderVSync(sr->renderer, 1);
    sr->sdl->GetRenderVSync(sr->renderer, &interval);
    xn_sr_leave(sr);
    return interval;
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_sr_create_texture,
    .destroy_texture = xn_sr_destroy_texture,
    .create_buffer = create_buffer,
    .destroy_buffer = release,
    .read_buffer = read_buffer,
    .create_sampler = create_sampler,
    .destroy_sampler = release,
    .create_pipeline = xn_sr_create_pipeline,
    .destroy_pipeline = release,
    .submit = xn_sr_submit,
    .wait = xn_sr_wait,
    .present = xn_sr_present,
    .set_swap_interval = set_swap_interval,
};

const xn_renderer_desc xn_sdl_renderer_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 8,
    .name = "sdl-renderer",
    .summary = "SDL3's 2D renderer: sprites only",
    .window_kind = XN_WINDOW_SDL,
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_TRANSLATION_LAYER,
    .probe = probe,
    .create = create,
    .functions = &functions,
};
