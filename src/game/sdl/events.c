/* Turns SDL's events into input state. */
#include "game/sdl/sdl_window.h"

_Static_assert((int)XN_KEY_COUNT == SDL_SCANCODE_COUNT && (int)XN_KEY_NUM_PERIOD == SDL_SCANCODE_KP_PERIOD &&
                   (int)XN_KEY_BACKSLASH == SDL_SCANCODE_BACKSLASH &&
                   (int)XN_KEY_RIGHT_SUPER == SDL_SCANCODE_RGUI,
               "keys are numbered as SDL's scancodes");
_Static_assert((int)XN_GAMEPAD_RIGHT == SDL_GAMEPAD_BUTTON_DPAD_RIGHT &&
                   (int)XN_AXIS_COUNT == SDL_GAMEPAD_AXIS_COUNT,
               "a gamepad's buttons and axes are numbered as SDL's");

/* The player who has that gamepad, or -1. No gamepad has the id 0, so that finds a free player. */
static int find_player(const xn_window *window, SDL_JoystickID id) {
    for (int player = 0; player < XN_MAX_GAMEPADS; player++)
        if ((window->gamepads[player] ? window->sdl->GetGamepadID(window->gamepads[player]) : 0) == id)
            return player;
    return -1;
}

static void add_gamepad(xn_window *window, SDL_JoystickID id, xn_input *input) {
    int player = find_player(window, 0);
    if (player < 0 || find_player(window, id) >= 0) return;
    window->gamepads[player] = window->sdl->OpenGamepad(id);
    input->connected[player] = window->gamepads[player] != NULL;
}

static void take_gamepad_event(xn_window *window, const SDL_Event *event, xn_input *input) {
    int player = find_player(window, event->gdevice.which); /* all three kinds start alike */
    if (player < 0 || !window->gamepads[player]) return;
    if (event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        window->sdl->CloseGamepad(window->gamepads[player]);
        window->gamepads[player] = NULL;
        xn_input_disconnect(input, player);
    } else if (event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        if (event->gaxis.axis < XN_AXIS_COUNT)
            input->axes[player][event->gaxis.axis] = (float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX;
    } else if (event->gbutton.button < XN_GAMEPAD_BUTTON_COUNT) {
        xn_input_set_button(input, xn_gamepad_button_number(player, event->gbutton.button),
                            event->gbutton.down);
    }
}

static void accumulate(xn_vec2 *sum, float x, float y) { *sum = (xn_vec2){sum->x + x, sum->y + y}; }

static void move_mouse(xn_input *input, float x, float y) {
    input->window_mouse = (xn_vec2){x, y};
    input->follows_window_mouse = true;
}

static void take_event(xn_window *window, const SDL_Event *event, xn_input *input, xn_window_status *status) {
    float density = window->sdl->GetWindowPixelDensity(window->handle);
    switch (event->type) {
    case SDL_EVENT_QUIT: status->closed = true; break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if ((unsigned)event->key.scancode < XN_KEY_COUNT && !event->key.repeat)
            xn_input_set_button(input, (int)event->key.scancode, event->key.down);
        break;
    case SDL_EVENT_TEXT_INPUT:
        if (window->on_text) window->on_text(window->user, event->text.text);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        move_mouse(input, event->button.x * density, event->button.y * density);
        if (event->button.button >= SDL_BUTTON_LEFT && event->button.button <= SDL_BUTTON_X2)
            xn_input_set_button(input, XN_FIRST_MOUSE_BUTTON + event->button.button - SDL_BUTTON_LEFT,
                                event->button.down);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_mouse(input, event->motion.x * density, event->motion.y * density);
        accumulate(&input->changes.window_motion, event->motion.xrel * density, event->motion.yrel * density);
        break;
    case SDL_EVENT_MOUSE_WHEEL: accumulate(&input->changes.wheel, event->wheel.x, event->wheel.y); break;
    case SDL_EVENT_GAMEPAD_ADDED: add_gamepad(window, event->gdevice.which, input); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: take_gamepad_event(window, event, input); break;
    default: break;
    }
}

xn_window_status xn_window_poll(xn_window *window, xn_input *input) {
    const xn_sdl *sdl = window->sdl;
    xn_window_status status = {0};
    for (SDL_Event event; sdl->PollEvent(&event);)
        if (!window->on_event || !window->on_event(window->user, &event))
            take_event(window, &event, input, &status);

    status.surface = xn_sdl_describe_surface(window);
    const SDL_DisplayMode *mode = sdl->GetCurrentDisplayMode(sdl->GetDisplayForWindow(window->handle));
    status.refresh_rate = mode && mode->refresh_rate >= 1 ? mode->refresh_rate : 60;
    return status;
}
