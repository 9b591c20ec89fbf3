/* The commands between passes, and the barriers that order them. */
#include "renderers/vulkan/vk.h"

static const VkAccessFlags ANY_ACCESS = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

void xn_vk_barrier(xn_vk *vk) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                     ANY_ACCESS};
    vk->api.vkCmdPipelineBarrier(vk->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    vk->span++;
    vk->only_uploads = false;
}

static void show_to_host(xn_vk *vk) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    vk->api.vkCmdPipelineBarrier(vk->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                                 1, &barrier, 0, NULL, 0, NULL);
}

void xn_vk_change_layout(xn_vk *vk, VkImage image, VkImageAspectFlags aspects, VkImageLayout from,
                         VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = ANY_ACCESS,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {aspects, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vk->api.vkCmdPipelineBarrier(vk->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void xn_vk_prepare_texture(xn_vk *vk, xn_vk_texture *texture) {
    if (!texture->written_in)
        xn_vk_change_layout(vk, texture->image, texture->aspects, VK_IMAGE_LAYOUT_UNDEFINED,
                            VK_IMAGE_LAYOUT_GENERAL);
    texture->written_in = vk->span;
}

/* Uploads to different resources need no barrier between them. */
static void begin_upload(xn_vk *vk, uint64_t written_in) {
    if (!vk->only_uploads || written_in == vk->span) xn_vk_barrier(vk);
    vk->only_uploads = true;
}

static VkBufferImageCopy describe_copy(const xn_texture_region *region, size_t offset) {
    xn_rect rect = region->rect;
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, (uint32_t)region->level, (uint32_t)region->face, 1},
        .imageOffset = {rect.x, rect.y, region->z},
        .imageExtent = {(uint32_t)rect.width, (uint32_t)rect.height, (uint32_t)region->depth}};
}

void xn_vk_upload_texture(xn_vk *vk, xn_vk_texture *texture, const xn_texture_region *region,
                          const xn_buffer_range *source) {
    const VkBufferImageCopy copy = describe_copy(region, source->offset);
    begin_upload(vk, texture->written_in);
    xn_vk_prepare_texture(vk, texture);
    vk->api.vkCmdCopyBufferToImage(vk->commands, xn_vk_buffer_handle(source), texture->image,
                                   VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
}

void xn_vk_upload_buffer(xn_vk *vk, xn_vk_buffer *buffer, size_t offset, const xn_buffer_range *source) {
    bool is_download = buffer->memory.mapped;
    if (is_download)
        xn_vk_barrier(vk);
    else
        begin_upload(vk, buffer->written_in);
    buffer->written_in = vk->span;
    vk->api.vkCmdCopyBuffer(vk->commands, xn_vk_buffer_handle(source), buffer->handle, 1,
                            &(VkBufferCopy){source->offset, offset, source->size});
    if (is_download) show_to_host(vk);
}

static VkOffset3D end_of(xn_texture_region region) {
    return (VkOffset3D){region.rect.width, region.rect.height, region.depth};
}

void xn_vk_generate_mips(xn_vk *vk, xn_vk_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    uint32_t faces = (uint32_t)xn_faces_of(desc);
    for (int level = 1; level < desc->levels; level++) {
        const VkImageBlit blit = {{VK_IMAGE_ASPECT_COLOR_BIT, (uint32_t)level - 1, 0, faces},
                                  {{0}, end_of(xn_mip_source(desc, level))},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, (uint32_t)level, 0, faces},
                                  {{0}, end_of(xn_whole_level(desc, level, 0))}};
        xn_vk_barrier(vk);
        vk->api.vkCmdBlitImage(vk->commands, texture->image, VK_IMAGE_LAYOUT_GENERAL, texture->image,
                               VK_IMAGE_LAYOUT_GENERAL, 1, &blit, VK_FILTER_LINEAR);
    }
}

void xn_vk_resolve(xn_vk *vk, const xn_vk_texture *source, xn_vk_texture *destination, int face) {
    const VkImageResolve whole = {.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                  .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, (uint32_t)face, 1},
                                  .extent = {(uint32_t)source->desc.width, (uint32_t)source->desc.height, 1}};
    xn_vk_barrier(vk);
    xn_vk_prepare_texture(vk, destination);
    vk->api.vkCmdResolveImage(vk->commands, source->image, VK_IMAGE_LAYOUT_GENERAL, destination->image,
                              VK_IMAGE_LAYOUT_GENERAL, 1, &whole);
}

void xn_vk_download_texture(xn_vk *vk, const xn_vk_texture *texture, const xn_texture_region *region,
                            const xn_buffer_range *destination) {
    const VkBufferImageCopy copy = describe_copy(region, destination->offset);
    xn_vk_barrier(vk);
    vk->api.vkCmdCopyImageToBuffer(vk->commands, texture->image, VK_IMAGE_LAYOUT_GENERAL,
                                   xn_vk_buffer_handle(destination), 1, &copy);
    show_to_host(vk);
}
