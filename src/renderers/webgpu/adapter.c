/* Choosing an adapter, and opening it. wgpu answers both requests before they return. */
#include "renderers/webgpu/wg.h"

static const char NO_ADAPTER[] = "WebGPU finds no adapter";

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                         void *chosen, void *unused) {
    (void)message, (void)unused;
    if (status == WGPURequestAdapterStatus_Success) *(WGPUAdapter *)chosen = adapter;
}

static WGPUAdapter choose_adapter(const xn_wg_api *api, WGPUInstance instance, WGPUSurface window) {
    WGPUAdapter adapter = NULL;
    const WGPURequestAdapterOptions options = {.featureLevel = WGPUFeatureLevel_Core,
                                               .powerPreference = WGPUPowerPreference_HighPerformance,
                                               .compatibleSurface = window};
    api->InstanceRequestAdapter(instance, &options,
                                (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                 .callback = take_adapter,
                                                                 .userdata1 = (void *)&adapter});
    return adapter;
}

xn_availability xn_wg_probe(void) {
    xn_wg_api api;
    WGPUInstance instance;
    const char *reason = xn_wg_get_library(&api, &instance);
    WGPUAdapter adapter = reason ? NULL : choose_adapter(&api, instance, NULL);
    if (!adapter) return (xn_availability){.reason = reason ? reason : NO_ADAPTER};
    WGPUAdapterInfo info = {0};
    api.AdapterGetInfo(adapter, &info);
    xn_availability found = {.available = true, .emulated = info.adapterType == WGPUAdapterType_CPU};
    api.AdapterInfoFreeMembers(info);
    api.AdapterRelease(adapter);
    return found;
}

bool xn_wg_has_feature(const xn_wg *wg, uint32_t feature) {
    return wg->api.AdapterHasFeature(wg->adapter, (WGPUFeatureName)feature);
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *renderer, void *unused) {
    (void)unused;
    xn_wg *wg = renderer;
    if (status == WGPURequestDeviceStatus_Success)
        wg->device = device;
    else
        xn_report(&wg->context, XN_NOT_SUPPORTED, "the WebGPU adapter does not open: %.*s",
                  (int)message.length, message.data);
}

xn_result xn_wg_open_device(xn_wg *wg) {
    static const uint32_t wanted[] = {WGPUFeatureName_TimestampQuery,
                                      WGPUFeatureName_TextureCompressionBC,
                                      WGPUFeatureName_IndirectFirstInstance,
                                      WGPUFeatureName_Float32Filterable,
                                      WGPUFeatureName_ClipDistances,
                                      WGPUNativeFeature_TextureAdapterSpecificFormatFeatures,
                                      WGPUNativeFeature_TextureFormat16bitNorm,
                                      WGPUNativeFeature_PolygonModeLine,
                                      WGPUNativeFeature_ShaderEarlyDepthTest};
    if (!(wg->adapter = choose_adapter(&wg->api, wg->instance, wg->window.handle)))
        return XN_FAIL(&wg->context, XN_NOT_SUPPORTED, "%s%s", NO_ADAPTER,
                       wg->surface ? " for the window" : "");
    wg->api.AdapterGetLimits(wg->adapter, &wg->limits);
    WGPUFeatureName features[XN_COUNT_OF(wanted)];
    WGPUDeviceDescriptor desc = {.requiredFeatures = features, .requiredLimits = &wg->limits};
    for (size_t i = 0; i < XN_COUNT_OF(wanted); i++)
        if (xn_wg_has_feature(wg, wanted[i]))
            features[desc.requiredFeatureCount++] = (WGPUFeatureName)wanted[i];
    xn_wg_watch_faults(wg, &desc);
    wg->api.AdapterRequestDevice(wg->adapter, &desc,
                                 (WGPURequestDeviceCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                                 .callback = take_device,
                                                                 .userdata1 = wg});
    if (!wg->device) return XN_NOT_SUPPORTED;
    wg->queue = wg->api.DeviceGetQueue(wg->device);
    return XN_OK;
}
