/* A browser's names for the places on a keyboard. */
#include "game/html5/html5_window.h"

#include <string.h>

/* Each run names keys with consecutive numbers. */
static const struct {
    int first;
    const char *names;
} runs[] = {{XN_KEY_A,
             "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS "
             "KeyT KeyU KeyV KeyW KeyX KeyY KeyZ"},
            {XN_KEY_1, "Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0"},
            {XN_KEY_ENTER, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"},
            {XN_KEY_SEMICOLON, "Semicolon Quote Backquote Comma Period Slash CapsLock"},
            {XN_KEY_F1, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause"},
            {XN_KEY_INSERT, "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp"},
            {XN_KEY_NUM_LOCK, "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"},
            {XN_KEY_NUM_1, "Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 "
                           "NumpadDecimal IntlBackslash ContextMenu"},
            {XN_KEY_LEFT_CONTROL,
             "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"}};

int xn_html5_key(const char *code) {
    size_t wanted = strlen(code);
    for (size_t i = 0; i < XN_COUNT_OF(runs); i++) {
        const char *name = runs[i].names;
        for (int key = runs[i].first; *name; key++) {
            size_t length = strcspn(name, " ");
            if (length == wanted && !memcmp(name, code, length)) return key;
            name += length + (name[length] == ' ');
        }
    }
    return 0;
}
