/* Faults that would make wgpu abort if they went unnoticed, and the life of cached bind groups. */
#include "device/device.h"
#include "renderers/webgpu/wg.h"
#include "support/picture.h"

#include <dlfcn.h>

static xn_wg_api real;

static xn_wg_api *api_of(xn_device *device) {
    xn_wg *wg = device->renderer;
    real = wg->api;
    return &wg->api;
}

static void draw_sprite(xn_sprite_batch *batch, xn_texture texture) {
    xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, texture, 0, 0), xn_sprite_batch_end(batch);
}

static void overreach(WGPURenderPassEncoder pass, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    real.RenderPassEncoderSetScissorRect(pass, x, y, width + SIDE, height);
}

TEST(commands_that_wgpu_rejects_count_as_a_loss_and_the_next_frame_draws) {
    xn_texture texture = solid_texture(SIDE, SIDE, GREEN);
    api_of(device)->RenderPassEncoderSetScissorRect = overreach;
    draw_sprite(batch, texture);
    assert_ok(xn_present(device));
    draw_sprite(batch, texture);
    assert_all(screen(), GREEN);
}

TEST(a_shader_that_naga_cannot_take_is_refused_by_name) {
    const char *source =
        "#version 450\nlayout(location = 0) out vec4 color;"
        "void main() { uint carry; color = vec4(uaddCarry(uint(gl_FragCoord.x), 7u, carry)); }";
    assert_not_made(make_effect(device, &(xn_effect_desc){.source = source}), XN_NOT_SUPPORTED, "IAddCarry");
}

TEST(textures_survive_a_lost_device) {
    void (*destroy)(WGPUDevice) =
        dlsym(dlopen("libwgpu_native.so", RTLD_NOW | RTLD_NOLOAD), "wgpuDeviceDestroy");
    xn_texture texture = solid_texture(SIDE, SIDE, GREEN);
    draw_sprite(batch, texture);
    for (int round = 0; round < 2; round++) {
        WGPUDevice lost = ((xn_wg *)device->renderer)->device;
        assert_ok(xn_device_finish(device));
        destroy(lost);
        draw_sprite(batch, texture);
        assert_ok(xn_present(device));
        assert_true(((xn_wg *)device->renderer)->device != lost);
        draw_sprite(batch, texture);
        assert_all(screen(), GREEN);
    }
}

static int groups_made, groups_alive;

static WGPUBindGroup make_group(WGPUDevice device, const WGPUBindGroupDescriptor *desc) {
    groups_made++, groups_alive++;
    return real.DeviceCreateBindGroup(device, desc);
}

static void release_group(WGPUBindGroup group) {
    groups_alive--;
    real.BindGroupRelease(group);
}

TEST(a_steady_frame_makes_no_bind_group_and_a_destroyed_texture_stays_in_none) {
    xn_wg_api *api = api_of(device);
    api->DeviceCreateBindGroup = make_group;
    api->BindGroupRelease = release_group;
    xn_texture texture = solid_texture(SIDE, SIDE, GREEN);
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 10) groups_made = 0;
        draw_sprite(batch, texture);
        xn_present(device);
    }
    assert_int_equal(groups_made, 0);
    assert_true(groups_alive > 0);
    xn_texture_destroy(device, texture);
    xn_device_finish(device);
    assert_int_equal(groups_alive, 0);
}

int main(void) { return run_tests_on("webgpu", NULL); }
