/* The ring of command buffers in flight. */
#include "renderers/vulkan/vk.h"

#include "base/time.h"

#include <sched.h>

enum { LONGEST_POLL = 10000000 }; /* nanoseconds */

static VkResult fill_frame(xn_vk *vk, xn_vk_frame *frame) {

    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = vk->adapter.queue_family};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkResult result = XN_VK_CREATE(vk, Fence, &fence, &frame->fence);
    if (!result) result = XN_VK_CREATE(vk, Semaphore, &semaphore, &frame->acquired);
    if (!result) result = XN_VK_CREATE(vk, CommandPool, &pool, &frame->pool);
    const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = frame->pool, .commandBufferCount = 1};
    return result ? result : vk->api.vkAllocateCommandBuffers(vk->device, &commands, &frame->commands);
}

xn_result xn_vk_make_frames(xn_vk *vk) {
    for (xn_vk_frame *frame = vk->frames; frame < vk->frames + XN_VK_FRAMES; frame++) {
        XN_TRY(XN_RESERVE(&vk->context, &frame->descriptor_pools, 1));
        XN_TRY(xn_vk_check(vk, fill_frame(vk, frame), "making command buffers"));
    }
    return XN_OK;
}

void xn_vk_free_frames(xn_vk *vk) {
    for (xn_vk_frame *frame = vk->frames; frame < vk->frames + XN_VK_FRAMES; frame++) {
        for (size_t i = 0; i < frame->descriptor_pools.count; i++)
            vk->api.vkDestroyDescriptorPool(vk->device, frame->descriptor_pools.items[i], NULL);
        XN_ARRAY_FREE(&vk->context, &frame->descriptor_pools);
        vk->api.vkDestroyCommandPool(vk->device, frame->pool, NULL);
        vk->api.vkDestroySemaphore(vk->device, frame->acquired, NULL);
        vk->api.vkDestroyFence(vk->device, frame->fence, NULL);
    }
}

/* A thread that sleeps on a fence can wake a millisecond late. That matters only when the GPU has nothing
 * more to do meanwhile, so only such a wait polls first. */
static VkResult wait_for(xn_vk *vk, const xn_vk_frame *frame, bool drains_queue) {
    int64_t deadline = xn_now() + LONGEST_POLL;
    while (drains_queue && vk->api.vkGetFenceStatus(vk->device, frame->fence) == VK_NOT_READY &&
           xn_now() < deadline)
        sched_yield();
    return vk->api.vkWaitForFences(vk->device, 1, &frame->fence, true, UINT64_MAX);
}

/* Counts the frames that have finished, and waits for those that are needed. */
static xn_result retire(xn_vk *vk, uint64_t needed_frames, uint64_t needed_serial) {
    for (; vk->frames_done < vk->frames_sent; vk->frames_done++) {
        const xn_vk_frame *frame = &vk->frames[vk->frames_done % XN_VK_FRAMES];
        bool needed = vk->frames_done < needed_frames || vk->completed < needed_serial;
        VkResult result =
            needed ? wait_for(vk, frame, needed_serial == vk->submitted && !xn_vk_is_emulated(&vk->adapter))
                   : vk->api.vkGetFenceStatus(vk->device, frame->fence);
        if (result != VK_SUCCESS) return xn_vk_check(vk, result, "waiting for the GPU");
        vk->completed = frame->serial;
    }
    vk->completed = vk->submitted; /* with any that failed before they reached the GPU */
    return XN_OK;
}

xn_result xn_vk_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    xn_vk *vk = renderer;
    xn_result result = retire(vk, 0, serial);
    *completed = vk->completed;
    return result;
}

xn_result xn_vk_begin_frame(xn_vk *vk) {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (vk->frames_sent - vk->frames_done == XN_VK_FRAMES) XN_TRY(retire(vk, vk->frames_done + 1, 0));
    xn_vk_frame *frame = xn_vk_open_frame(vk);
    for (size_t i = 0; i <= frame->full_pools && i < frame->descriptor_pools.count; i++)
        vk->api.vkResetDescriptorPool(vk->device, frame->descriptor_pools.items[i], 0);
    frame->full_pools = 0;
    vk->commands = frame->commands;
    VkResult result = vk->api.vkResetCommandPool(vk->device, frame->pool, 0);
    if (!result) result = vk->api.vkBeginCommandBuffer(frame->commands, &info);
    return xn_vk_check(vk, result, "starting a command buffer");
}

xn_result xn_vk_send_frame(xn_vk *vk, VkSemaphore drawn) {
    xn_vk_frame *frame = xn_vk_open_frame(vk);
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = drawn != VK_NULL_HANDLE,
                               .pWaitSemaphores = &frame->acquired,
                               .pWaitDstStageMask =
                                   &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
                               .commandBufferCount = 1,
                               .pCommandBuffers = &frame->commands,
                               .signalSemaphoreCount = drawn != VK_NULL_HANDLE,
                               .pSignalSemaphores = &drawn};
    VkResult result = vk->api.vkEndCommandBuffer(frame->commands);
    if (!result) result = vk->api.vkResetFences(vk->device, 1, &frame->fence);
    if (!result) result = vk->api.vkQueueSubmit(vk->queue, 1, &info, frame->fence);
    /* Images would lack the layouts and contents that later commands expect, so all must be made again. */
    if (result)
        return XN_FAIL(&vk->context, XN_DEVICE_LOST,
                       "the Vulkan device was lost: submitting commands gave error %d", result);
    frame->serial = vk->submitted;
    vk->frames_sent++;
    return XN_OK;
}
