/* The window: its surface, a swapchain that follows its size, and copying the picture to it. */
#include "renderers/showing.h"
#include "renderers/vulkan/vk.h"

enum { MAX_CHOICES = 128 };

static const VkImageAspectFlags COLOR = VK_IMAGE_ASPECT_COLOR_BIT;

xn_result xn_vk_open_surface(xn_vk *vk) {
    uint64_t surface;
    if (!vk->surface->vulkan->create_surface(vk->surface->user, vk->instance, &surface))
        return XN_FAIL(&vk->context, XN_NOT_SUPPORTED, "the window gives no Vulkan surface");
    vk->swapchain.surface = (VkSurfaceKHR)surface; /* NOLINT(performance-no-int-to-ptr) */
    return XN_OK;
}

static void destroy_swapchain(xn_vk *vk) {
    xn_vk_swapchain *chain = &vk->swapchain;
    if (!chain->handle) return;
    vk->api.vkDeviceWaitIdle(vk->device);
    while (chain->image_count)
        vk->api.vkDestroySemaphore(vk->device, chain->drawn[--chain->image_count], NULL);
    vk->api.vkDestroySwapchainKHR(vk->device, chain->handle, NULL);
    if (chain->overscan) xn_vk_destroy_texture(vk, chain->overscan);
    chain->handle = VK_NULL_HANDLE;
    chain->overscan = NULL;
}

void xn_vk_close_surface(xn_vk *vk) {
    destroy_swapchain(vk);
    if (vk->swapchain.surface)
        vk->surface->vulkan->destroy_surface(vk->surface->user, vk->instance,
                                             (uint64_t)vk->swapchain.surface);
    vk->swapchain.surface = VK_NULL_HANDLE;
}

void xn_vk_surface_changed(void *renderer, unsigned changes) {
    if (changes & XN_SURFACE_INVALIDATED) xn_vk_close_surface(renderer);
}

