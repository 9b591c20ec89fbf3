/* What Wine's Direct3D 11 never does by itself: remove a device, change its clock, or run out of states. */
#include "device/device.h"
#include "renderers/d3d11/d11.h"
#include "windows/game.h"

#include <d3d11_4.h>
#include <string.h>
#include <xenna/compute.h>

/* The objects get these tables in place of their own. They have room for the latest interfaces. */
static union {
    ID3D11DeviceVtbl used;
    ID3D11Device2Vtbl whole;
} device_methods;
static ID3D11DeviceContext1Vtbl context_methods;
static const ID3D11DeviceVtbl *real_device;
static const ID3D11DeviceContext1Vtbl *real_context;

static void take_over(xn_device *device) {
    xn_d11 *d11 = device->renderer;
    memcpy(&device_methods, real_device = d11->device->lpVtbl, sizeof device_methods);
    context_methods = *(real_context = d11->commands->lpVtbl);
    d11->device->lpVtbl = &device_methods.used;
    d11->commands->lpVtbl = &context_methods;
}

static HRESULT WINAPI report_hang(ID3D11Device *device) {
    (void)device;
    return DXGI_ERROR_DEVICE_HUNG;
}

static HRESULT WINAPI report_removal(ID3D11DeviceContext1 *context, ID3D11Asynchronous *query, void *data,
                                     UINT size, UINT flags) {
    (void)context, (void)query, (void)data, (void)size, (void)flags;
    return DXGI_ERROR_DEVICE_REMOVED;
}

static void draw_over_black(xn_sprite_batch *batch, xn_texture texture) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, NULL), xn_draw_at(batch, texture, 0, 0), xn_sprite_batch_end(batch);
}

static bool is_taken_over(xn_device *device) {
    return ((xn_d11 *)device->renderer)->device->lpVtbl == &device_methods.used;
}

TEST(textures_survive_a_removed_device) {
    xn_texture texture = solid_texture(SIDE, SIDE, GREEN);
    for (int while_waiting = 0; while_waiting < 2; while_waiting++) {
        assert_ok(xn_device_finish(device));
        take_over(device);
        if (while_waiting)
            context_methods.GetData = report_removal;
        else
            device_methods.used.GetDeviceRemovedReason = report_hang;
        draw_over_black(batch, texture);
        assert_ok(xn_present(device));
        assert_false(is_taken_over(device));
        draw_over_black(batch, texture);
        assert_all(screen(), GREEN);
    }
}

TEST(a_window_gets_a_new_swap_chain_after_a_removal) {
    xn_game *game = open_game((xn_game_desc){0});
    take_over(xn_game_device(game));
    device_methods.used.GetDeviceRemovedReason = report_hang;
    assert_true(xn_game_next_frame(game));
    assert_false(is_taken_over(xn_game_device(game)));
    assert_shows_marked_picture(game);
    assert_ok(xn_game_destroy(game));
}

static HRESULT WINAPI report_new_clock(ID3D11DeviceContext1 *context, ID3D11Asynchronous *query, void *data,
                                       UINT size, UINT flags) {
    HRESULT status = real_context->GetData(context, query, data, size, flags);
    if (size == sizeof(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT))
        ((D3D11_QUERY_DATA_TIMESTAMP_DISJOINT *)data)->Disjoint = true;
    return status;
}

TEST(a_time_is_refused_if_the_clock_changed) {
    xn_timer timer = xn_timer_create(device);
    xn_timer_begin(device, timer), xn_timer_end(device, timer);
    take_over(device);
    context_methods.GetData = report_new_clock;
    assert_fails(xn_timer_nanoseconds(device, timer, &(uint64_t){0}), XN_INVALID_OPERATION, "clock changed");
}

enum { MOST_STATES = D3D11_REQ_SAMPLER_OBJECT_COUNT_PER_DEVICE, TRIED_STATES = MOST_STATES + 100 };

static ID3D11RasterizerState *made_states[TRIED_STATES + 1];
static int made_count;

static HRESULT WINAPI watch_state(ID3D11Device *device, const D3D11_RASTERIZER_DESC *desc,
                                  ID3D11RasterizerState **state) {
    HRESULT status = real_device->CreateRasterizerState(device, desc, state);
    if (FAILED(status) || made_count == COUNT_OF(made_states)) return status;
    ID3D11RasterizerState_AddRef(*state);
    made_states[made_count++] = *state;
    return status;
}

/* llvmpipe would compile code for each state. */
static void WINAPI skip_draw(ID3D11DeviceContext1 *context, UINT count, UINT instances, UINT first, INT base,
                             UINT first_instance) {
    (void)context, (void)count, (void)instances, (void)first, (void)base, (void)first_instance;
}

static void draw_with_slope(xn_sprite_batch *batch, xn_texture texture, int slope) {
    xn_rasterizer_state state = XN_RASTERIZER_CULL_NONE;
    state.slope_scale_depth_bias = (float)slope;
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.rasterizer = &state, .depth_stencil = &XN_DEPTH_DEFAULT});
    xn_draw_at(batch, texture, 0, 0);
    xn_sprite_batch_end(batch);
}

TEST_WITH_DEPTH(any_number_of_states_stays_within_the_limit_on_objects) {
    xn_texture texture = solid_texture(1, 1, GREEN);
    take_over(device);
    device_methods.used.CreateRasterizerState = watch_state;
    context_methods.DrawIndexedInstanced = skip_draw;
    for (int i = 0; i < TRIED_STATES; i++) draw_with_slope(batch, texture, i);
    assert_ok(xn_device_finish(device));
    context_methods.DrawIndexedInstanced = real_context->DrawIndexedInstanced;
    draw_with_slope(batch, texture, 0);
    assert_art(screen(), 0, 0, "G.");
    int held = 0;
    for (int i = 0; i < made_count; i++) held += ID3D11RasterizerState_Release(made_states[i]) > 0;
    assert_int_equal(made_count, TRIED_STATES + 1);
    assert_true(held < MOST_STATES);
}
