/* A driver that loses its device, at each place where Vulkan can first say so. */
#include "device/device.h"
#include "renderers/vulkan/vk.h"
#include "support/high_index.h"
#include "support/picture.h"

static VkResult lose_submission(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    (void)queue, (void)count, (void)info, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

/* A device that is really lost has stopped, so this one must first finish. */
static VkResult lose_fence(VkDevice device, VkFence fence) {
    ((xn_vk *)test_device()->renderer)->api.vkWaitForFences(device, 1, &fence, true, UINT64_MAX);
    return VK_ERROR_DEVICE_LOST;
}

TEST(textures_survive_a_lost_device) {
    xn_texture texture = solid_texture(SIDE, SIDE, GREEN);
    for (int at_fence = 0; at_fence < 2; at_fence++) {
        struct VolkDeviceTable *api = &((xn_vk *)device->renderer)->api;
        assert_ok(xn_device_finish(device));
        if (at_fence)
            api->vkGetFenceStatus = lose_fence;
        else
            api->vkQueueSubmit = lose_submission;
        xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, texture, 0, 0), xn_sprite_batch_end(batch);
        assert_ok(xn_present(device));

        xn_clear(device, BLACK);
        xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, texture, 0, 0), xn_sprite_batch_end(batch);
        assert_all(screen(), GREEN);
    }
}

TEST(of_several_failures_in_a_submission_one_is_told_and_a_loss_comes_first) {
    xn_vk *vk = device->renderer;
    vk->adapter.properties.limits.maxDrawIndexedIndexValue = 10;
    draw_up_to_index_11(device), draw_up_to_index_11(device);
    assert_fails(xn_present(device), XN_NOT_SUPPORTED, "limit of 10");

    assert_ok(xn_device_finish(device));
    xn_timer timer = xn_timer_create(device);
    xn_timer_begin(device, timer), draw_up_to_index_11(device), xn_timer_end(device, timer);
    vk->api.vkQueueSubmit = lose_submission;
    assert_fails(xn_timer_nanoseconds(device, timer, &(uint64_t){0}), XN_DEVICE_LOST, "was lost");
}

int main(void) { return run_tests_on("vulkan", NULL); }
