/* Choosing a physical device, and opening it. */
#include "renderers/vulkan/vk.h"

#include <string.h>

enum { MAX_ADAPTERS = 32, MAX_QUEUE_FAMILIES = 32, MAX_EXTENSIONS = 512 };

enum { LINES, PROVOKING, DIVISORS, ROBUSTNESS, LIBRARIES, GRAPHICS_LIBRARIES, SWAPCHAINS, EXTENSION_COUNT };

static const char *const extensions[EXTENSION_COUNT] = {
    [LINES] = VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME,
    [PROVOKING] = VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME,
    [DIVISORS] = VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME,
    [ROBUSTNESS] = VK_EXT_ROBUSTNESS_2_EXTENSION_NAME,
    [LIBRARIES] = VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
    [GRAPHICS_LIBRARIES] = VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME,
    [SWAPCHAINS] = VK_KHR_SWAPCHAIN_EXTENSION_NAME};

typedef struct feature_chain {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features core_1_1;
    VkPhysicalDeviceVulkan13Features core_1_3;
    VkPhysicalDeviceLineRasterizationFeaturesEXT lines;
    VkPhysicalDeviceProvokingVertexFeaturesEXT provoking;
    VkPhysicalDeviceVertexAttributeDivisorFeaturesEXT divisor;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries;
} feature_chain;

/* Those after the lines are optional, and in the chain only where they exist. */
static void list_features(const xn_vk_adapter *adapter, feature_chain *chain) {
    void *libraries = adapter->links_pipelines ? &chain->libraries : NULL;
    void *robustness = adapter->bounds_indices ? &chain->robustness : libraries;
    void *divisor = adapter->has_divisors ? &chain->divisor : robustness;
    void *provoking = adapter->takes_last_vertex ? &chain->provoking : divisor;
    *chain = (feature_chain){
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &chain->core_1_1, adapter->features},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &chain->core_1_3,
         .shaderDrawParameters = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &chain->lines, .robustImageAccess = true,
         .shaderDemoteToHelperInvocation = true, .dynamicRendering = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT, provoking,
         .bresenhamLines = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, divisor,
         .provokingVertexLast = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VERTEX_ATTRIBUTE_DIVISOR_FEATURES_EXT, robustness,
         .vertexAttributeInstanceRateDivisor = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT, libraries, .robustBufferAccess2 = true},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT,
         .graphicsPipelineLibrary = true}};
}

/* Lavapipe 22 may compile a shader that branches on a uniform again for every draw, and frees none of the
 * copies. It does not do so in a pipeline that was linked from a library. */
static bool leaks_shaders(const xn_vk_adapter *adapter) {
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    vkGetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver});
    return driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE && strstr(driver.driverInfo, "Mesa 22.");
}

static bool choose_extensions(xn_vk_adapter *adapter, VkSurfaceKHR surface) {
    VkExtensionProperties found[MAX_EXTENSIONS];
    uint32_t count = MAX_EXTENSIONS;
    bool has[EXTENSION_COUNT] = {0};
    if (vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, found) < VK_SUCCESS) return false;
    for (uint32_t i = 0; i < count; i++)
        for (int wanted = 0; wanted < EXTENSION_COUNT; wanted++)
            has[wanted] |= !strcmp(found[i].extensionName, extensions[wanted]);
    adapter->takes_last_vertex = has[PROVOKING];
    adapter->has_divisors = has[DIVISORS];
    adapter->bounds_indices = has[ROBUSTNESS];
    adapter->links_pipelines = has[GRAPHICS_LIBRARIES] && leaks_shaders(adapter);
    return has[LINES] && (has[SWAPCHAINS] || !surface);
}

static bool choose_features(xn_vk_adapter *adapter) {
    feature_chain has;
    list_features(adapter, &has);
    vkGetPhysicalDeviceFeatures2(adapter->handle, &has.core);
    const VkPhysicalDeviceFeatures *core = &has.core.features;
    adapter->features =
        (VkPhysicalDeviceFeatures){.robustBufferAccess = true,
                                   .fullDrawIndexUint32 = core->fullDrawIndexUint32,
                                   .independentBlend = core->independentBlend,
                                   .geometryShader = core->geometryShader,
                                   .sampleRateShading = core->sampleRateShading,
                                   .drawIndirectFirstInstance = core->drawIndirectFirstInstance,
                                   .fillModeNonSolid = core->fillModeNonSolid,
                                   .samplerAnisotropy = core->samplerAnisotropy,
                                   .textureCompressionBC = core->textureCompressionBC,
                                   .occlusionQueryPrecise = core->occlusionQueryPrecise,
                                   .shaderImageGatherExtended = core->shaderImageGatherExtended};
    adapter->takes_last_vertex &= has.provoking.provokingVertexLast;
    adapter->has_divisors &= has.divisor.vertexAttributeInstanceRateDivisor;
    adapter->bounds_indices &= has.robustness.robustBufferAccess2;
    return has.core_1_1.shaderDrawParameters && has.lines.bresenhamLines;
}

