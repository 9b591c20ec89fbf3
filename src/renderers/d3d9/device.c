/* Loading Direct3D, making its device, and its errors. */
#include "renderers/d3d9/d9.h"

static bool means_loss(HRESULT status) {
    return status == D3DERR_DEVICELOST || status == D3DERR_DEVICEHUNG || status == D3DERR_DEVICEREMOVED ||
           status == D3DERR_DRIVERINTERNALERROR;
}

xn_result xn_d9_check(xn_d9 *d9, HRESULT status, const char *action) {
    if (SUCCEEDED(status)) return XN_OK;
    /* A call on a lost device may give any error. */
    if (means_loss(status) || (d9->device && means_loss(XN_D9_CALL(d9->device, CheckDeviceState, NULL))))
        return XN_FAIL(&d9->context, XN_DEVICE_LOST, "Direct3D 9 lost its device while %s", action);
    if (status == E_OUTOFMEMORY || status == D3DERR_OUTOFVIDEOMEMORY)
        return XN_FAIL(&d9->context, XN_OUT_OF_MEMORY, "Direct3D 9 ran out of memory while %s", action);
    return XN_FAIL(&d9->context, XN_NOT_SUPPORTED, "Direct3D 9 gave error %#lx while %s",
                   (unsigned long)status, action);
}

/* Gives why the adapter cannot serve, or NULL. */
static const char *open_api(IDirect3D9Ex **api, D3DCAPS9 *caps) {
    __typeof__(Direct3DCreate9Ex) *create = xn_dll_function("d3d9.dll", "Direct3DCreate9Ex");
    if (!create) return "d3d9.dll cannot be loaded";
    if (FAILED(create(D3D_SDK_VERSION, api)) ||
        FAILED(XN_D9_CALL(*api, GetDeviceCaps, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, caps)))
        return "Direct3D 9 has no adapter";
    if (caps->VertexShaderVersion < D3DVS_VERSION(3, 0) || caps->PixelShaderVersion < D3DPS_VERSION(3, 0))
        return "the adapter lacks shader model 3";
    if (caps->TextureCaps & (D3DPTEXTURECAPS_POW2 | D3DPTEXTURECAPS_SQUAREONLY))
        return "the adapter lacks textures of any size";
    if (!(caps->PrimitiveMiscCaps & D3DPMISCCAPS_SEPARATEALPHABLEND) ||
        !(caps->StencilCaps & D3DSTENCILCAPS_TWOSIDED) || caps->MaxVertexIndex <= UINT16_MAX)
        return "the adapter lacks separate alpha blending, two-sided stencil or 32-bit indices";
    return NULL;
}

xn_availability xn_d9_probe(void) {
    IDirect3D9Ex *api = NULL;
    D3DCAPS9 caps;
    const char *reason = open_api(&api, &caps);
    xn_com_release(api);
    return (xn_availability){.available = !reason, .reason = reason};
}

/* The device's own window is never shown. The user's gets a swap chain, which is made anew with no reset. */
xn_result xn_d9_open_device(xn_d9 *d9) {
    const char *reason = open_api(&d9->api, &d9->caps);
    if (reason) return XN_FAIL(&d9->context, XN_NOT_SUPPORTED, "%s", reason);
    d9->own_window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS unused = {.BackBufferWidth = 1,
                                    .BackBufferHeight = 1,
                                    .BackBufferFormat = D3DFMT_X8R8G8B8,
                                    .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                    .Windowed = TRUE};
    XN_TRY(xn_d9_check(d9,
                       XN_D9_CALL(d9->api, CreateDeviceEx, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, d9->own_window,
                                  D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE, &unused, NULL,
                                  &d9->device),
                       "making a device"));
    xn_d9_set_state(d9, D3DRS_LIGHTING, FALSE);
    xn_d9_set_state(d9, D3DRS_LASTPIXEL, FALSE);
    return XN_OK;
}

void xn_d9_close_device(xn_d9 *d9) {
    xn_com_release(d9->device);
    xn_com_release(d9->api);
    if (d9->own_window) DestroyWindow(d9->own_window);
}
