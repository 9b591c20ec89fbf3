/* Images and their views. */
#include "renderers/vulkan/vk.h"

static xn_result make_view(xn_vk *vk, const VkImageViewCreateInfo *info, VkImageView *view) {
    return xn_vk_check(vk, XN_VK_CREATE(vk, ImageView, info, view), "making a texture's view");
}

static xn_result make_views(xn_vk *vk, xn_vk_texture *texture, const VkImageCreateInfo *image) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = texture->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image->format};
    bool has_faces = desc->is_target || desc->depth_format || desc->is_storage;
    for (uint32_t face = 0; has_faces && face < image->arrayLayers; face++) {
        info.subresourceRange = (VkImageSubresourceRange){texture->aspects, 0, 1, face, 1};
        XN_TRY(make_view(vk, &info, &texture->attachments[face]));
    }
    if (!desc->is_sampled) return XN_OK;
    if (desc->kind != XN_TEXTURE_2D)
        info.viewType = desc->kind == XN_TEXTURE_CUBE ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_3D;
    info.components = xn_vk_swizzle(desc->depth_format ? XN_FORMAT_SINGLE : desc->format);
    info.subresourceRange =
        (VkImageSubresourceRange){texture->aspects & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT, 0,
                                  image->mipLevels, 0, image->arrayLayers};
    return make_view(vk, &info, &texture->view);
}

static VkImageUsageFlags choose_usage(const xn_renderer_texture_desc *desc) {
    VkImageUsageFlags usage = desc->is_sampled ? VK_IMAGE_USAGE_SAMPLED_BIT : 0;
    if (desc->depth_format) return usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (desc->is_storage) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (desc->is_target) usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
}

static xn_result fill_texture(xn_vk *vk, xn_vk_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    bool is_cube = desc->kind == XN_TEXTURE_CUBE;
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = desc->kind == XN_TEXTURE_VOLUME ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format =
            desc->depth_format ? xn_vk_depth_format(vk, desc->depth_format) : xn_vk_format(desc->format),
        .extent = {(uint32_t)desc->width, (uint32_t)desc->height, (uint32_t)desc->depth},
        .mipLevels = (uint32_t)desc->levels,
        .arrayLayers = (uint32_t)xn_faces_of(desc),
        .samples = (VkSampleCountFlagBits)desc->samples,
        .usage = choose_usage(desc)};
    XN_TRY(xn_vk_check(vk, XN_VK_CREATE(vk, Image, &info, &texture->image), "making a texture"));
    VkMemoryRequirements needs;
    vk->api.vkGetImageMemoryRequirements(vk->device, texture->image, &needs);
    XN_TRY(xn_vk_allocate(vk, &needs, XN_VK_IMAGES, &texture->memory));
    XN_TRY(xn_vk_check(
        vk,
        vk->api.vkBindImageMemory(vk->device, texture->image, texture->memory.handle, texture->memory.offset),
        "making a texture"));
    return make_views(vk, texture, &info);
}

xn_result xn_vk_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_vk *vk = renderer;
    xn_vk_texture *made = xn_allocate(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_vk_texture){
        .desc = *desc, .aspects = desc->depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT};
    if (desc->depth_format == XN_DEPTH_FORMAT_24_STENCIL_8) made->aspects |= VK_IMAGE_ASPECT_STENCIL_BIT;
    xn_result result = fill_texture(vk, made);
    if (result == XN_OK)
        *texture = made;
    else
        xn_vk_destroy_texture(vk, made);
    return result;
}

void xn_vk_destroy_texture(void *renderer, void *texture) {
    xn_vk *vk = renderer;
    xn_vk_texture *dying = texture;
    for (int face = 0; face < XN_CUBE_FACES && dying->attachments[face]; face++)
        vk->api.vkDestroyImageView(vk->device, dying->attachments[face], NULL);
    vk->api.vkDestroyImageView(vk->device, dying->view, NULL);
    vk->api.vkDestroyImage(vk->device, dying->image, NULL);
    xn_vk_release(vk, &dying->memory);
    xn_release(&vk->context, dying);
}
