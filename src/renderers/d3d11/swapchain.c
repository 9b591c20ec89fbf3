/* Presenting to a window, in the flip model. */
#include "renderers/d3d11/d11.h"

/* Without it, a flip waits for the next refresh even at an interval of 0. */
static bool can_tear(IDXGIFactory2 *factory) {
    IDXGIFactory5 *newer = NULL;
    BOOL allowed = false;
    if (SUCCEEDED(IDXGIFactory2_QueryInterface(factory, &IID_IDXGIFactory5, (void **)&newer)))
        IDXGIFactory5_CheckFeatureSupport(newer, DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allowed,
                                          sizeof allowed);
    xn_com_release(newer);
    return allowed;
}

xn_result xn_d11_open_swapchain(xn_d11 *d11) {
    const xn_surface *surface = d11->surface;
    xn_d11_swapchain *swapchain = &d11->swapchain;
    IDXGIFactory2 *factory = d11->adapter.factory;
    if (surface->native.kind != XN_NATIVE_WIN32)
        return XN_FAIL(&d11->context, XN_INVALID_ARGUMENT,
                       "renderer 'd3d11' needs the surface's native Win32 window");
    HWND window = (HWND)surface->native.window; // NOLINT(performance-no-int-to-ptr)
    swapchain->width = XN_MAX(surface->width, 1);
    swapchain->height = XN_MAX(surface->height, 1);
    swapchain->flags = can_tear(factory) ? DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0;
    const DXGI_SWAP_CHAIN_DESC1 desc = {.Width = (UINT)swapchain->width,
                                        .Height = (UINT)swapchain->height,
                                        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                        .SampleDesc.Count = 1,
                                        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                        .BufferCount = 2,
                                        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                                        .Flags = swapchain->flags};
    XN_TRY(xn_d11_check(d11,
                        IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)d11->device, window, &desc,
                                                             NULL, NULL, &swapchain->handle),
                        "making the window's swap chain"));
    /* Going full screen is the windowing code's business. */
    IDXGIFactory2_MakeWindowAssociation(factory, window, DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    return XN_OK;
}

static void drop_target(xn_d11_swapchain *swapchain) {
    xn_com_release(swapchain->target);
    swapchain->target = NULL;
}

/* A window takes one such swap chain at a time, and the old one lives on until a flush. */
void xn_d11_close_swapchain(xn_d11 *d11) {
    if (!d11->swapchain.handle) return;
    drop_target(&d11->swapchain);
    xn_com_release(d11->swapchain.handle);
    d11->swapchain.handle = NULL;
    ID3D11DeviceContext1_Flush(d11->commands);
}

static HRESULT make_target(xn_d11 *d11) {
    ID3D11Resource *buffer = NULL;
    HRESULT status =
        IDXGISwapChain1_GetBuffer(d11->swapchain.handle, 0, &IID_ID3D11Resource, (void **)&buffer);
    if (SUCCEEDED(status))
        status = ID3D11Device_CreateRenderTargetView(d11->device, buffer, NULL, &d11->swapchain.target);
    xn_com_release(buffer);
    return status;
}

static xn_result fit_window(xn_d11 *d11, int width, int height) {
    xn_d11_swapchain *swapchain = &d11->swapchain;
    if (!swapchain->handle) XN_TRY(xn_d11_open_swapchain(d11));
    if (swapchain->width != width || swapchain->height != height) {
        drop_target(swapchain);
        XN_TRY(xn_d11_check(d11,
                            IDXGISwapChain1_ResizeBuffers(swapchain->handle, 0, (UINT)width, (UINT)height,
                                                          DXGI_FORMAT_UNKNOWN, swapchain->flags),
                            "resizing the window's buffers"));
        swapchain->width = width;
        swapchain->height = height;
    }
    return swapchain->target ? XN_OK : xn_d11_check(d11, make_target(d11), "getting the window's buffer");
}

xn_result xn_d11_present(void *renderer, const xn_presentation *presentation) {
    xn_d11 *d11 = renderer;
    const xn_d11_swapchain *swapchain = &d11->swapchain;
    XN_TRY(fit_window(d11, presentation->window_width, presentation->window_height));
    XN_TRY(xn_d11_draw_scaled(d11, presentation, swapchain->target));
    UINT flags = swapchain->flags && !swapchain->interval ? DXGI_PRESENT_ALLOW_TEARING : 0;
    return xn_d11_check(d11, IDXGISwapChain1_Present(swapchain->handle, (UINT)swapchain->interval, flags),
                        "presenting");
}

int xn_d11_set_swap_interval(void *renderer, int interval) {
    return ((xn_d11 *)renderer)->swapchain.interval = interval;
}

void xn_d11_surface_changed(void *renderer, unsigned changes) {
    if (changes & XN_SURFACE_INVALIDATED) xn_d11_close_swapchain(renderer);
}
