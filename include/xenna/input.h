/* A game's keyboard, mouse and gamepads.
 *
 * "Down" is the state now. "Pressed" and "released" are true in exactly one update, even for a tap
 * that ends before the update comes. Outside the update loop they cover the whole frame.
 * A NULL game, or a value outside its enum or range, reads as up or as 0. */
#ifndef XENNA_INPUT_H
#define XENNA_INPUT_H

#include <xenna/types.h>

XN_BEGIN_DECLS

typedef struct xn_game xn_game;

/* A key's place on the keyboard, named as on a US one, so that W, A, S and D stay together on any
 * layout. The numbers are USB's, and any SDL_Scancode may be passed as one. */
/* clang-format off */
typedef enum xn_key {
    XN_KEY_A = 4, XN_KEY_B, XN_KEY_C, XN_KEY_D, XN_KEY_E, XN_KEY_F, XN_KEY_G, XN_KEY_H, XN_KEY_I, XN_KEY_J,
    XN_KEY_K, XN_KEY_L, XN_KEY_M, XN_KEY_N, XN_KEY_O, XN_KEY_P, XN_KEY_Q, XN_KEY_R, XN_KEY_S, XN_KEY_T,
    XN_KEY_U, XN_KEY_V, XN_KEY_W, XN_KEY_X, XN_KEY_Y, XN_KEY_Z,
    XN_KEY_1, XN_KEY_2, XN_KEY_3, XN_KEY_4, XN_KEY_5, XN_KEY_6, XN_KEY_7, XN_KEY_8, XN_KEY_9, XN_KEY_0,
    XN_KEY_ENTER, XN_KEY_ESCAPE, XN_KEY_BACKSPACE, XN_KEY_TAB, XN_KEY_SPACE,
    XN_KEY_MINUS, XN_KEY_EQUALS, XN_KEY_LEFT_BRACKET, XN_KEY_RIGHT_BRACKET, XN_KEY_BACKSLASH,
    XN_KEY_SEMICOLON = 51, XN_KEY_APOSTROPHE, XN_KEY_GRAVE, XN_KEY_COMMA, XN_KEY_PERIOD, XN_KEY_SLASH,
    XN_KEY_CAPS_LOCK,
    XN_KEY_F1, XN_KEY_F2, XN_KEY_F3, XN_KEY_F4, XN_KEY_F5, XN_KEY_F6, XN_KEY_F7, XN_KEY_F8, XN_KEY_F9,
    XN_KEY_F10, XN_KEY_F11, XN_KEY_F12, XN_KEY_PRINT_SCREEN, XN_KEY_SCROLL_LOCK, XN_KEY_PAUSE,
    XN_KEY_INSERT, XN_KEY_HOME, XN_KEY_PAGE_UP, XN_KEY_DELETE, XN_KEY_END, XN_KEY_PAGE_DOWN,
    XN_KEY_RIGHT, XN_KEY_LEFT, XN_KEY_DOWN, XN_KEY_UP,
    XN_KEY_NUM_LOCK, XN_KEY_NUM_DIVIDE, XN_KEY_NUM_MULTIPLY, XN_KEY_NUM_MINUS, XN_KEY_NUM_PLUS,
    XN_KEY_NUM_ENTER, XN_KEY_NUM_1, XN_KEY_NUM_2, XN_KEY_NUM_3, XN_KEY_NUM_4, XN_KEY_NUM_5, XN_KEY_NUM_6,
    XN_KEY_NUM_7, XN_KEY_NUM_8, XN_KEY_NUM_9, XN_KEY_NUM_0, XN_KEY_NUM_PERIOD,
    XN_KEY_LEFT_CONTROL = 224, XN_KEY_LEFT_SHIFT, XN_KEY_LEFT_ALT, XN_KEY_LEFT_SUPER,
    XN_KEY_RIGHT_CONTROL, XN_KEY_RIGHT_SHIFT, XN_KEY_RIGHT_ALT, XN_KEY_RIGHT_SUPER,
    XN_KEY_COUNT = 512
} xn_key;
/* clang-format on */

/* A key's state and its changes. A held key's auto-repeat is not a press. */
XN_API bool xn_key_down(const xn_game *game, xn_key key);
XN_API bool xn_key_pressed(const xn_game *game, xn_key key);
XN_API bool xn_key_released(const xn_game *game, xn_key key);

typedef enum xn_mouse_button {
    XN_MOUSE_LEFT,
    XN_MOUSE_MIDDLE,
    XN_MOUSE_RIGHT,
    XN_MOUSE_X1,
    XN_MOUSE_X2,
    XN_MOUSE_BUTTON_COUNT
} xn_mouse_button;

/* A mouse button's state and its changes. */
XN_API bool xn_mouse_down(const xn_game *game, xn_mouse_button button);
XN_API bool xn_mouse_pressed(const xn_game *game, xn_mouse_button button);
XN_API bool xn_mouse_released(const xn_game *game, xn_mouse_button button);

/* In the logical units that the game draws in. On a black bar it is outside the logical size. */
XN_API xn_vec2 xn_mouse_position(const xn_game *game);

/* How far the mouse moved, and how many notches its wheel turned (y is positive away from the user).
 * Like a press, each movement is counted in one update. */
XN_API xn_vec2 xn_mouse_motion(const xn_game *game);
XN_API xn_vec2 xn_mouse_wheel(const xn_game *game);

/* A gamepad takes the lowest free `player` from 0 to 3, and keeps it until it is unplugged. */
enum { XN_MAX_GAMEPADS = 4 };

/* By their places on an Xbox controller. */
typedef enum xn_gamepad_button {
    XN_GAMEPAD_A,
    XN_GAMEPAD_B,
    XN_GAMEPAD_X,
    XN_GAMEPAD_Y,
    XN_GAMEPAD_BACK,
    XN_GAMEPAD_GUIDE,
    XN_GAMEPAD_START,
    XN_GAMEPAD_LEFT_STICK,
    XN_GAMEPAD_RIGHT_STICK,
    XN_GAMEPAD_LEFT_SHOULDER,
    XN_GAMEPAD_RIGHT_SHOULDER,
    XN_GAMEPAD_UP,
    XN_GAMEPAD_DOWN,
    XN_GAMEPAD_LEFT,
    XN_GAMEPAD_RIGHT,
    XN_GAMEPAD_BUTTON_COUNT
} xn_gamepad_button;

/* Sticks reach a length of 1, with y down as on screen, and read 0 near their centre. Triggers run
 * from 0 to 1. */
typedef struct xn_gamepad {
    bool connected;
    xn_vec2 left_stick, right_stick;
    float left_trigger, right_trigger;
} xn_gamepad;

/* A gamepad's sticks and triggers, and a button's state and its changes. */
XN_API xn_gamepad xn_gamepad_get(const xn_game *game, int player);
XN_API bool xn_gamepad_down(const xn_game *game, int player, xn_gamepad_button button);
XN_API bool xn_gamepad_pressed(const xn_game *game, int player, xn_gamepad_button button);
XN_API bool xn_gamepad_released(const xn_game *game, int player, xn_gamepad_button button);

XN_END_DECLS

#endif
