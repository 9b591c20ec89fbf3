/* A driver with as little as the specification allows, made by editing the real one's answers. The
 * conformance tests of what the front end then makes up for are linked in too. */
#include "conformance/effect_support.h"
#include "device/device.h"
#include "renderers/vulkan/vk.h"
#include "support/high_index.h"
#include "support/picture.h"

enum { TIMESTAMP_BITS = 36, HEAP_SIZE = 128 << 20 };

static struct {
    PFN_vkEnumerateDeviceExtensionProperties extensions;
    PFN_vkGetPhysicalDeviceFormatProperties formats;
    PFN_vkGetPhysicalDeviceQueueFamilyProperties queues;
    PFN_vkGetPhysicalDeviceProperties properties;
    PFN_vkGetPhysicalDeviceMemoryProperties memory;
} real;

static xn_vk *renderer_of(xn_device *device) { return device->renderer; }

static VkResult list_extensions(VkPhysicalDevice adapter, const char *layer, uint32_t *count,
                                VkExtensionProperties *found) {
    static const char *const optional[] = {"provoking", "divisor", "robustness2", "pipeline_library"};
    VkResult result = real.extensions(adapter, layer, count, found);
    for (uint32_t i = 0; i < *count; i++)
        for (int j = 0; j < COUNT_OF(optional); j++)
            if (strstr(found[i].extensionName, optional[j])) found[i].extensionName[0] = '\0';
    return result;
}

static void describe_format(VkPhysicalDevice adapter, VkFormat format, VkFormatProperties *has) {
    real.formats(adapter, format, has);
    if (format == VK_FORMAT_R8G8B8A8_USCALED || format == VK_FORMAT_X8_D24_UNORM_PACK32 ||
        format == VK_FORMAT_D24_UNORM_S8_UINT)
        *has = (VkFormatProperties){0};
}

static void list_queues(VkPhysicalDevice adapter, uint32_t *count, VkQueueFamilyProperties *families) {
    real.queues(adapter, count, families);
    for (uint32_t i = 0; i < *count; i++) families[i].timestampValidBits = TIMESTAMP_BITS;
}

static void describe_memory(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties *has) {
    real.memory(adapter, has);
    for (uint32_t i = 0; i < has->memoryHeapCount; i++) has->memoryHeaps[i].size = HEAP_SIZE;
}

TEST(the_front_end_is_told_what_the_driver_lacks) {
    assert_true(device->caps.takes_first_vertex_for_flat && device->caps.lacks_instance_steps);
    assert_true(device->caps.lacks_scaled_attributes);
}

TEST(indirect_draws_need_a_driver_that_keeps_them_within_their_indices) {
    assert_true(xn_device_supports(device, XN_CAP_COMPUTE_SHADERS));
    assert_false(xn_device_supports(device, XN_CAP_INDIRECT_DRAW));
}

TEST(a_shader_that_needs_a_missing_feature_is_refused) {
    renderer_of(device)->adapter.features.sampleRateShading = false;
    assert_not_made(glsl_effect(SPRITE_GLSL "void main() { color = interpolateAtOffset(tint, uv); }"),
                    XN_NOT_SUPPORTED, "interpolateAt");
}

TEST(a_texture_that_no_heap_holds_is_refused) {
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = 8192, .height = 8192}),
                    XN_OUT_OF_MEMORY, "memory");
}

TEST(an_index_past_the_drivers_limit_is_refused) {
    renderer_of(device)->adapter.properties.limits.maxDrawIndexedIndexValue = 10;
    draw_up_to_index_11(device);
    assert_fails(xn_present(device), XN_NOT_SUPPORTED, "limit of 10");
}

static void share_little_memory(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *has) {
    real.properties(adapter, has);
    has->limits.maxComputeSharedMemorySize = 16384;
}

TEST(compute_needs_all_the_shared_memory_that_a_shader_may_use) {
    vkGetPhysicalDeviceProperties = share_little_memory;
    xn_device *lean = another_device((xn_device_desc){0});
    vkGetPhysicalDeviceProperties = real.properties;
    assert_true(!xn_device_supports(lean, XN_CAP_COMPUTE_SHADERS));
}

/* Reads 100 ticks before the counter goes round, then 150 after, and so on. */
static VkResult read_clock(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size,
                           void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    (void)device, (void)pool, (void)first, (void)count, (void)size, (void)stride, (void)flags;
    static bool is_end = true;
    *(uint64_t *)data = (is_end = !is_end) ? 150 : ((uint64_t)1 << TIMESTAMP_BITS) - 100;
    return VK_SUCCESS;
}

