/* Descriptor sets and their layouts. A set is written when what it holds changes, and lives as long as its
 * frame. Uniforms have dynamic offsets, so moving on within a stream buffer writes none. */
#include "renderers/vulkan/vk.h"

enum { SETS_IN_POOL = 256, MOST_SLOTS = XN_MAX_TEXTURE_SLOTS };

static const VkDescriptorPoolSize kinds[XN_VK_SET_COUNT] = {
    [XN_VK_UNIFORM_SET] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 2 * SETS_IN_POOL},
    [XN_VK_TEXTURE_SET] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2 * SETS_IN_POOL},
    [XN_VK_STORAGE_SET] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_IN_POOL},
    [XN_VK_IMAGE_SET] = {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, SETS_IN_POOL / 4}};

static void destroy_layout(void *renderer, void *layout) {
    xn_vk *vk = renderer;
    xn_vk_layout *dying = layout;
    vk->api.vkDestroyPipelineLayout(vk->device, dying->handle, NULL);
    for (int set = 0; set < XN_VK_SET_COUNT; set++)
        vk->api.vkDestroyDescriptorSetLayout(vk->device, dying->sets[set], NULL);
    xn_release(&vk->context, dying);
}

static xn_result fill_layout(xn_vk *vk, xn_vk_layout *layout) {
    VkShaderStageFlags stages = layout->key.bind_point == VK_PIPELINE_BIND_POINT_COMPUTE
                                    ? VK_SHADER_STAGE_COMPUTE_BIT
                                    : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    for (int set = 0; set < XN_VK_SET_COUNT; set++) {
        VkDescriptorSetLayoutBinding bindings[MOST_SLOTS];
        VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .pBindings = bindings};
        for (uint32_t slots = layout->key.slots[set]; slots; slots &= slots - 1)
            bindings[info.bindingCount++] = (VkDescriptorSetLayoutBinding){(uint32_t)__builtin_ctz(slots),
                                                                           kinds[set].type, 1, stages, NULL};
        XN_TRY(xn_vk_check(vk, XN_VK_CREATE(vk, DescriptorSetLayout, &info, &layout->sets[set]),
                           "making a descriptor layout"));
    }
    const VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = XN_VK_SET_COUNT, .pSetLayouts = layout->sets};
    return xn_vk_check(vk, XN_VK_CREATE(vk, PipelineLayout, &info, &layout->handle),
                       "making a pipeline layout");
}

xn_result xn_vk_get_layout(xn_vk *vk, const xn_vk_layout_key *key, const xn_vk_layout **layout) {
    if ((*layout = xn_map_find(&vk->layouts, key, sizeof *key))) return XN_OK;
    xn_vk_layout *made = xn_allocate_zeroed(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->key = *key;
    xn_result result = fill_layout(vk, made);
    if (result == XN_OK) result = xn_map_add(&vk->context, &vk->layouts, key, sizeof *key, made);
    if (result == XN_OK)
        *layout = made;
    else
        destroy_layout(vk, made);
    return result;
}

void xn_vk_free_layouts(xn_vk *vk) { xn_map_free(&vk->context, &vk->layouts, destroy_layout, vk); }

static xn_result add_pool(xn_vk *vk, xn_vk_frame *frame) {
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = SETS_IN_POOL, .poolSizeCount = XN_VK_SET_COUNT,
                                             .pPoolSizes = kinds};
    XN_TRY(XN_RESERVE(&vk->context, &frame->descriptor_pools, 1));
    VkDescriptorPool *pool = &frame->descriptor_pools.items[frame->descriptor_pools.count];
    XN_TRY(xn_vk_check(vk, vk->api.vkCreateDescriptorPool(vk->device, &info, NULL, pool),
                       "making a descriptor pool"));
    frame->descriptor_pools.count++;
    return XN_OK;
}

static xn_result allocate_set(xn_vk *vk, VkDescriptorSetLayout layout, VkDescriptorSet *set) {
    for (xn_vk_frame *frame = xn_vk_open_frame(vk);; frame->full_pools++) {
        if (frame->full_pools == frame->descriptor_pools.count) XN_TRY(add_pool(vk, frame));
        const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                                  frame->descriptor_pools.items[frame->full_pools], 1,
                                                  &layout};
        VkResult result = vk->api.vkAllocateDescriptorSets(vk->device, &info, set);
        if (result != VK_ERROR_OUT_OF_POOL_MEMORY && result != VK_ERROR_FRAGMENTED_POOL)
            return xn_vk_check(vk, result, "allocating a descriptor set");
    }
}

static xn_result write_set(xn_vk *vk, uint32_t number, VkDescriptorSet *set) {
    const xn_vk_bindings *bound = &vk->bound;
    XN_TRY(allocate_set(vk, bound->layout->sets[number], set));
    VkWriteDescriptorSet writes[MOST_SLOTS];
    uint32_t count = 0;
    for (uint32_t slots = bound->layout->key.slots[number]; slots; slots &= slots - 1) {
        uint32_t slot = (uint32_t)__builtin_ctz(slots);
        VkWriteDescriptorSet *write = &writes[count++];
        *write =
            (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = *set, .dstBinding = slot,
                                   .descriptorCount = 1, .descriptorType = kinds[number].type};
        if (number == XN_VK_TEXTURE_SET || number == XN_VK_IMAGE_SET)
            write->pImageInfo = number == XN_VK_TEXTURE_SET ? &bound->textures[slot] : &bound->images[slot];
        else
            write->pBufferInfo = number == XN_VK_UNIFORM_SET ? &bound->uniforms[slot] : &bound->storage[slot];
    }
    vk->api.vkUpdateDescriptorSets(vk->device, count, writes, 0, NULL);
    return XN_OK;
}

XN_NOINLINE xn_result replace_stale_sets(xn_vk *vk) {
    xn_vk_bindings *bound = &vk->bound;
    for (uint32_t number = 0; number < XN_VK_SET_COUNT; number++) {
        if (!(bound->stale_sets >> number & 1) || !bound->layout->key.slots[number]) continue;
        VkDescriptorSet set;
        XN_TRY(write_set(vk, number, &set));
        if (number == XN_VK_UNIFORM_SET) {
            bound->uniform_set = set;
            bound->uniforms_moved = true;
        } else {
            vk->api.vkCmdBindDescriptorSets(vk->commands, bound->layout->key.bind_point,
                                            bound->layout->handle, number, 1, &set, 0, NULL);
        }
    }
    bound->stale_sets = 0;
    return XN_OK;
}

xn_result xn_vk_bind_sets(xn_vk *vk) {
    xn_vk_bindings *bound = &vk->bound;
    if (bound->stale_sets) XN_TRY(replace_stale_sets(vk));
    if (!bound->uniforms_moved) return XN_OK;
    uint32_t offsets[XN_MAX_UNIFORM_SLOTS], count = 0;
    for (uint32_t slots = bound->layout->key.slots[XN_VK_UNIFORM_SET]; slots; slots &= slots - 1)
        offsets[count++] = bound->uniform_offsets[__builtin_ctz(slots)];
    if (count)
        vk->api.vkCmdBindDescriptorSets(vk->commands, bound->layout->key.bind_point, bound->layout->handle,
                                        XN_VK_UNIFORM_SET, 1, &bound->uniform_set, count, offsets);
    bound->uniforms_moved = false;
    return XN_OK;
}
