/* Input, from posted messages and a stand-in for XInput. */
#include "windows/game.h"

#include <string.h>
#include <xinput.h>

static void post_key(UINT message, WPARAM virtual_key, WORD scan_and_flags) {
    PostMessageW(game_window(), message, virtual_key, MAKELPARAM(1, scan_and_flags));
}

TEST(keys_are_places_on_the_keyboard) {
    xn_game *game = open_game((xn_game_desc){0});
    post_key(WM_KEYDOWN, 'Z', 0x11); /* as on a French keyboard */
    post_key(WM_KEYDOWN, VK_UP, 0x48 | KF_EXTENDED);
    post_key(WM_KEYDOWN, VK_SPACE, 0x39 | KF_REPEAT);
    post_key(WM_KEYDOWN, VK_F12, 0), post_key(WM_KEYUP, VK_F12, KF_UP | KF_REPEAT);
    xn_game_next_frame(game);
    assert_true(xn_key_pressed(game, XN_KEY_W) && !xn_key_down(game, XN_KEY_Z));
    assert_true(xn_key_down(game, XN_KEY_UP) && !xn_key_down(game, XN_KEY_NUM_8));
    assert_false(xn_key_pressed(game, XN_KEY_SPACE));
    assert_true(xn_key_pressed(game, XN_KEY_F12) && xn_key_released(game, XN_KEY_F12));

    PostMessageW(game_window(), WM_KILLFOCUS, 0, 0);
    xn_game_next_frame(game);
    assert_true(xn_key_released(game, XN_KEY_W) && !xn_key_down(game, XN_KEY_UP));
    xn_game_destroy(game);
}

TEST(mouse_messages_add_up_over_a_frame) {
    SetCursorPos(0, 0); /* off the window, where the real mouse sends nothing */
    xn_game *game = open_game((xn_game_desc){0});
    HWND window = game_window();
    PostMessageW(window, WM_MOUSEMOVE, 0, MAKELPARAM(5, 5));
    PostMessageW(window, WM_MOUSEWHEEL, MAKEWPARAM(0, 2 * WHEEL_DELTA), 0);
    PostMessageW(window, WM_MOUSEWHEEL, MAKEWPARAM(0, -WHEEL_DELTA / 2), 0);
    PostMessageW(window, WM_MOUSEHWHEEL, MAKEWPARAM(0, WHEEL_DELTA), 0);
    PostMessageW(window, WM_RBUTTONDOWN, MK_RBUTTON, MAKELPARAM(6, 6));
    PostMessageW(window, WM_RBUTTONUP, 0, MAKELPARAM(7, 9));
    xn_game_next_frame(game);
    assert_true(xn_mouse_pressed(game, XN_MOUSE_RIGHT) && xn_mouse_released(game, XN_MOUSE_RIGHT));
    assert_false(xn_mouse_pressed(game, XN_MOUSE_LEFT));
    assert_true(xn_vec2_equal(xn_mouse_position(game), VEC2(7, 9)));
    assert_true(xn_vec2_equal(xn_mouse_motion(game), VEC2(2, 4)));
    assert_true(xn_vec2_equal(xn_mouse_wheel(game), VEC2(1, 1.5f)));
    xn_game_destroy(game);
}

typedef struct seen {
    uintptr_t character;
    int closes;
} seen;

static bool take_text_and_refuse_first_close(void *user, const xn_win32_message *message) {
    seen *so_far = user;
    if (message->message == WM_CHAR) so_far->character = message->wparam;
    return message->message == WM_CLOSE && ++so_far->closes == 1;
}

TEST(the_program_gets_text_and_may_refuse_to_close) {
    seen so_far = {0};
    xn_game *game =
        open_game((xn_game_desc){.on_message = take_text_and_refuse_first_close, .user = &so_far});
    post_key(WM_KEYDOWN, 'A', 0x1e);
    xn_game_next_frame(game);
    assert_int_equal(so_far.character | 0x20, 'a');
    for (int i = 0; i < 2; i++) {
        PostMessageW(game_window(), WM_CLOSE, 0, 0);
        assert_int_equal(xn_game_next_frame(game), i == 0);
    }
    assert_ok(xn_game_destroy(game));
}

static void keep_text(void *user, const char *text) { strncat(user, text, 4); }

TEST(typed_text_comes_as_utf8_without_controls_or_half_characters) {
    char typed[64] = "";
    xn_game *game = open_game((xn_game_desc){.on_text = keep_text, .user = typed});
    for (const wchar_t *unit = L"a\r\b\xe9\xd83d\xde80\xde80\xd83dz"; *unit; unit++)
        PostMessageW(game_window(), WM_CHAR, *unit, 0);
    xn_game_next_frame(game);
    assert_string_equal(typed, "aé🚀z");
    xn_game_destroy(game);
}

/* Before any game, which would load the real one for good. */
__attribute__((constructor)) static void load_stand_in(void) { LoadLibraryW(L"xinput\\xinput1_4.dll"); }

TEST(a_gamepad_takes_the_first_player_until_it_is_unplugged) {
    const XINPUT_GAMEPAD **sockets = (void *)GetProcAddress(GetModuleHandleW(L"xinput1_4.dll"), "sockets");
    assert_non_null(sockets);
    xn_game *game = open_game((xn_game_desc){0});
    assert_false(xn_gamepad_get(game, 0).connected);
    sockets[2] = &(XINPUT_GAMEPAD){.wButtons = XINPUT_GAMEPAD_Y, .sThumbLY = INT16_MAX, .bRightTrigger = 51};
    SendMessageW(game_window(), WM_DEVICECHANGE, 0, 0);
    xn_game_next_frame(game);
    assert_true(xn_gamepad_pressed(game, 0, XN_GAMEPAD_Y) && !xn_gamepad_down(game, 0, XN_GAMEPAD_GUIDE));
    assert_float_equal(xn_gamepad_get(game, 0).left_stick.y, -1, 1e-3);
    assert_float_equal(xn_gamepad_get(game, 0).right_trigger, 0.2, 1e-3);

    sockets[2] = NULL;
    xn_game_next_frame(game);
    assert_true(xn_gamepad_released(game, 0, XN_GAMEPAD_Y) && !xn_gamepad_get(game, 0).connected);
    xn_game_destroy(game);
}
