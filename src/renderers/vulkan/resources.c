/* Buffers, samplers and queries. */
#include "renderers/driver_limits.h"
#include "renderers/vulkan/vk.h"

static xn_result fill_buffer(xn_vk *vk, xn_vk_buffer *buffer, xn_vk_placement placement, size_t size) {
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    XN_TRY(xn_vk_check(vk, XN_VK_CREATE(vk, Buffer, &info, &buffer->handle), "making a buffer"));
    VkMemoryRequirements needs;
    vk->api.vkGetBufferMemoryRequirements(vk->device, buffer->handle, &needs);
    XN_TRY(xn_vk_allocate(vk, &needs, placement, &buffer->memory));
    return xn_vk_check(
        vk,
        vk->api.vkBindBufferMemory(vk->device, buffer->handle, buffer->memory.handle, buffer->memory.offset),
        "making a buffer");
}

xn_result xn_vk_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer,
                              void **memory) {
    xn_vk *vk = renderer;
    xn_vk_placement placement = kind == XN_BUFFER_STREAM     ? XN_VK_UPLOADS
                                : kind == XN_BUFFER_READBACK ? XN_VK_DOWNLOADS
                                                             : XN_VK_BUFFERS;
    xn_vk_buffer *made = xn_allocate_zeroed(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = fill_buffer(vk, made, placement, size);
    if (result != XN_OK) {
        xn_vk_destroy_buffer(vk, made);
        return result;
    }
    *buffer = made;
    if (kind == XN_BUFFER_STREAM) *memory = made->memory.mapped;
    return XN_OK;
}

xn_result xn_vk_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data) {
    (void)renderer;
    memcpy(data, ((const xn_vk_buffer *)buffer)->memory.mapped + offset, size);
    return XN_OK;
}

void xn_vk_destroy_buffer(void *renderer, void *buffer) {
    xn_vk *vk = renderer;
    xn_vk_buffer *dying = buffer;
    vk->api.vkDestroyBuffer(vk->device, dying->handle, NULL);
    xn_vk_release(vk, &dying->memory);
    xn_release(&vk->context, dying);
}

/* Hands out a new object, unless Vulkan failed to fill it. */
static xn_result keep(xn_vk *vk, VkResult filled, const char *doing, void *made, void **object) {
    xn_result result = xn_vk_check(vk, filled, doing);
    if (result == XN_OK)
        *object = made;
    else
        xn_release(&vk->context, made);
    return result;
}

xn_result xn_vk_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    static const VkSamplerAddressMode modes[] = {[XN_ADDRESS_WRAP] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                                 [XN_ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 [XN_ADDRESS_MIRROR] =
                                                     VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    xn_vk *vk = renderer;
    const VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = desc->linear_mag ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = desc->linear_min ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = desc->linear_mip ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[desc->address[0]],
        .addressModeV = modes[desc->address[1]],
        .addressModeW = modes[desc->address[2]],
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = XN_MIN((float)desc->anisotropy, vk->adapter.properties.limits.maxSamplerAnisotropy),
        .compareEnable = desc->compare != 0,
        .compareOp = xn_vk_comparison(desc->compare),
        .minLod = (float)desc->min_level,
        .maxLod = VK_LOD_CLAMP_NONE};
    xn_vk_sampler *made = xn_allocate(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    return keep(vk, vk->api.vkCreateSampler(vk->device, &info, NULL, &made->handle), "making a sampler", made,
                sampler);
}

void xn_vk_destroy_sampler(void *renderer, void *sampler) {
    xn_vk *vk = renderer;
    vk->api.vkDestroySampler(vk->device, ((xn_vk_sampler *)sampler)->handle, NULL);
    xn_release(&vk->context, sampler);
}

static xn_result create_query(xn_vk *vk, VkQueryType type, void **query) {
    const VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = type,
                                        .queryCount = 1};
    xn_vk_query *made = xn_allocate(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->is_timestamp = type == VK_QUERY_TYPE_TIMESTAMP;
    XN_TRY(keep(vk, vk->api.vkCreateQueryPool(vk->device, &info, NULL, &made->pool), "making a query", made,
                query));
    vk->query_count++;
    return XN_OK;
}

xn_result xn_vk_create_query(void *renderer, void **query) {
    return create_query(renderer, VK_QUERY_TYPE_OCCLUSION, query);
}

xn_result xn_vk_create_timestamp(void *renderer, void **query) {
    return create_query(renderer, VK_QUERY_TYPE_TIMESTAMP, query);
}

void xn_vk_destroy_query(void *renderer, void *query) {
    xn_vk *vk = renderer;
    vk->api.vkDestroyQueryPool(vk->device, ((xn_vk_query *)query)->pool, NULL);
    xn_release(&vk->context, query);
    vk->query_count--;
}

static uint64_t to_nanoseconds(xn_vk *vk, uint64_t ticks) {
    ticks = xn_unwrap_clock(&vk->ticks, ticks, vk->adapter.timestamp_bits);
    return (uint64_t)((long double)ticks * vk->adapter.properties.limits.timestampPeriod);
}

xn_result xn_vk_read_query(void *renderer, void *query, uint64_t *value) {
    xn_vk *vk = renderer;
    const xn_vk_query *read = query;
    VkResult result = vk->api.vkGetQueryPoolResults(vk->device, read->pool, 0, 1, sizeof *value, value,
                                                    sizeof *value, VK_QUERY_RESULT_64_BIT);
    /* Its submission is complete, so a query with no result is one that never ran. */
    XN_TRY(xn_vk_check(vk, result == VK_NOT_READY ? VK_ERROR_UNKNOWN : result, "reading a query"));
    if (read->is_timestamp) *value = to_nanoseconds(vk, *value);
    return XN_OK;
}
