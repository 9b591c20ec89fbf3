/* Turns keyboard and mouse messages into input state. */
#include "base/windows/wide.h"
#include "game/win32/win32_window.h"

#include <windowsx.h>

enum { EXTENDED = 0x80, KEY_102ND = 100, KEY_MENU = 101 }; /* the last two are USB's numbers */

/* By scan code, which is a key's place whatever the layout. */
/* clang-format off */
static const uint8_t keys[2 * EXTENDED] = {
    [0x01] = XN_KEY_ESCAPE, XN_KEY_1, XN_KEY_2, XN_KEY_3, XN_KEY_4, XN_KEY_5, XN_KEY_6, XN_KEY_7, XN_KEY_8,
    XN_KEY_9, XN_KEY_0, XN_KEY_MINUS, XN_KEY_EQUALS, XN_KEY_BACKSPACE,
    [0x0f] = XN_KEY_TAB, XN_KEY_Q, XN_KEY_W, XN_KEY_E, XN_KEY_R, XN_KEY_T, XN_KEY_Y, XN_KEY_U, XN_KEY_I,
    XN_KEY_O, XN_KEY_P, XN_KEY_LEFT_BRACKET, XN_KEY_RIGHT_BRACKET, XN_KEY_ENTER,
    [0x1d] = XN_KEY_LEFT_CONTROL, XN_KEY_A, XN_KEY_S, XN_KEY_D, XN_KEY_F, XN_KEY_G, XN_KEY_H, XN_KEY_J,
    XN_KEY_K, XN_KEY_L, XN_KEY_SEMICOLON, XN_KEY_APOSTROPHE, XN_KEY_GRAVE,
    [0x2a] = XN_KEY_LEFT_SHIFT, XN_KEY_BACKSLASH, XN_KEY_Z, XN_KEY_X, XN_KEY_C, XN_KEY_V, XN_KEY_B, XN_KEY_N,
    XN_KEY_M, XN_KEY_COMMA, XN_KEY_PERIOD, XN_KEY_SLASH, XN_KEY_RIGHT_SHIFT,
    [0x37] = XN_KEY_NUM_MULTIPLY, XN_KEY_LEFT_ALT, XN_KEY_SPACE, XN_KEY_CAPS_LOCK,
    [0x3b] = XN_KEY_F1, XN_KEY_F2, XN_KEY_F3, XN_KEY_F4, XN_KEY_F5, XN_KEY_F6, XN_KEY_F7, XN_KEY_F8, XN_KEY_F9,
    XN_KEY_F10, XN_KEY_PAUSE, XN_KEY_SCROLL_LOCK,
    [0x47] = XN_KEY_NUM_7, XN_KEY_NUM_8, XN_KEY_NUM_9, XN_KEY_NUM_MINUS, XN_KEY_NUM_4, XN_KEY_NUM_5,
    XN_KEY_NUM_6, XN_KEY_NUM_PLUS, XN_KEY_NUM_1, XN_KEY_NUM_2, XN_KEY_NUM_3, XN_KEY_NUM_0, XN_KEY_NUM_PERIOD,
    [0x56] = KEY_102ND, XN_KEY_F11, XN_KEY_F12,
    [EXTENDED | 0x1c] = XN_KEY_NUM_ENTER, XN_KEY_RIGHT_CONTROL,
    [EXTENDED | 0x35] = XN_KEY_NUM_DIVIDE, XN_KEY_RIGHT_SHIFT, XN_KEY_PRINT_SCREEN, XN_KEY_RIGHT_ALT,
    [EXTENDED | 0x45] = XN_KEY_NUM_LOCK, XN_KEY_PAUSE, XN_KEY_HOME, XN_KEY_UP, XN_KEY_PAGE_UP,
    [EXTENDED | 0x4b] = XN_KEY_LEFT,
    [EXTENDED | 0x4d] = XN_KEY_RIGHT,
    [EXTENDED | 0x4f] = XN_KEY_END, XN_KEY_DOWN, XN_KEY_PAGE_DOWN, XN_KEY_INSERT, XN_KEY_DELETE,
    [EXTENDED | 0x5b] = XN_KEY_LEFT_SUPER, XN_KEY_RIGHT_SUPER, KEY_MENU};
/* clang-format on */

