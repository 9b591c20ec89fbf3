#include "game/script.h"

#include <string.h>
#include <strings.h>

enum { MAX_WORDS = 4 };

typedef struct word {
    const char *text;
    int length;
} word;

/* Each list names consecutive buttons. */
static const struct {
    int first;
    const char *names;
} buttons[] = {
    {XN_KEY_A,
     "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 Enter Escape Backspace "
     "Tab Space Minus Equals LeftBracket RightBracket Backslash"},
    {XN_KEY_SEMICOLON,
     "Semicolon Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 "
     "F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left "
     "Down Up NumLock NumDivide NumMultiply NumMinus NumPlus NumEnter Num1 Num2 Num3 Num4 "
     "Num5 Num6 Num7 Num8 Num9 Num0 NumPeriod"},
    {XN_KEY_LEFT_CONTROL,
     "LeftControl LeftShift LeftAlt LeftSuper RightControl RightShift RightAlt RightSuper"},
    {XN_FIRST_MOUSE_BUTTON, "MouseLeft MouseMiddle MouseRight MouseX1 MouseX2"},
    {XN_FIRST_GAMEPAD_BUTTON, "GamepadA GamepadB GamepadX GamepadY GamepadBack GamepadGuide GamepadStart "
                              "GamepadLeftStick GamepadRightStick GamepadLeftShoulder GamepadRightShoulder "
                              "GamepadUp GamepadDown GamepadLeft GamepadRight"},
};

static const char action_names[] = "press release tap mouse wheel left-stick right-stick triggers";

/* Empty at the end of the line, and at a comment. */
static word next_word(const char **text) {
    const char *start = *text + strspn(*text, " \t");
    *text = start + strcspn(start, " \t\r\n#");
    return (word){start, (int)(*text - start)};
}

static int find_name(const char *names, word wanted) {
    int index = 0;
    for (word name = next_word(&names); name.length; name = next_word(&names), index++)
        if (name.length == wanted.length && !strncasecmp(name.text, wanted.text, (size_t)name.length))
            return index;
    return -1;
}

static int find_button(word name) {
    for (size_t i = 0; i < XN_COUNT_OF(buttons); i++) {
        int index = find_name(buttons[i].names, name);
        if (index >= 0) return buttons[i].first + index;
    }
    return -1;
}

/* Not strtod, whose decimal point follows the program's locale. */
static bool parse_number(word number, double *value) {
    enum { MAX_LENGTH = 15 };
    double digits = 0, divisor = 1;
    bool negative = number.length && number.text[0] == '-', fraction = false, any = false;
    for (int i = negative; i < number.length; i++) {
        char character = number.text[i];
        if (character == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (character < '0' || character > '9') return false;
        digits = digits * 10 + (character - '0');
        divisor *= fraction ? 10 : 1;
        any = true;
    }
    *value = (negative ? -digits : digits) / divisor;
    return any && number.length <= MAX_LENGTH;
}

/* Returns what was expected in place of words[*at], or NULL. */
static const char *parse_action(const word *words, uint64_t earliest, xn_action *action, int *at) {
    double frame, x, y;
    if (!parse_number(words[*at], &frame) || frame < (double)earliest || frame != (double)(uint64_t)frame)
        return "a frame number from 1, no lower than the one before";
    int kind = find_name(action_names, words[++*at]);
    if (kind < 0) return "press, release, tap, mouse, wheel, left-stick, right-stick or triggers";
    *action = (xn_action){.frame = (uint64_t)frame, .kind = (xn_action_kind)kind};
    if (kind <= XN_ACTION_TAP) {
        action->button = find_button(words[++*at]);
        if (action->button < 0) return "the name of a key or button";
    } else {
        if (!parse_number(words[++*at], &x)) return "a number";
        if (!parse_number(words[++*at], &y)) return "a second number";
        action->value = (xn_vec2){(float)x, (float)y};
    }
    return words[++*at].length ? "the end of the line" : NULL;
}

xn_result xn_script_parse(xn_context *context, xn_script *script, const char *text) {
    xn_action action = {.frame = 1};
    if (!strncmp(text, "\xef\xbb\xbf", 3)) text += 3;
    for (size_t line = 1; *text; line++) {
        word words[MAX_WORDS + 1];
        for (size_t i = 0; i < XN_COUNT_OF(words); i++) words[i] = next_word(&text);
        text += strcspn(text, "\r\n");
        text += *text == '\r';
        text += *text == '\n';
        if (!words[0].length) continue;

        int at = 0;
        const char *expected = parse_action(words, action.frame, &action, &at);
        if (expected)
            return XN_FAIL(context, XN_BAD_DATA, "line %zu of the input script has '%.*s' in place of %s",
                           line, XN_MIN(words[at].length, 40), words[at].text, expected);
        XN_TRY(XN_PUSH(context, &script->actions, action));
    }
    return XN_OK;
}

static void set_axes(xn_input *input, xn_axis first, xn_vec2 value) {
    input->connected[0] = true;
    input->axes[0][first] = XN_CLAMP(value.x, -1, 1);
    input->axes[0][first + 1] = XN_CLAMP(value.y, -1, 1);
}

static void play(const xn_action *action, xn_input *input) {
    xn_vec2 value = action->value, *motion = &input->changes.motion, *wheel = &input->changes.wheel;
    switch (action->kind) {
    case XN_ACTION_MOUSE:
        *motion = (xn_vec2){motion->x + value.x - input->mouse.x, motion->y + value.y - input->mouse.y};
        input->mouse = value;
        input->follows_window_mouse = false;
        break;
    case XN_ACTION_WHEEL: *wheel = (xn_vec2){wheel->x + value.x, wheel->y + value.y}; break;
    case XN_ACTION_LEFT_STICK: set_axes(input, XN_AXIS_LEFT_X, value); break;
    case XN_ACTION_RIGHT_STICK: set_axes(input, XN_AXIS_RIGHT_X, value); break;
    case XN_ACTION_TRIGGERS: set_axes(input, XN_AXIS_LEFT_TRIGGER, value); break;
    default:
        if (action->button >= XN_FIRST_GAMEPAD_BUTTON) input->connected[0] = true;
        if (action->kind != XN_ACTION_RELEASE) xn_input_set_button(input, action->button, true);
        if (action->kind != XN_ACTION_PRESS) xn_input_set_button(input, action->button, false);
    }
}

void xn_script_play(xn_script *script, uint64_t frame, xn_input *input) {
    while (script->played < script->actions.count && script->actions.items[script->played].frame <= frame)
        play(&script->actions.items[script->played++], input);
}
