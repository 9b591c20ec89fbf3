/* The `sdl-gpu` descriptor, and making the device. */
#include "renderers/lifetime.h"
#include "renderers/sdl_gpu/sg.h"

#include "base/library.h"

#include <pthread.h>
#include <string.h>

/* SDL tells failures apart only in its text, which names Vulkan's result. */
xn_result xn_sg_fail(xn_sg *sg, const char *doing) {
    const char *text = sg->sdl->GetError();
    xn_result result = strstr(text, "DEVICE_LOST")                         ? XN_DEVICE_LOST
                       : strstr(text, "_MEMORY") || strstr(text, "memory") ? XN_OUT_OF_MEMORY
                                                                           : XN_NOT_SUPPORTED;
    return XN_SDL_FAIL(sg->sdl, &sg->context, result, doing);
}

/* SDL's Vulkan instances come and go, and the loader unloads the drivers with the last. NVIDIA's then fails
 * to load after some twenty times, so the process keeps an instance that does nothing. */
static void keep_vulkan_drivers(void) {
#ifdef __linux__
    static const _Alignas(void *) uint32_t instance_create_info[16] = {1};
    static void *instance;
    void *loader = xn_library_open("libvulkan.so.1");
    int (*create)(const void *, const void *, void **) =
        loader ? (__typeof__(create))xn_library_symbol(loader, "vkCreateInstance") : NULL;
    if (create) create(instance_create_info, NULL, &instance);
#endif
}

static SDL_PropertiesID describe_device(const xn_sdl *sdl) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, keep_vulkan_drivers);
    SDL_PropertiesID wanted = sdl->CreateProperties();
    sdl->SetBooleanProperty(wanted, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_SPIRV_BOOLEAN, true);
    sdl->SetBooleanProperty(wanted, SDL_PROP_GPU_DEVICE_CREATE_SHADERS_MSL_BOOLEAN, true);
    sdl->SetBooleanProperty(wanted, SDL_PROP_GPU_DEVICE_CREATE_DEBUGMODE_BOOLEAN, false);
    return wanted;
}

static xn_result open_device(xn_sg *sg) {
    const char *reason;
    const xn_sdl *sdl = sg->sdl = xn_sdl_join_video(&reason);
    if (!sdl) return XN_FAIL(&sg->context, XN_NOT_SUPPORTED, "%s", reason);
    SDL_PropertiesID wanted = describe_device(sdl);
#if SDL_VERSION_ATLEAST(3, 4, 0)
    /* A VkPhysicalDeviceFeatures, whose first is robustBufferAccess. */
    Uint32 features[55] = {true};
    SDL_GPUVulkanOptions options = {.vulkan_api_version = 1u << 22,
                                    .vulkan_10_physical_device_features = features};
    sdl->SetPointerProperty(wanted, SDL_PROP_GPU_DEVICE_CREATE_VULKAN_OPTIONS_POINTER, &options);
#endif
    sg->device = sdl->CreateGPUDeviceWithProperties(wanted);
    sdl->DestroyProperties(wanted);
    if (!sg->device) return XN_SDL_FAIL(sdl, &sg->context, XN_NOT_SUPPORTED, "opening a GPU");
    sg->shader_format = sdl->GetGPUShaderFormats(sg->device) & SDL_GPU_SHADERFORMAT_SPIRV
                            ? SDL_GPU_SHADERFORMAT_SPIRV
                            : SDL_GPU_SHADERFORMAT_MSL;
    return sg->surface ? xn_sg_claim_window(sg) : XN_OK;
}

static void destroy(void *renderer) {
    xn_sg *sg = renderer;
    xn_sdl_lock();
    if (sg->device) {
        xn_sg_wait(sg, sg->submitted, &(uint64_t){0});
        if (sg->overscan) xn_sg_destroy_texture(sg, sg->overscan);
        if (sg->resolved_face) xn_sg_destroy_texture(sg, sg->resolved_face);
        xn_sg_release_window(sg);
        sg->sdl->DestroyGPUDevice(sg->device);
    }
    if (sg->sdl) xn_sdl_leave_video(sg->sdl);
    xn_sdl_unlock();
    xn_free_renderer(sg);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_sg *sg = renderer;
    sg->surface = surface;
    sg->present_mode = SDL_GPU_PRESENTMODE_VSYNC;
    xn_sdl_lock();
    xn_result result = open_device(sg);
    xn_sdl_unlock();
    if (result == XN_OK) xn_sg_report_caps(sg, caps);
    return result;
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_sg), start, destroy, args, caps, renderer);
}

/* Only SDL 3.4 tells whether the GPU is a real one. */
static xn_availability probe(void) {
    xn_availability found = {0};
    xn_sdl_lock();
    const xn_sdl *sdl = xn_sdl_join_video(&found.reason);
    if (sdl) {
        SDL_PropertiesID wanted = describe_device(sdl);
        found.available = sdl->GPUSupportsProperties(wanted);
        sdl->SetBooleanProperty(wanted, "SDL.gpu.device.create.vulkan.requirehardwareacceleration", true);
        found.emulated = found.available && !sdl->GPUSupportsProperties(wanted);
        if (!found.available) found.reason = "SDL finds no Vulkan or Metal device";
        sdl->DestroyProperties(wanted);
        xn_sdl_leave_video(sdl);
    }
    xn_sdl_unlock();
    return found;
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_sg_create_texture,
    .destroy_texture = xn_sg_destroy_texture,
    .create_buffer = xn_sg_create_buffer,
    .destroy_buffer = xn_sg_destroy_buffer,
    .read_buffer = xn_sg_read_buffer,
    .create_sampler = xn_sg_create_sampler,
    .destroy_sampler = xn_sg_destroy_sampler,
    .create_shader = xn_sg_create_shader,
    .destroy_shader = xn_sg_destroy_shader,
    .create_pipeline = xn_sg_create_pipeline,
    .destroy_pipeline = xn_sg_destroy_pipeline,
    .submit = xn_sg_submit,
    .wait = xn_sg_wait,
    .present = xn_sg_present,
    .set_swap_interval = xn_sg_set_swap_interval,
};

const xn_renderer_desc xn_sdl_gpu_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 7,
    .name = "sdl-gpu",
    .summary = "SDL3's GPU API, on Vulkan or Metal",
    .window_kind = XN_WINDOW_SDL,
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_TRANSLATION_LAYER,
    .probe = probe,
    .create = create,
    .functions = &functions,
};
