/* Making a game, and its loop. */
#include "game/game.h"

#include "base/file.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>
#include <xenna/image.h>
#include <xenna/registry.h>
#include <xenna/target.h>

static xn_result set_up_clock(xn_game *game, const xn_game_desc *desc) {
    if (desc->step != 0 && !(desc->step >= 0.0001f && desc->step <= 10))
        return XN_FAIL(&game->context, XN_INVALID_ARGUMENT, "step is %g, outside 0.0001 to 10 seconds",
                       desc->step);
    game->clock.step = (int64_t)((desc->step != 0 ? desc->step : 1.0f / 60) * (double)XN_SECOND);
    game->clock.variable = desc->variable_step;
    game->swap_interval = desc->device.swap_interval ? desc->device.swap_interval : !desc->device.no_vsync;
    return XN_OK;
}

static xn_result load_script(xn_game *game, const char *text) {
    char space[XN_PATH_SIZE];
    const char *path = xn_setting("XN_INPUT_SCRIPT", space);
    if (!path) return text ? xn_script_parse(&game->context, &game->script, text) : XN_OK;
    uint8_t *file;
    size_t size;
    XN_TRY(xn_read_file(&game->context, path, &file, &size));
    xn_result result = XN_BAD_DATA;
    if (memchr(file, 0, size))
        xn_report(&game->context, result, "the input script %s is not UTF-8 text", path);
    else
        result = xn_script_parse(&game->context, &game->script, (const char *)file);
    xn_release(&game->context, file);
    return result;
}

static xn_result start_capture(xn_game *game, const xn_game_desc *desc, const char *path) {
    char space[XN_PATH_SIZE];
    const char *setting = xn_setting("XN_CAPTURE_FRAME", space);
    char *end = NULL;
    long frame = setting ? strtol(setting, &end, 10) : desc->capture.frame;
    if (setting && (*end || frame < 1 || frame > INT32_MAX))
        return XN_FAIL(&game->context, XN_INVALID_ARGUMENT, "XN_CAPTURE_FRAME is '%s', not a frame from 1",
                       setting);
    game->capture_frame = (uint64_t)XN_MAX(frame, 1);
    game->capture_path = xn_duplicate(&game->context, path, strlen(path) + 1);
    if (!game->capture_path) return XN_OUT_OF_MEMORY;
    game->device = xn_device_create(&desc->device);
    return game->device ? XN_OK : XN_NOT_SUPPORTED;
}

static bool runs_natively(const xn_renderer_desc *renderer) {
    xn_availability found = renderer->probe ? renderer->probe() : (xn_availability){.available = true};
    return renderer->category != XN_CATEGORY_DIAGNOSTIC && found.available && !found.emulated;
}

static xn_result open_window(xn_game *game, const xn_game_desc *desc) {
    const xn_renderer_desc *renderer = desc->device.custom_renderer;
    char space[XN_PATH_SIZE];
    bool named = renderer || desc->device.renderer || xn_setting("XN_RENDERER", space);
    if (!renderer) renderer = xn_renderer_choose(desc->device.renderer, &desc->device.hooks);
    if (!renderer) return XN_NOT_SUPPORTED;
    game->shows_frames = renderer->window_kind != XN_WINDOW_NONE;
    game->device = xn_window_open(game->window, desc, renderer);

    /* A GPU that works off screen may be out of the display's reach, as over a remote connection. */
    bool is_later = false;
    for (int i = 0; i < xn_renderer_count() && !game->device && !named; i++) {
        const xn_renderer_desc *next = xn_renderer_at(i);
        if (is_later && runs_natively(next)) game->device = xn_window_open(game->window, desc, next);
        is_later |= next == renderer;
    }
    return game->device ? XN_OK : XN_NOT_SUPPORTED;
}

static xn_result start(xn_game *game, const xn_game_desc *desc) {
    if (desc->device.surface)
        return XN_FAIL(&game->context, XN_INVALID_ARGUMENT,
                       "device.surface is set, but the game makes its own");
    if (desc->capture.frame < 0)
        return XN_FAIL(&game->context, XN_INVALID_ARGUMENT, "capture.frame is %d, below 0",
                       desc->capture.frame);
    XN_TRY(set_up_clock(game, desc));
    XN_TRY(load_script(game, desc->input_script));

    char space[XN_PATH_SIZE];
    const char *forced = xn_setting("XN_CAPTURE", space), *path = forced ? forced : desc->capture.path;
    if (!forced && (!path || desc->capture.only_without_display))
        XN_TRY(xn_window_connect(&game->context, desc, path != NULL, &game->window));
    return path && !game->window ? start_capture(game, desc, path) : open_window(game, desc);
}

xn_game *xn_game_create(const xn_game_desc *desc) {
    static const xn_game_desc defaults;
    if (!desc) desc = &defaults;
    xn_context context;
    xn_context_init(&context, &desc->device.hooks, __func__);
    xn_game *game = xn_allocate_zeroed(&context, sizeof *game);
    if (!game) return NULL;
    game->context = context;
    if (start(game, desc) == XN_OK) return game;
    xn_game_destroy(game);
    return NULL;
}

