/* Gamepads, through XInput. */
#include "base/library.h"
#include "base/time.h"
#include "game/win32/win32_window.h"

enum { NO_USER = XUSER_MAX_COUNT };
_Static_assert(XUSER_MAX_COUNT <= XN_MAX_GAMEPADS, "every gamepad finds a player");

void xn_win32_find_xinput(xn_gamepads *gamepads) {
    for (int player = 0; player < XN_MAX_GAMEPADS; player++) gamepads->users[player] = NO_USER;
    void *library = xn_library_open("xinput1_4.dll");
    if (library)
        gamepads->get_state = (__typeof__(gamepads->get_state))xn_library_symbol(library, "XInputGetState");
}

static void take_state(xn_input *input, int player, const XINPUT_GAMEPAD *pad) {
    /* Windows keeps the Guide button for itself. */
    static const WORD buttons[XN_GAMEPAD_BUTTON_COUNT] = {
        [XN_GAMEPAD_A] = XINPUT_GAMEPAD_A,
        [XN_GAMEPAD_B] = XINPUT_GAMEPAD_B,
        [XN_GAMEPAD_X] = XINPUT_GAMEPAD_X,
        [XN_GAMEPAD_Y] = XINPUT_GAMEPAD_Y,
        [XN_GAMEPAD_BACK] = XINPUT_GAMEPAD_BACK,
        [XN_GAMEPAD_START] = XINPUT_GAMEPAD_START,
        [XN_GAMEPAD_LEFT_STICK] = XINPUT_GAMEPAD_LEFT_THUMB,
        [XN_GAMEPAD_RIGHT_STICK] = XINPUT_GAMEPAD_RIGHT_THUMB,
        [XN_GAMEPAD_LEFT_SHOULDER] = XINPUT_GAMEPAD_LEFT_SHOULDER,
        [XN_GAMEPAD_RIGHT_SHOULDER] = XINPUT_GAMEPAD_RIGHT_SHOULDER,
        [XN_GAMEPAD_UP] = XINPUT_GAMEPAD_DPAD_UP,
        [XN_GAMEPAD_DOWN] = XINPUT_GAMEPAD_DPAD_DOWN,
        [XN_GAMEPAD_LEFT] = XINPUT_GAMEPAD_DPAD_LEFT,
        [XN_GAMEPAD_RIGHT] = XINPUT_GAMEPAD_DPAD_RIGHT};
    for (int button = 0; button < XN_GAMEPAD_BUTTON_COUNT; button++)
        xn_input_set_button(input, xn_gamepad_button_number(player, button), pad->wButtons & buttons[button]);
    float *axes = input->axes[player];
    axes[XN_AXIS_LEFT_X] = (float)pad->sThumbLX / INT16_MAX;
    axes[XN_AXIS_LEFT_Y] = (float)-pad->sThumbLY / INT16_MAX;
    axes[XN_AXIS_RIGHT_X] = (float)pad->sThumbRX / INT16_MAX;
    axes[XN_AXIS_RIGHT_Y] = (float)-pad->sThumbRY / INT16_MAX;
    axes[XN_AXIS_LEFT_TRIGGER] = (float)pad->bLeftTrigger / UINT8_MAX;
    axes[XN_AXIS_RIGHT_TRIGGER] = (float)pad->bRightTrigger / UINT8_MAX;
}

/* The player who has that gamepad, or with NO_USER the first who has none; else -1. */
static int find_player(const xn_gamepads *gamepads, DWORD user) {
    for (int player = 0; player < XN_MAX_GAMEPADS; player++)
        if (gamepads->users[player] == user) return player;
    return -1;
}

void xn_win32_poll_gamepads(xn_gamepads *gamepads, xn_input *input) {
    /* Asking about an empty socket is slow. */
    bool searches = xn_now() >= gamepads->next_search;
    if (searches) gamepads->next_search = xn_now() + 2 * (int64_t)XN_SECOND;
    for (DWORD user = 0; gamepads->get_state && user < XUSER_MAX_COUNT; user++) {
        int player = find_player(gamepads, user);
        if (player < 0 && !searches) continue;
        XINPUT_STATE state;
        if (gamepads->get_state(user, &state) == ERROR_SUCCESS) {
            if (player < 0) gamepads->users[player = find_player(gamepads, NO_USER)] = user;
            input->connected[player] = true;
            take_state(input, player, &state.Gamepad);
        } else if (player >= 0) {
            gamepads->users[player] = NO_USER;
            xn_input_disconnect(input, player);
        }
    }
}
