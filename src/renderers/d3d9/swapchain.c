/* Presenting to a window. */
#include "renderers/d3d9/d9.h"
#include "renderers/showing.h"

static void drop_swapchain(xn_d9 *d9) {
    xn_com_release(d9->swapchain);
    d9->swapchain = NULL;
}

static xn_result fit_swapchain(xn_d9 *d9, int width, int height) {
    if (d9->swapchain && d9->swapchain_width == width && d9->swapchain_height == height) return XN_OK;
    drop_swapchain(d9);
    d9->swapchain_width = width;
    d9->swapchain_height = height;
    D3DPRESENT_PARAMETERS wanted = {
        .BackBufferWidth = (UINT)width,
        .BackBufferHeight = (UINT)height,
        .BackBufferFormat = D3DFMT_X8R8G8B8,
        .SwapEffect = D3DSWAPEFFECT_DISCARD,
        .hDeviceWindow = (HWND)d9->surface->native.window, /* NOLINT(performance-no-int-to-ptr) */
        .Windowed = TRUE,
        .PresentationInterval =
            d9->waits_for_refresh ? D3DPRESENT_INTERVAL_ONE : D3DPRESENT_INTERVAL_IMMEDIATE};
    return xn_d9_check(d9, XN_D9_CALL(d9->device, CreateAdditionalSwapChain, &wanted, &d9->swapchain),
                       "making a swap chain");
}

/* Only the part that is inside the window, since nothing clips vertices that are in pixels. */
static xn_d9_quad visible_part(const xn_presentation *presentation) {
    xn_rect whole = presentation->destination;
    const xn_d9_texture *picture = presentation->texture;
    xn_rect seen =
        xn_plan_showing(presentation, &picture->desc, presentation->window_width, presentation->window_height)
            .in_window;
    int left = seen.x - whole.x, top = seen.y - whole.y;
    float width = (float)whole.width, height = (float)whole.height;
    return (xn_d9_quad){.area = seen,
                        .first = {(float)left / width, (float)top / height},
                        .last = {(float)(left + seen.width) / width, (float)(top + seen.height) / height},
                        .linear = presentation->linear};
}

xn_result xn_d9_present(void *renderer, const xn_presentation *presentation) {
    xn_d9 *d9 = renderer;
    XN_TRY(fit_swapchain(d9, presentation->window_width, presentation->window_height));
    IDirect3DSurface9 *back_buffer;
    XN_TRY(xn_d9_check(d9, XN_D9_CALL(d9->swapchain, GetBackBuffer, 0, D3DBACKBUFFER_TYPE_MONO, &back_buffer),
                       "presenting"));
    xn_d9_set_only_target(d9, back_buffer);
    xn_com_release(back_buffer);
    XN_D9_CALL(d9->device, BeginScene);
    XN_D9_CALL(d9->device, Clear, 0, NULL, D3DCLEAR_TARGET, 0, 0, 0);
    xn_result result = xn_d9_draw_texture(d9, presentation->texture, visible_part(presentation));
    XN_D9_CALL(d9->device, EndScene);
    XN_TRY(result);
    return xn_d9_check(d9, XN_D9_CALL(d9->swapchain, Present, NULL, NULL, NULL, NULL, 0), "presenting");
}

/* A window cannot wait for two refreshes. */
int xn_d9_set_swap_interval(void *renderer, int interval) {
    xn_d9 *d9 = renderer;
    if (d9->waits_for_refresh != (interval > 0)) drop_swapchain(d9);
    return d9->waits_for_refresh = interval > 0;
}

void xn_d9_surface_changed(void *renderer, unsigned changes) {
    if (changes & XN_SURFACE_INVALIDATED) drop_swapchain(renderer);
}
