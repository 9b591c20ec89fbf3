/* A Direct3D 9 device that is removed, as when its driver is updated. All devices share one table of methods,
 * so the test reaches Xenna's through one of its own. */
#include "windows/game.h"

#include <d3d9.h>

static bool removes_next;
static IDirect3DDevice9Ex *removed;

static HRESULT WINAPI check_state(IDirect3DDevice9Ex *device, HWND window) {
    (void)window;
    /* Kept alive, so that no later device has its address. */
    if (removes_next) removed = device, IDirect3DDevice9Ex_AddRef(device);
    removes_next = false;
    return device == removed ? D3DERR_DEVICEREMOVED : D3D_OK;
}

static void answer_for_every_device(void) {
    IDirect3D9Ex *api;
    IDirect3DDevice9Ex *device;
    assert_int_equal(Direct3DCreate9Ex(D3D_SDK_VERSION, &api), D3D_OK);
    D3DPRESENT_PARAMETERS wanted = {.SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
    assert_int_equal(IDirect3D9Ex_CreateDeviceEx(api, 0, D3DDEVTYPE_HAL, game_window(),
                                                 D3DCREATE_HARDWARE_VERTEXPROCESSING, &wanted, NULL, &device),
                     D3D_OK);
    void *method = &device->lpVtbl->CheckDeviceState;
    DWORD before;
    assert_true(VirtualProtect(method, sizeof method, PAGE_EXECUTE_READWRITE, &before));
    device->lpVtbl->CheckDeviceState = check_state;
    IDirect3DDevice9Ex_Release(device);
    IDirect3D9Ex_Release(api);
}

static void count_event(void *user, xn_device *device, xn_device_event event) {
    (void)device;
    ((int *)user)[event]++;
}

TEST(a_game_goes_on_with_its_textures_after_the_device_is_removed) {
    int events[8] = {0};
    xn_game *game = open_game((xn_game_desc){.device = {.on_event = count_event, .user = events}});
    xn_device *own = xn_game_device(game);
    xn_sprite_batch *sprites = xn_sprite_batch_create(own);
    xn_texture green =
        xn_texture_create(own, &(xn_texture_desc){.width = 1, .height = 1, .pixels = &GREEN, .size = 4});
    assert_shows_marked_picture(game);

    answer_for_every_device();
    removes_next = true;
    xn_clear(own, BLACK);
    assert_true(xn_game_next_frame(game));
    assert_true(events[XN_EVENT_LOST] == 1 && events[XN_EVENT_RESET] == 1);
    assert_int_equal(IDirect3DDevice9Ex_Release(removed), 0); /* so Xenna let go of all that it had made */
    removed = NULL;

    xn_clear(own, BLACK);
    xn_sprite_batch_begin(sprites, NULL), xn_draw_at(sprites, green, 3, 2), xn_sprite_batch_end(sprites);
    assert_only(read_picture(HERE, own, XN_BACK_BUFFER, 0), RECT(3, 2, 1, 1), GREEN);
    assert_shows_marked_picture(game);
    assert_ok(xn_game_destroy(game));
}