static void take_key(xn_input *input, const xn_win32_message *message) {
    WORD flags = HIWORD(message->lparam);
    /* A key that a program sends may have no scan code. */
    UINT scan = LOBYTE(flags) ? LOBYTE(flags) : MapVirtualKeyW((UINT)message->wparam, MAPVK_VK_TO_VSC);
    int key = scan < EXTENDED ? keys[scan | (flags & KF_EXTENDED ? EXTENDED : 0)] : 0;
    bool down = !(flags & KF_UP);
    if (!key || (down && flags & KF_REPEAT && key != XN_KEY_LEFT_SHIFT && key != XN_KEY_RIGHT_SHIFT)) return;
    /* Windows tells only of Print Screen's release, and of only the last release of the two Shifts. */
    if (key == XN_KEY_PRINT_SCREEN) xn_input_set_button(input, key, true);
    xn_input_set_button(input, key, down);
    if (!down && message->wparam == VK_SHIFT && GetKeyState(VK_SHIFT) >= 0) {
        xn_input_set_button(input, XN_KEY_LEFT_SHIFT, false);
        xn_input_set_button(input, XN_KEY_RIGHT_SHIFT, false);
    }
}

static void take_character(xn_window *window, wchar_t unit) {
    const wchar_t units[] = {window->high_surrogate, unit, 0};
    window->high_surrogate = IS_HIGH_SURROGATE(unit) ? unit : 0;
    char text[8];
    if (window->on_text && unit >= ' ' && unit != 0x7f &&
        xn_narrow(IS_SURROGATE_PAIR(units[0], unit) ? units : units + 1, text, sizeof text))
        window->on_text(window->user, text);
}

static void release_buttons(xn_input *input, int first, int end) {
    for (int number = first; number < end; number++) xn_input_set_button(input, number, false);
}

/* Each of these messages tells the place and every button. */
static void take_mouse(xn_window *window, const xn_win32_message *message) {
    static const WPARAM buttons[XN_MOUSE_BUTTON_COUNT] = {MK_LBUTTON, MK_MBUTTON, MK_RBUTTON, MK_XBUTTON1,
                                                          MK_XBUTTON2};
    xn_input *input = window->input;
    xn_vec2 at = {(float)GET_X_LPARAM(message->lparam), (float)GET_Y_LPARAM(message->lparam)};
    if (window->has_mouse) {
        input->changes.window_motion.x += at.x - input->window_mouse.x;
        input->changes.window_motion.y += at.y - input->window_mouse.y;
    } else {
        TrackMouseEvent(&(TRACKMOUSEEVENT){sizeof(TRACKMOUSEEVENT), TME_LEAVE, window->handle, 0});
    }
    input->window_mouse = at;
    window->has_mouse = input->follows_window_mouse = true;
    if (message->message == WM_MOUSEMOVE) return;

    bool any = false;
    for (int i = 0; i < XN_MOUSE_BUTTON_COUNT; i++) {
        any |= (message->wparam & buttons[i]) != 0;
        xn_input_set_button(input, XN_FIRST_MOUSE_BUTTON + i, message->wparam & buttons[i]);
    }
    /* So that a drag that ends outside the window still ends. */
    if (any)
        SetCapture(window->handle);
    else
        ReleaseCapture();
}

static float notches(const xn_win32_message *message) {
    return (float)GET_WHEEL_DELTA_WPARAM(message->wparam) / WHEEL_DELTA;
}

bool xn_win32_take_input(xn_window *window, const xn_win32_message *message) {
    xn_input *input = window->input;
    switch (message->message) {
    case WM_KEYDOWN:
    case WM_KEYUP:
    case WM_SYSKEYDOWN:
    case WM_SYSKEYUP: take_key(input, message); return false; /* Alt+F4 is Windows' own */
    case WM_CHAR: take_character(window, (wchar_t)message->wparam); return true;
    case WM_KILLFOCUS: release_buttons(input, 0, XN_FIRST_GAMEPAD_BUTTON); return false;
    case WM_MOUSELEAVE: window->has_mouse = false; return true;
    case WM_MOUSEWHEEL: input->changes.wheel.y += notches(message); return true;
    case WM_MOUSEHWHEEL: input->changes.wheel.x += notches(message); return true;
    case WM_DEVICECHANGE: window->gamepads.next_search = 0; return false;
    default:
        if (message->message < WM_MOUSEFIRST || message->message > WM_MOUSELAST) return false;
        take_mouse(window, message);
        return true;
    }
}
