/* The window. SDL makes its swapchain again by itself when the size changes. */
#include "renderers/sdl_gpu/sg.h"
#include "renderers/showing.h"

static SDL_Window *claimed_window(const xn_sg *sg) {
    return sg->window_id ? sg->sdl->GetWindowFromID(sg->window_id) : NULL;
}

static void apply_present_mode(xn_sg *sg, SDL_Window *window) {
    if (!sg->sdl->SetGPUSwapchainParameters(sg->device, window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                            sg->present_mode))
        sg->present_mode = SDL_GPU_PRESENTMODE_VSYNC;
}

xn_result xn_sg_claim_window(xn_sg *sg) {
    SDL_Window *window;
    XN_TRY(xn_sdl_find_window(sg->sdl, &sg->context, sg->surface, &window));
    if (!sg->sdl->ClaimWindowForGPUDevice(sg->device, window)) return xn_sg_fail(sg, "taking the window");
    sg->window_id = sg->sdl->GetWindowID(window);
    if (sg->present_mode != SDL_GPU_PRESENTMODE_VSYNC) apply_present_mode(sg, window);
    return XN_OK;
}

void xn_sg_release_window(xn_sg *sg) {
    SDL_Window *window = claimed_window(sg);
    if (window) sg->sdl->ReleaseWindowFromGPUDevice(sg->device, window);
    sg->window_id = 0;
}

/* SDL has no interval of 2. */
int xn_sg_set_swap_interval(void *renderer, int interval) {
    static const SDL_GPUPresentMode unpaced[] = {SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_IMMEDIATE};
    xn_sg *sg = renderer;
    SDL_Window *window = claimed_window(sg);
    SDL_GPUPresentMode mode = SDL_GPU_PRESENTMODE_VSYNC;
    for (size_t i = 0; window && !interval && i < XN_COUNT_OF(unpaced); i++)
        if (sg->sdl->WindowSupportsGPUPresentMode(sg->device, window, unpaced[i])) mode = unpaced[i];
    if (window && mode != sg->present_mode) {
        sg->present_mode = mode;
        apply_present_mode(sg, window);
    }
    return sg->present_mode == SDL_GPU_PRESENTMODE_VSYNC;
}

static SDL_GPUBlitRegion region_of(SDL_GPUTexture *texture, xn_rect rect) {
    return (SDL_GPUBlitRegion){
        texture, 0, 0, (Uint32)rect.x, (Uint32)rect.y, (Uint32)rect.width, (Uint32)rect.height};
}

static void blit(xn_sg *sg, SDL_GPUBlitRegion from, SDL_GPUBlitRegion to, bool linear) {
    sg->sdl->BlitGPUTexture(
        sg->commands, &(SDL_GPUBlitInfo){from,
                                         to,
                                         SDL_GPU_LOADOP_CLEAR,
                                         {0, 0, 0, 1},
                                         .filter = linear ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST});
}

static xn_result draw_frame(xn_sg *sg, const xn_presentation *presentation, SDL_GPUTexture *screen, int width,
                            int height) {
    const xn_sg_texture *picture = presentation->texture;
    SDL_GPUBlitRegion source = region_of(picture->handle, xn_whole_level(&picture->desc, 0, 0).rect);
    xn_showing plan = xn_plan_showing(presentation, &picture->desc, width, height);
    if (plan.in_window.width < 1 || plan.in_window.height < 1) { /* the window has just shrunk */
        blit(sg, source, region_of(screen, (xn_rect){0, 0, width, height}), presentation->linear);
        return XN_OK;
    }
    if (plan.needs_scaled_copy) {
        xn_rect scaled = {0, 0, presentation->destination.width, presentation->destination.height};
        XN_TRY(xn_sg_fit_scratch(sg, &sg->overscan, scaled.width, scaled.height, XN_FORMAT_COLOR));
        picture = sg->overscan;
        blit(sg, source, region_of(picture->handle, scaled), presentation->linear);
    }
    blit(sg, region_of(picture->handle, plan.in_picture), region_of(screen, plan.in_window),
         presentation->linear);
    return XN_OK;
}

xn_result xn_sg_present(void *renderer, const xn_presentation *presentation) {
    xn_sg *sg = renderer;
    if (sg->surface->window_id != sg->window_id || !claimed_window(sg)) {
        xn_sg_release_window(sg);
        XN_TRY(xn_sg_claim_window(sg));
    }
    if (!(sg->commands = sg->sdl->AcquireGPUCommandBuffer(sg->device))) return xn_sg_fail(sg, "presenting");
    SDL_GPUTexture *screen = NULL;
    Uint32 width, height;
    xn_result result = XN_OK;
    if (!sg->sdl->WaitAndAcquireGPUSwapchainTexture(sg->commands, claimed_window(sg), &screen, &width,
                                                    &height))
        result = xn_sg_fail(sg, "presenting");
    else if (screen)
        result = draw_frame(sg, presentation, screen, (int)width, (int)height);
    bool sent = sg->sdl->SubmitGPUCommandBuffer(sg->commands);
    return sent || result != XN_OK ? result : xn_sg_fail(sg, "presenting");
}
