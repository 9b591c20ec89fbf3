/* Choosing an adapter and opening its device. */
#include <initguid.h> /* this file defines the interface ids, so no import library is needed */

#include "renderers/d3d11/d11.h"

enum { MICROSOFT = 0x1414, BASIC_RENDER_DRIVER = 0x8c };

typedef HRESULT(WINAPI *create_factory_function)(REFIID id, void **factory);

/* A discrete GPU before an integrated one, where Windows can tell them apart. */
static IDXGIAdapter1 *find_best(IDXGIFactory2 *factory) {
    IDXGIAdapter1 *best = NULL;
    IDXGIFactory6 *chooser = NULL;
    if (SUCCEEDED(IDXGIFactory2_QueryInterface(factory, &IID_IDXGIFactory6, (void **)&chooser)))
        IDXGIFactory6_EnumAdapterByGpuPreference(chooser, 0, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
                                                 &IID_IDXGIAdapter1, (void **)&best);
    xn_com_release(chooser);
    if (!best) IDXGIFactory2_EnumAdapters1(factory, 0, &best);
    return best;
}

static const char *open_device(xn_d11_adapter *adapter, IDXGIAdapter1 *chosen) {
    static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0};
    PFN_D3D11_CREATE_DEVICE create =
        (PFN_D3D11_CREATE_DEVICE)xn_dll_function("d3d11.dll", "D3D11CreateDevice");
    if (!create) return "d3d11.dll is missing";
    IDXGIAdapter1_GetDesc1(chosen, &adapter->desc);
    ID3D11DeviceContext *commands;
    if (FAILED(create((IDXGIAdapter *)chosen, D3D_DRIVER_TYPE_UNKNOWN, NULL,
                      D3D11_CREATE_DEVICE_SINGLETHREADED, levels, XN_COUNT_OF(levels), D3D11_SDK_VERSION,
                      &adapter->device, NULL, &commands)))
        return "the adapter does not start with feature level 11_0";
    ID3D11DeviceContext_QueryInterface(commands, &IID_ID3D11DeviceContext1, (void **)&adapter->commands);
    xn_com_release(commands);
    ID3D11Device_CheckFeatureSupport(adapter->device, D3D11_FEATURE_D3D11_OPTIONS, &adapter->options,
                                     sizeof adapter->options);
    return adapter->commands && adapter->options.ConstantBufferOffsetting
               ? NULL
               : "the driver lacks Direct3D 11.1's constant buffer offsets";
}

const char *xn_d11_open_adapter(xn_d11_adapter *adapter) {
    if (!xn_d11_has_compiler()) return "d3dcompiler_47.dll is missing";
    create_factory_function create =
        (create_factory_function)xn_dll_function("dxgi.dll", "CreateDXGIFactory1");
    if (!create || FAILED(create(&IID_IDXGIFactory2, (void **)&adapter->factory)))
        return "DXGI 1.2 does not start";
    IDXGIAdapter1 *chosen = find_best(adapter->factory);
    const char *reason = chosen ? open_device(adapter, chosen) : "there is no display adapter";
    xn_com_release(chosen);
    return reason;
}

void xn_d11_close_adapter(xn_d11_adapter *adapter) {
    xn_com_release(adapter->commands);
    xn_com_release(adapter->device);
    xn_com_release(adapter->factory);
}

/* WARP is flagged as software only while it does not drive a display. */
static bool is_warp(const DXGI_ADAPTER_DESC1 *desc) {
    return desc->Flags & DXGI_ADAPTER_FLAG_SOFTWARE ||
           (desc->VendorId == MICROSOFT && desc->DeviceId == BASIC_RENDER_DRIVER);
}

xn_availability xn_d11_probe(void) {
    xn_d11_adapter adapter = {0};
    const char *reason = xn_d11_open_adapter(&adapter);
    xn_d11_close_adapter(&adapter);
    return (xn_availability){!reason, !reason && is_warp(&adapter.desc), reason};
}

/* A removed device can fail a call with any code. */
xn_result xn_d11_fail(xn_d11 *d11, HRESULT status, const char *doing) {
    HRESULT removal = ID3D11Device_GetDeviceRemovedReason(d11->device);
    if (FAILED(removal) || status == DXGI_ERROR_DEVICE_REMOVED || status == DXGI_ERROR_DEVICE_RESET)
        return XN_FAIL(&d11->context, XN_DEVICE_LOST, "the Direct3D 11 device was removed (0x%08lx) while %s",
                       (unsigned long)(FAILED(removal) ? removal : status), doing);
    if (status == E_OUTOFMEMORY)
        return XN_FAIL(&d11->context, XN_OUT_OF_MEMORY, "Direct3D 11 ran out of memory while %s", doing);
    return XN_FAIL(&d11->context, XN_NOT_SUPPORTED, "Direct3D 11 gave error 0x%08lx while %s",
                   (unsigned long)status, doing);
}
