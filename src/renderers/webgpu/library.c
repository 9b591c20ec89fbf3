/* The library and its instance. Drivers are slow to load and do not bear being unloaded over and over, so the
 * process has one instance, which never changes once it is made. */
#include "base/library.h"
#include "renderers/webgpu/wg.h"

#include <pthread.h>
#include <stdio.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static struct {
    xn_wg_api api;
    WGPUInstance instance;
    char failure[128];
} shared;

static bool load_functions(void *library) {
#define LOAD(name)                                                                                           \
    if (!(shared.api.name = (__typeof__(shared.api.name))xn_library_symbol(library, "wgpu" #name)))          \
        return false;
    XN_WG_FUNCTIONS(LOAD)
#undef LOAD
    return true;
}

static void start(void) {
    void *library = xn_library_open(XN_WGPU_LIBRARY);
    uint32_t (*get_version)(void) =
        library ? (uint32_t (*)(void))xn_library_symbol(library, "wgpuGetVersion") : NULL;
    uint32_t version = get_version ? get_version() >> 24 : 0;
    if (library && version != XN_WG_MAJOR_VERSION) {
        snprintf(shared.failure, sizeof shared.failure, "%s is version %u, but version %d is needed",
                 XN_WGPU_LIBRARY, version, XN_WG_MAJOR_VERSION);
    } else if (!library || !load_functions(library)) {
        snprintf(shared.failure, sizeof shared.failure, "%s %s", XN_WGPU_LIBRARY,
                 library ? "lacks a function" : "is not installed");
    } else {
        /* Its GL backend is no full WebGPU. */
        const WGPUInstanceExtras extras = {{.sType = (WGPUSType)WGPUSType_InstanceExtras},
                                           .backends = WGPUInstanceBackend_Primary};
        shared.instance = shared.api.CreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    }
}

const char *xn_wg_get_library(xn_wg_api *api, WGPUInstance *instance) {
    pthread_once(&once, start);
    *api = shared.api;
    *instance = shared.instance;
    return shared.instance ? NULL : shared.failure;
}