static uint32_t largest_divisor(VkPhysicalDevice handle) {
    VkPhysicalDeviceVertexAttributeDivisorPropertiesEXT divisors = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VERTEX_ATTRIBUTE_DIVISOR_PROPERTIES_EXT};
    vkGetPhysicalDeviceProperties2(
        handle,
        &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &divisors});
    return divisors.maxVertexAttribDivisor;
}

static bool choose_queue(xn_vk_adapter *adapter, VkSurfaceKHR surface) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !surface;
        if (surface && vkGetPhysicalDeviceSurfaceSupportKHR(adapter->handle, i, surface, &presents)) continue;
        adapter->queue_family = i;
        adapter->timestamp_bits = families[i].timestampValidBits;
        if (presents && (families[i].queueFlags & needed) == needed) return true;
    }
    return false;
}

/* Returns why the adapter is of no use, or NULL. */
static const char *examine(xn_vk_adapter *adapter, VkSurfaceKHR surface) {
    if (adapter->properties.apiVersion < VK_API_VERSION_1_3) return "the driver's Vulkan is older than 1.3";
    if (!choose_extensions(adapter, surface) || !choose_features(adapter))
        return "the Vulkan driver lacks Bresenham lines, draw parameters or swapchains";
    return choose_queue(adapter, surface) ? NULL
                                          : "no queue of the Vulkan device both draws and presents here";
}

static int rank(const xn_vk_adapter *adapter) {
    if (xn_vk_is_emulated(adapter)) return 1;
    return adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3 : 2;
}

static const char *choose_adapter(VkInstance instance, VkSurfaceKHR surface, xn_vk_adapter *best) {
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = MAX_ADAPTERS;
    if (vkEnumeratePhysicalDevices(instance, &count, handles) < VK_SUCCESS) count = 0;
    const char *reason = "Vulkan lists no device";
    *best = (xn_vk_adapter){0};
    for (uint32_t i = 0; i < count; i++) {
        xn_vk_adapter adapter = {.handle = handles[i]};
        vkGetPhysicalDeviceProperties(adapter.handle, &adapter.properties);
        if (best->handle && rank(&adapter) <= rank(best)) continue;
        if (!(reason = examine(&adapter, surface))) *best = adapter;
    }
    return best->handle ? NULL : reason;
}

xn_availability xn_vk_probe(void) {
    VkInstance instance;
    xn_vk_adapter adapter;
    const char *reason = xn_vk_get_instance(&instance);
    if (!reason) reason = choose_adapter(instance, VK_NULL_HANDLE, &adapter);
    return (xn_availability){!reason, !reason && xn_vk_is_emulated(&adapter), reason};
}

xn_result xn_vk_open_device(xn_vk *vk) {
    VkSurfaceKHR surface = vk->swapchain.surface;
    const char *reason = choose_adapter(vk->instance, surface, &vk->adapter);
    /* Where there is real hardware the probe has promised it, so an emulated device is no fallback. */
    if (!reason && surface && xn_vk_is_emulated(&vk->adapter) && !xn_vk_probe().emulated)
        reason = "the GPU cannot present to this window";
    if (reason) return XN_FAIL(&vk->context, XN_NOT_SUPPORTED, "%s", reason);

    if (vk->adapter.has_divisors) vk->adapter.largest_divisor = largest_divisor(vk->adapter.handle);
    feature_chain features;
    list_features(&vk->adapter, &features);
    const char *names[EXTENSION_COUNT] = {extensions[LINES]};
    uint32_t name_count = 1;
    if (vk->adapter.takes_last_vertex) names[name_count++] = extensions[PROVOKING];
    if (vk->adapter.has_divisors) names[name_count++] = extensions[DIVISORS];
    if (vk->adapter.bounds_indices) names[name_count++] = extensions[ROBUSTNESS];
    if (vk->adapter.links_pipelines) {
        names[name_count++] = extensions[LIBRARIES];
        names[name_count++] = extensions[GRAPHICS_LIBRARIES];
    }
    if (surface) names[name_count++] = extensions[SWAPCHAINS];
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = vk->adapter.queue_family, .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     &features.core,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = name_count,
                                     .ppEnabledExtensionNames = names};
    VkDevice device;
    XN_TRY(xn_vk_check(vk, vkCreateDevice(vk->adapter.handle, &info, NULL, &device), "opening the device"));
    vk->device = device;
    volkLoadDeviceTable(&vk->api, device);
    vk->api.vkGetDeviceQueue(device, vk->adapter.queue_family, 0, &vk->queue);
    vkGetPhysicalDeviceMemoryProperties(vk->adapter.handle, &vk->memory_types);
    const VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    return xn_vk_check(vk, XN_VK_CREATE(vk, PipelineCache, &cache, &vk->pipeline_cache),
                       "making the pipeline cache");
}
