/* Turns the browser's events into input state. A handler that gives true keeps the event from the page. */
#include "game/html5/html5_window.h"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>

/* clang-format off */
EM_JS(void, xn_js_find_corner, (const char *selector, float *corner), {
    const box = document.querySelector(UTF8ToString(selector)).getBoundingClientRect();
    HEAPF32.set([box.left, box.top], corner >> 2);
})
/* clang-format on */

/* A key that types nothing has a name there, such as "Enter" or "Dead". AltGr may come as Ctrl with Alt. */
static bool types_text(const EmscriptenKeyboardEvent *event) {
    const unsigned char *text = (const unsigned char *)event->key;
    if (event->metaKey || (event->ctrlKey && !event->altKey) || text[0] < ' ' || text[0] == 0x7f)
        return false;
    return !text[1] || text[1] > 0x7f;
}

static EM_BOOL take_key(int type, const EmscriptenKeyboardEvent *event, void *user) {
    const xn_window *window = user;
    xn_input *input = window->input;
    if (window->on_text && type == EMSCRIPTEN_EVENT_KEYDOWN && types_text(event))
        window->on_text(window->user, event->key);
    int key = xn_html5_key(event->code);
    if (key && !event->repeat) xn_input_set_button(input, key, type == EMSCRIPTEN_EVENT_KEYDOWN);
    bool is_the_browsers = event->ctrlKey || event->metaKey || key == XN_KEY_F5 || key == XN_KEY_F12;
    return key && !is_the_browsers;
}

/* A key that is let go elsewhere sends nothing. */
static EM_BOOL take_blur(int type, const EmscriptenFocusEvent *event, void *user) {
    (void)type, (void)event;
    for (int number = 0; number < XN_FIRST_GAMEPAD_BUTTON; number++)
        xn_input_set_button(((xn_window *)user)->input, number, false);
    return false;
}

static void move_mouse(xn_input *input, float x, float y, bool counts_as_motion) {
    float corner[2], density = (float)emscripten_get_device_pixel_ratio();
    xn_js_find_corner(XN_CANVAS, corner);
    xn_vec2 place = {(x - corner[0]) * density, (y - corner[1]) * density};
    if (counts_as_motion && input->follows_window_mouse) {
        input->changes.window_motion.x += place.x - input->window_mouse.x;
        input->changes.window_motion.y += place.y - input->window_mouse.y;
    }
    input->window_mouse = place;
    input->follows_window_mouse = true;
}

static EM_BOOL take_mouse(int type, const EmscriptenMouseEvent *event, void *user) {
    xn_input *input = ((xn_window *)user)->input;
    move_mouse(input, (float)event->clientX, (float)event->clientY, true);
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE || event->button >= XN_MOUSE_BUTTON_COUNT) return false;
    int number = XN_FIRST_MOUSE_BUTTON + event->button;
    bool is_press = type == EMSCRIPTEN_EVENT_MOUSEDOWN, is_ours = is_press || input->down[number];
    xn_input_set_button(input, number, is_press);
    return is_ours && event->button != XN_MOUSE_LEFT; /* a plain click gives the canvas the keyboard */
}

static EM_BOOL take_wheel(int type, const EmscriptenWheelEvent *event, void *user) {
    (void)type;
    xn_vec2 *wheel = &((xn_window *)user)->input->changes.wheel;
    double notch = event->deltaMode == DOM_DELTA_PIXEL ? 100 : event->deltaMode == DOM_DELTA_LINE ? 3 : 1;
    wheel->x += (float)(event->deltaX / notch);
    wheel->y -= (float)(event->deltaY / notch);
    return true;
}

/* The first finger down is the mouse with its left button. */
static EM_BOOL take_touch(int type, const EmscriptenTouchEvent *event, void *user) {
    xn_window *window = user;
    bool starts = type == EMSCRIPTEN_EVENT_TOUCHSTART;
    for (const EmscriptenTouchPoint *touch = event->touches; touch < event->touches + event->numTouches;
         touch++) {
        if (!touch->isChanged || (window->is_touched ? touch->identifier != window->finger : !starts))
            continue;
        window->finger = touch->identifier;
        window->is_touched = starts || type == EMSCRIPTEN_EVENT_TOUCHMOVE;
        move_mouse(window->input, (float)touch->clientX, (float)touch->clientY, !starts);
        xn_input_set_button(window->input, XN_FIRST_MOUSE_BUTTON + XN_MOUSE_LEFT, window->is_touched);
    }
    return true;
}

/* A drag goes on outside the canvas, so the whole page is heard for it. */
void xn_html5_listen(xn_window *window, bool on) {
#define LISTEN(event, target, handler)                                                                       \
    emscripten_set_##event##_callback(target, window, false, on ? (handler) : NULL)
    LISTEN(keydown, XN_CANVAS, take_key);
    LISTEN(keyup, XN_CANVAS, take_key);
    LISTEN(blur, XN_CANVAS, take_blur);
    LISTEN(mousedown, XN_CANVAS, take_mouse);
    LISTEN(mouseup, EMSCRIPTEN_EVENT_TARGET_WINDOW, take_mouse);   /* NOLINT(performance-no-int-to-ptr) */
    LISTEN(mousemove, EMSCRIPTEN_EVENT_TARGET_WINDOW, take_mouse); /* NOLINT(performance-no-int-to-ptr) */
    LISTEN(wheel, XN_CANVAS, take_wheel);
    LISTEN(touchstart, XN_CANVAS, take_touch);
    LISTEN(touchmove, XN_CANVAS, take_touch);
    LISTEN(touchend, XN_CANVAS, take_touch);
    LISTEN(touchcancel, XN_CANVAS, take_touch);
#undef LISTEN
}

/* By the browsers' standard layout. */
static void take_gamepad(const EmscriptenGamepadEvent *pad, int player, xn_input *input) {
    enum { LEFT_TRIGGER = 6, RIGHT_TRIGGER = 7 };
    static const uint8_t places[XN_GAMEPAD_BUTTON_COUNT] = {0,  1, 2, 3,  8,  16, 9, 10,
                                                            11, 4, 5, 12, 13, 14, 15};
    for (int button = 0; button < XN_GAMEPAD_BUTTON_COUNT; button++)
        xn_input_set_button(input, xn_gamepad_button_number(player, button),
                            pad->digitalButton[places[button]]);
    float *axes = input->axes[player];
    for (int axis = 0; axis < XN_AXIS_LEFT_TRIGGER; axis++) axes[axis] = (float)pad->axis[axis];
    axes[XN_AXIS_LEFT_TRIGGER] = (float)pad->analogButton[LEFT_TRIGGER];
    axes[XN_AXIS_RIGHT_TRIGGER] = (float)pad->analogButton[RIGHT_TRIGGER];
    input->connected[player] = true;
}

/* A browser numbers gamepads just as players are numbered. */
void xn_html5_read_gamepads(xn_window *window, xn_input *input) {
    int count =
        emscripten_sample_gamepad_data() == EMSCRIPTEN_RESULT_SUCCESS ? emscripten_get_num_gamepads() : 0;
    for (int player = 0; player < XN_MAX_GAMEPADS; player++) {
        EmscriptenGamepadEvent pad = {0};
        if (player < count) emscripten_get_gamepad_status(player, &pad);
        if (pad.connected)
            take_gamepad(&pad, player, input);
        else if (window->has_gamepad[player])
            xn_input_disconnect(input, player);
        window->has_gamepad[player] = pad.connected;
    }
}