TEST(a_timer_may_span_the_end_of_the_counter) {
    renderer_of(device)->api.vkGetQueryPoolResults = read_clock;
    renderer_of(device)->adapter.properties.limits.timestampPeriod = 2;
    xn_timer timer = xn_timer_create(device);
    xn_timer_begin(device, timer), xn_timer_end(device, timer);
    for (int reading = 0; reading < 2; reading++) {
        uint64_t nanoseconds = 0;
        assert_ok(xn_timer_nanoseconds(device, timer, &nanoseconds));
        assert_int_equal(nanoseconds, 500);
    }
}

static VkResult fail_with_litter(VkDevice device, const VkImageCreateInfo *info,
                                 const VkAllocationCallbacks *hooks, VkImage *image) {
    (void)device, (void)info, (void)hooks;
    memset((void *)image, 0x55, sizeof(uint64_t));
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

TEST(the_handle_that_a_failed_call_leaves_is_not_destroyed) {
    renderer_of(device)->api.vkCreateImage = fail_with_litter;
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = 1}), XN_OUT_OF_MEMORY,
                    "making a texture");
}

/* ---- A window that takes two images, only turned, and whose first formats will not do ---- */

static VkSwapchainCreateInfoKHR asked;

static bool open_surface(void *user, void *instance, uint64_t *surface) {
    (void)user, (void)instance;
    return (*surface = 1);
}

static void close_surface(void *user, void *instance, uint64_t surface) {
    (void)user, (void)instance, (void)surface;
}

static VkResult present_anywhere(VkPhysicalDevice adapter, uint32_t family, VkSurfaceKHR surface,
                                 VkBool32 *presents) {
    (void)adapter, (void)family, (void)surface;
    *presents = true;
    return VK_SUCCESS;
}

static VkResult describe_surface(VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                 VkSurfaceCapabilitiesKHR *has) {
    (void)adapter, (void)surface;
    *has = (VkSurfaceCapabilitiesKHR){.minImageCount = 1,
                                      .maxImageCount = 2,
                                      .maxImageExtent = {SIDE, SIDE},
                                      .supportedTransforms = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
                                      .currentTransform = VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR,
                                      .supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    return VK_SUCCESS;
}

static VkResult list_formats(VkPhysicalDevice adapter, VkSurfaceKHR surface, uint32_t *count,
                             VkSurfaceFormatKHR *formats) {
    (void)adapter, (void)surface;
    formats[0] = (VkSurfaceFormatKHR){VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    formats[1] = (VkSurfaceFormatKHR){VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_HDR10_ST2084_EXT};
    formats[2] = (VkSurfaceFormatKHR){VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    *count = 3;
    return VK_SUCCESS;
}

static VkResult note_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                               const VkAllocationCallbacks *hooks, VkSwapchainKHR *swapchain) {
    (void)device, (void)hooks, (void)swapchain;
    asked = *info;
    return VK_ERROR_OUT_OF_DATE_KHR;
}

TEST(the_swapchain_keeps_to_what_the_window_offers) {
    static const xn_vulkan_service service = {.create_surface = open_surface,
                                              .destroy_surface = close_surface};
    vkGetPhysicalDeviceSurfaceSupportKHR = present_anywhere;
    vkGetPhysicalDeviceSurfaceCapabilitiesKHR = describe_surface;
    vkGetPhysicalDeviceSurfaceFormatsKHR = list_formats;
    xn_device *windowed = another_device((xn_device_desc){.surface = &(xn_surface){.vulkan = &service}});
    renderer_of(windowed)->api.vkCreateSwapchainKHR = note_swapchain;
    assert_ok(xn_present(windowed));
    assert_int_equal(asked.minImageCount, 2);
    assert_int_equal(asked.preTransform, VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR);
    assert_int_equal(asked.imageFormat, VK_FORMAT_R8G8B8A8_UNORM);
}

int main(void) {
    VkInstance instance;
    if (!xn_vk_get_instance(&instance)) {
        real.extensions = vkEnumerateDeviceExtensionProperties;
        real.formats = vkGetPhysicalDeviceFormatProperties;
        real.queues = vkGetPhysicalDeviceQueueFamilyProperties;
        real.properties = vkGetPhysicalDeviceProperties;
        real.memory = vkGetPhysicalDeviceMemoryProperties;
        vkEnumerateDeviceExtensionProperties = list_extensions;
        vkGetPhysicalDeviceFormatProperties = describe_format;
        vkGetPhysicalDeviceQueueFamilyProperties = list_queues;
        vkGetPhysicalDeviceMemoryProperties = describe_memory;
    }
    return run_tests_on("vulkan", NULL);
}