static VkPresentModeKHR choose_mode(const xn_vk *vk, int interval) {
    VkPresentModeKHR modes[MAX_CHOICES], best = VK_PRESENT_MODE_FIFO_KHR;
    uint32_t count = MAX_CHOICES;
    if (interval || !vk->swapchain.surface ||
        vkGetPhysicalDeviceSurfacePresentModesKHR(vk->adapter.handle, vk->swapchain.surface, &count, modes) <
            0)
        return best;
    for (uint32_t i = 0; i < count && best != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || modes[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            best = modes[i];
    return best;
}

int xn_vk_set_swap_interval(void *renderer, int interval) {
    xn_vk *vk = renderer;
    if (!interval && choose_mode(vk, 0) == VK_PRESENT_MODE_FIFO_KHR) interval = 1;
    if (!interval != !vk->swapchain.interval) vk->swapchain.is_stale = true;
    return vk->swapchain.interval = interval;
}

/* The picture's bytes are shown as they are, so the format must not encode them. */
static bool takes_picture(const xn_vk *vk, VkSurfaceFormatKHR offer) {
    VkFormat format = offer.format;
    return (format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM ||
            format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || format == VK_FORMAT_A2B10G10R10_UNORM_PACK32) &&
           offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
           xn_vk_format_properties(vk, format).optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT;
}

static VkResult choose_format(const xn_vk *vk, VkFormat *format) {
    VkSurfaceFormatKHR formats[MAX_CHOICES];
    uint32_t count = MAX_CHOICES;
    VkResult result =
        vkGetPhysicalDeviceSurfaceFormatsKHR(vk->adapter.handle, vk->swapchain.surface, &count, formats);
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++) {
        *format = formats[i].format;
        if (takes_picture(vk, formats[i])) return VK_SUCCESS;
    }
    return result < VK_SUCCESS ? result : VK_ERROR_FORMAT_NOT_SUPPORTED;
}

/* A window that took another's place need not be on the same adapter's screen. */
static VkResult examine_surface(const xn_vk *vk, VkSurfaceCapabilitiesKHR *has) {
    VkBool32 presents = false;
    VkResult result = vkGetPhysicalDeviceSurfaceSupportKHR(vk->adapter.handle, vk->adapter.queue_family,
                                                           vk->swapchain.surface, &presents);
    if (!result && !presents) result = VK_ERROR_INCOMPATIBLE_DISPLAY_KHR;
    if (!result)
        result = vkGetPhysicalDeviceSurfaceCapabilitiesKHR(vk->adapter.handle, vk->swapchain.surface, has);
    if (!result && !(has->supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        result = VK_ERROR_FORMAT_NOT_SUPPORTED;
    return result;
}

static VkResult fetch_images(xn_vk *vk) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    xn_vk_swapchain *chain = &vk->swapchain;
    uint32_t count = XN_VK_MAX_SWAPCHAIN_IMAGES;
    VkResult result = vk->api.vkGetSwapchainImagesKHR(vk->device, chain->handle, &count, chain->images);
    while (!result && chain->image_count < count &&
           !(result = vk->api.vkCreateSemaphore(vk->device, &info, NULL, &chain->drawn[chain->image_count])))
        chain->image_count++;
    return result == VK_INCOMPLETE ? VK_ERROR_TOO_MANY_OBJECTS : result;
}

/* A window with no area is out of date until it has one again. */
static VkResult create_swapchain(xn_vk *vk, VkExtent2D window) {
    xn_vk_swapchain *chain = &vk->swapchain;
    destroy_swapchain(vk);
    VkSurfaceCapabilitiesKHR has;
    VkResult result = examine_surface(vk, &has);
    if (result) return result;
    chain->window = window;
    chain->extent =
        (VkExtent2D){XN_CLAMP(window.width, has.minImageExtent.width, has.maxImageExtent.width),
                     XN_CLAMP(window.height, has.minImageExtent.height, has.maxImageExtent.height)};
    if (!chain->extent.width || !chain->extent.height) return VK_ERROR_OUT_OF_DATE_KHR;
    VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = chain->surface,
        .minImageCount = XN_CLAMP(3, has.minImageCount, has.maxImageCount ? has.maxImageCount : UINT32_MAX),
        .imageExtent = chain->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = has.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : has.currentTransform,
        .compositeAlpha =
            has.supportedCompositeAlpha & -has.supportedCompositeAlpha, /* opaque is the lowest */
        .presentMode = choose_mode(vk, chain->interval),
        .clipped = true};
    if ((result = choose_format(vk, &info.imageFormat))) return result;
    VkSwapchainKHR handle;
    if ((result = vk->api.vkCreateSwapchainKHR(vk->device, &info, NULL, &handle))) return result;
    chain->handle = handle;
    result = fetch_images(vk);
    chain->is_stale = result != VK_SUCCESS;
    return result;
}

/* Tries a second time with a new swapchain, so that a resize loses no frame. */
static VkResult acquire(xn_vk *vk, VkExtent2D window, uint32_t *image) {
    xn_vk_swapchain *chain = &vk->swapchain;
    VkResult result = VK_ERROR_OUT_OF_DATE_KHR;
    for (int attempt = 0; attempt < 2 && result == VK_ERROR_OUT_OF_DATE_KHR; attempt++) {
        bool resized = window.width != chain->window.width || window.height != chain->window.height;
        if ((attempt || resized || chain->is_stale || !chain->handle) &&
            (result = create_swapchain(vk, window)))
            break;
        result = vk->api.vkAcquireNextImageKHR(vk->device, chain->handle, UINT64_MAX,
                                               xn_vk_open_frame(vk)->acquired, VK_NULL_HANDLE, image);
    }
    return result;
}

static void blit(xn_vk *vk, VkImage source, xn_rect from, VkImage target, xn_rect to, bool linear) {
    const VkImageBlit region = {{COLOR, 0, 0, 1},
                                {{from.x, from.y, 0}, {from.x + from.width, from.y + from.height, 1}},
                                {COLOR, 0, 0, 1},
                                {{to.x, to.y, 0}, {to.x + to.width, to.y + to.height, 1}}};
    xn_vk_barrier(vk);
    vk->api.vkCmdBlitImage(vk->commands, source, VK_IMAGE_LAYOUT_GENERAL, target, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &region, linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
}

static xn_result fit_overscan(xn_vk *vk, int width, int height) {
    xn_vk_texture **texture = &vk->swapchain.overscan;
    if (*texture && (*texture)->desc.width == width && (*texture)->desc.height == height) return XN_OK;
    if ((uint32_t)XN_MAX(width, height) > vk->adapter.properties.limits.maxImageDimension2D)
        return XN_FAIL(&vk->context, XN_NOT_SUPPORTED, "the picture cannot be scaled to %dx%d", width,
                       height);
    if (*texture) {
        vk->api.vkDeviceWaitIdle(vk->device);
        xn_vk_destroy_texture(vk, *texture);
        *texture = NULL;
    }
    void *made;
    XN_TRY(xn_vk_create_texture(
        vk,
        &(xn_renderer_texture_desc){.width = width, .height = height, .levels = 1, .depth = 1, .samples = 1},
        &made));
    *texture = made;
    return XN_OK;
}

static xn_result copy_picture(xn_vk *vk, const xn_presentation *presentation, VkImage image) {
    const xn_vk_texture *texture = presentation->texture;
    const VkExtent2D window = vk->swapchain.extent;
    xn_showing plan = xn_plan_showing(presentation, &texture->desc, (int)window.width, (int)window.height);
    if (!plan.covers_window)
        vk->api.vkCmdClearColorImage(vk->commands, image, VK_IMAGE_LAYOUT_GENERAL,
                                     &(VkClearColorValue){.float32 = {0, 0, 0, 1}}, 1,
                                     &(VkImageSubresourceRange){COLOR, 0, 1, 0, 1});
    if (plan.in_window.width < 1 || plan.in_window.height < 1) return XN_OK;
    if (plan.needs_scaled_copy) {
        xn_rect scaled = {0, 0, presentation->destination.width, presentation->destination.height};
        XN_TRY(fit_overscan(vk, scaled.width, scaled.height));
        xn_vk_prepare_texture(vk, vk->swapchain.overscan);
        blit(vk, texture->image, xn_whole_level(&texture->desc, 0, 0).rect, vk->swapchain.overscan->image,
             scaled, presentation->linear);
        texture = vk->swapchain.overscan;
    }
    blit(vk, texture->image, plan.in_picture, image, plan.in_window, presentation->linear);
    return XN_OK;
}

/* A window that has changed is no error: the next frame finds it again. */
static xn_result settle(xn_vk *vk, VkResult result) {
    if (result != VK_SUCCESS) vk->swapchain.is_stale = true;
    if (result == VK_ERROR_SURFACE_LOST_KHR) xn_vk_close_surface(vk);
    if (result == VK_ERROR_SURFACE_LOST_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) return XN_OK;
    if (result == VK_ERROR_FORMAT_NOT_SUPPORTED || result == VK_ERROR_INCOMPATIBLE_DISPLAY_KHR)
        return XN_FAIL(&vk->context, XN_NOT_SUPPORTED,
                       "the Vulkan device cannot copy a picture to this window");
    return xn_vk_check(vk, result, "presenting");
}

static xn_result show(xn_vk *vk, const xn_presentation *presentation) {
    xn_vk_swapchain *chain = &vk->swapchain;
    if (!chain->surface) XN_TRY(xn_vk_open_surface(vk));
    XN_TRY(xn_vk_begin_frame(vk));
    uint32_t index = 0;
    VkExtent2D window = {(uint32_t)presentation->window_width, (uint32_t)presentation->window_height};
    VkResult acquired = acquire(vk, window, &index);
    if (acquired < VK_SUCCESS) return settle(vk, acquired);

    VkImage image = chain->images[index];
    xn_vk_change_layout(vk, image, COLOR, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    xn_result copied = copy_picture(vk, presentation, image);
    xn_vk_change_layout(vk, image, COLOR, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    XN_TRY(xn_vk_send_frame(vk, chain->drawn[index]));
    const VkPresentInfoKHR info = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,      .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &chain->drawn[index], .swapchainCount = 1,
                                   .pSwapchains = &chain->handle,           .pImageIndices = &index};
    XN_TRY(settle(vk, vk->api.vkQueuePresentKHR(vk->queue, &info)));
    return copied;
}

/* Vulkan has no interval of 2, but a frame that is shown twice lasts as long. */
xn_result xn_vk_present(void *renderer, const xn_presentation *presentation) {
    xn_vk *vk = renderer;
    for (int i = 0; i < XN_MAX(vk->swapchain.interval, 1); i++) XN_TRY(show(vk, presentation));
    return XN_OK;
}
