/* The `sdl-renderer` descriptor, its claims, and the resources that are plain memory. */
#include "renderers/lifetime.h"
#include "renderers/sdl_renderer/sr.h"

static void destroy(void *renderer) {
    xn_sr_close(renderer);
    xn_free_renderer(renderer);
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

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_sr *sr = renderer;
    sr->surface = surface;
    XN_TRY(xn_sr_open(sr));
    report_caps(sr, caps);
    return XN_OK;
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_sr), start, destroy, args, caps, renderer);
}

static xn_availability probe(void) {
    const char *reason;
    bool loaded = xn_sdl_load(&reason);
    return (xn_availability){.available = loaded, .reason = reason};
}

static xn_result create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                               void **memory) {
    if (!(*buffer = xn_allocate(&((xn_sr *)renderer)->context, size))) return XN_OUT_OF_MEMORY;
    if (kind == XN_BUFFER_STREAM) *memory = *buffer;
    return XN_OK;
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
    .destroy_buffer = xn_destroy_plain_resource,
    .read_buffer = xn_read_plain_buffer,
    .create_sampler = xn_create_plain_sampler,
    .destroy_sampler = xn_destroy_plain_resource,
    .create_pipeline = xn_sr_create_pipeline,
    .destroy_pipeline = xn_destroy_plain_resource,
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