xn_result xn_game_destroy(xn_game *game) {
    if (!game) return XN_INVALID_ARGUMENT;
    /* A loop that was left with `break` has not saved its capture yet. */
    xn_game_quit(game);
    if (game->capture_path && game->clock.frame) xn_game_next_frame(game);

    xn_result failure = game->failure;
    xn_context context = game->context;
    xn_device_destroy(game->device);
    xn_window_disconnect(game->window);
    XN_ARRAY_FREE(&context, &game->script.actions);
    xn_arena_free(&context, &game->paths);
    xn_release(&context, game->capture_path);
    xn_release(&context, game);
    return failure;
}

static bool awaits_context(xn_game *game) {
    return xn_window_poll(game->window, &game->input).awaits_context;
}

/* A browser reports and restores a lost context in its own time, and the game stands still until then. */
static xn_result present(xn_game *game) {
    xn_result result = xn_present(game->device);
    while (result == XN_DEVICE_LOST && game->window) {
        if (!awaits_context(game)) xn_sleep_until(xn_now() + XN_SECOND / 10);
        if (!awaits_context(game)) break;
        while (awaits_context(game)) xn_sleep_until(xn_now() + XN_SECOND / 100);
        result = xn_present(game->device);
    }
    return result;
}

static xn_result end_frame(xn_game *game) {
    if (game->capture_path && (game->quitting || game->clock.frame == game->capture_frame)) {
        game->quitting = true;
        XN_TRY(xn_save_png(game->device, XN_BACK_BUFFER, game->capture_path));
    }
    return present(game);
}

static void place_mouse(xn_game *game) {
    xn_input *input = &game->input;
    xn_presentation_info shown = xn_device_get_presentation(game->device);
    if (input->follows_window_mouse) input->mouse = xn_window_to_logical(game->device, input->window_mouse);
    xn_vec2 motion = input->changes.window_motion;
    input->changes.motion =
        (xn_vec2){motion.x * (float)shown.logical_width / (float)shown.destination.width,
                  motion.y * (float)shown.logical_height / (float)shown.destination.height};
}

static xn_result follow_window(xn_game *game) {
    xn_window_status status = xn_window_poll(game->window, &game->input);
    game->quitting |= status.closed;
    /* A little short of the display's period, so that vertical sync sets the pace where it works. */
    game->shortest_frame =
        (int64_t)((game->swap_interval ? game->swap_interval - 0.02 : 0) * XN_SECOND / status.refresh_rate);

    XN_TRY(game->shows_frames ? xn_device_set_surface(game->device, &status.surface)
                              : xn_device_resize(game->device, status.surface.width, status.surface.height));
    place_mouse(game);
    return XN_OK;
}

static xn_result advance(xn_game *game) {
    if (game->clock.frame) XN_TRY(end_frame(game));
    if (game->quitting) return XN_OK;
    xn_input_begin_frame(&game->input);
    int64_t due = game->window ? xn_clock_next_due(&game->clock, game->shortest_frame) : 0;
    if (game->window) {
        xn_sleep_until(due);
        XN_TRY(follow_window(game));
    }
    if (game->quitting) return XN_OK;
    int64_t now = xn_now(); /* a browser may wake the game a little early */
    xn_clock_begin_frame(&game->clock, XN_MAX(now, due), !game->window);
    xn_script_play(&game->script, game->clock.frame, &game->input);
    return XN_OK;
}

bool xn_game_next_frame(xn_game *game) {
    if (!game || game->ended) return false;
    game->context.call = __func__;
    xn_arena_reset(&game->paths);
    game->failure = advance(game);
    game->ended = game->quitting || game->failure != XN_OK;
    return !game->ended;
}

bool xn_game_next_update(xn_game *game) {
    if (!game || game->ended) return false;
    bool updating = xn_clock_next_update(&game->clock);
    game->input.changes_hidden = updating && game->clock.updates_begun > 1;
    return updating;
}

void xn_game_quit(xn_game *game) {
    if (game) game->quitting = true;
}

bool xn_game_is_full_screen(const xn_game *game) {
    return game && xn_device_get_presentation(game->device).full_screen;
}

xn_result xn_game_toggle_full_screen(xn_game *game) {
    return game ? xn_device_set_full_screen(game->device, !xn_game_is_full_screen(game))
                : XN_INVALID_ARGUMENT;
}

xn_result xn_game_set_swap_interval(xn_game *game, int interval) {
    XN_TRY(game ? xn_device_set_swap_interval(game->device, interval) : XN_INVALID_ARGUMENT);
    game->swap_interval = interval;
    return XN_OK;
}

xn_device *xn_game_device(const xn_game *game) { return game ? game->device : NULL; }

xn_game_time xn_game_get_time(const xn_game *game) {
    return game ? xn_clock_read(&game->clock) : (xn_game_time){0};
}

struct SDL_Window *xn_game_window(const xn_game *game) {
    return game && game->window ? xn_window_handle(game->window) : NULL;
}

const char *xn_game_capture_path(const xn_game *game) { return game ? game->capture_path : NULL; }
