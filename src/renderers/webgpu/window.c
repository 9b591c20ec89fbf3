/* The window: a surface made from its native handles, configured to follow its size. */
#include "renderers/webgpu/wg.h"

xn_result xn_wg_open_window(xn_wg *wg) {
    const xn_native_window *native = &wg->surface->native;
    void *window = (void *)native->window; /* NOLINT(performance-no-int-to-ptr) */
    const WGPUSurfaceSourceXlibWindow x11 = {
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, native->display, native->window};
    const WGPUSurfaceSourceWaylandSurface wayland = {
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, native->display, window};
    const WGPUSurfaceSourceWindowsHWND win32 = {
        {.sType = WGPUSType_SurfaceSourceWindowsHWND}, native->display, window};
    const WGPUChainedStruct *source = native->kind == XN_NATIVE_X11       ? &x11.chain
                                      : native->kind == XN_NATIVE_WAYLAND ? &wayland.chain
                                      : native->kind == XN_NATIVE_WIN32   ? &win32.chain
                                                                          : NULL;
    if (!source || !native->display || !window)
        return XN_FAIL(&wg->context, XN_NOT_SUPPORTED,
                       "WebGPU needs the native handles of an X11, Wayland or Win32 window");
    wg->window.handle =
        wg->api.InstanceCreateSurface(wg->instance, &(WGPUSurfaceDescriptor){.nextInChain = source});
    return XN_OK;
}

void xn_wg_close_window(xn_wg *wg) {
    if (!wg->window.handle) return;
    if (wg->device && !wg->is_lost) wg->api.DevicePoll(wg->device, true, NULL);
    wg->api.SurfaceRelease(wg->window.handle);
    wg->window = (xn_wg_window){.interval = wg->window.interval};
}

void xn_wg_surface_changed(void *renderer, unsigned changes) {
    if (changes & XN_SURFACE_INVALIDATED) xn_wg_close_window(renderer);
}

/* From what the window offers now. The picture's bytes are shown as they are, so the format must not encode
 * them; it is undefined if there is no such one. */
static WGPUSurfaceConfiguration choose_configuration(const xn_wg *wg, int interval) {
    WGPUSurfaceConfiguration chosen = {.device = wg->device,
                                       .usage = WGPUTextureUsage_RenderAttachment,
                                       .presentMode = WGPUPresentMode_Fifo};
    WGPUSurfaceCapabilities has = {0};
    if (!wg->window.handle ||
        wg->api.SurfaceGetCapabilities(wg->window.handle, wg->adapter, &has) != WGPUStatus_Success)
        return chosen;
    for (size_t i = 0; i < has.formatCount && !chosen.format; i++)
        if (has.formats[i] == WGPUTextureFormat_BGRA8Unorm ||
            has.formats[i] == WGPUTextureFormat_RGBA8Unorm ||
            has.formats[i] == WGPUTextureFormat_RGB10A2Unorm)
            chosen.format = has.formats[i];
    for (size_t i = 0;
         i < has.presentModeCount && !interval && chosen.presentMode != WGPUPresentMode_Immediate; i++)
        if (has.presentModes[i] == WGPUPresentMode_Immediate ||
            has.presentModes[i] == WGPUPresentMode_Mailbox)
            chosen.presentMode = has.presentModes[i];
    if (has.alphaModeCount) chosen.alphaMode = has.alphaModes[0]; /* the picture is opaque in any */
    wg->api.SurfaceCapabilitiesFreeMembers(has);
    return chosen;
}

int xn_wg_set_swap_interval(void *renderer, int interval) {
    xn_wg *wg = renderer;
    if (!interval && choose_configuration(wg, 0).presentMode == WGPUPresentMode_Fifo) interval = 1;
    if (!interval != !wg->window.interval) wg->window.configuration.width = 0;
    return wg->window.interval = interval;
}

static xn_result configure(xn_wg *wg, const xn_presentation *presentation) {
    xn_wg_window *window = &wg->window;
    uint32_t width = XN_MIN((uint32_t)presentation->window_width, wg->limits.maxTextureDimension2D),
             height = XN_MIN((uint32_t)presentation->window_height, wg->limits.maxTextureDimension2D);
    if (!window->handle) XN_TRY(xn_wg_open_window(wg));
    if (width == window->configuration.width && height == window->configuration.height) return XN_OK;
    window->configuration = choose_configuration(wg, window->interval);
    if (!window->configuration.format)
        return XN_FAIL(&wg->context, XN_NOT_SUPPORTED, "the window takes no plain colour format from WebGPU");
    window->configuration.width = width;
    window->configuration.height = height;
    wg->api.SurfaceConfigure(window->handle, &window->configuration);
    return XN_OK;
}

/* A window that has changed is no error: `image` is then NULL. A second try means that a resize loses no
 * frame. */
static xn_result acquire(xn_wg *wg, const xn_presentation *presentation, WGPUTexture *image) {
    for (int attempt = 0; attempt < 2 && !*image; attempt++) {
        XN_TRY(xn_wg_check(wg, "presenting"));
        XN_TRY(configure(wg, presentation));
        WGPUSurfaceTexture next = {0};
        wg->api.SurfaceGetCurrentTexture(wg->window.handle, &next);
        *image = next.texture;
        if (next.status == WGPUSurfaceGetCurrentTextureStatus_Timeout) break;
        if (next.status == WGPUSurfaceGetCurrentTextureStatus_DeviceLost) wg->is_lost = true;
        if (next.status == WGPUSurfaceGetCurrentTextureStatus_Lost) xn_wg_close_window(wg);
        if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal)
            wg->window.configuration.width = 0;
    }
    return XN_OK;
}

static xn_result show(xn_wg *wg, const xn_presentation *presentation) {
    WGPUTexture image = NULL;
    XN_TRY(acquire(wg, presentation, &image));
    if (!image) return XN_OK;
    xn_rect to = presentation->destination;
    const xn_wg_blit blit = {.source = ((const xn_wg_texture *)presentation->texture)->attachments[0],
                             .target = wg->api.TextureCreateView(image, NULL),
                             .format = wg->window.configuration.format,
                             .is_linear = presentation->linear,
                             .is_opaque = true,
                             .area = {(float)to.x, (float)to.y, (float)to.width, (float)to.height}};
    xn_result result = xn_wg_draw_blit(wg, &blit);
    if (result == XN_OK) result = xn_wg_flush(wg);
    if (result == XN_OK) wg->api.SurfacePresent(wg->window.handle);
    wg->api.TextureViewRelease(blit.target);
    wg->api.TextureRelease(image);
    return result;
}

/* WebGPU has no interval of 2, but a frame that is shown twice lasts as long. */
xn_result xn_wg_present(void *renderer, const xn_presentation *presentation) {
    xn_wg *wg = renderer;
    xn_rect to = presentation->destination;
    if ((uint32_t)XN_MAX(to.width, to.height) > wg->limits.maxTextureDimension2D)
        return XN_FAIL(&wg->context, XN_NOT_SUPPORTED, "the picture cannot be scaled to %dx%d", to.width,
                       to.height);
    for (int i = 0; i < XN_MAX(wg->window.interval, 1); i++) XN_TRY(show(wg, presentation));
    return XN_OK;
}
