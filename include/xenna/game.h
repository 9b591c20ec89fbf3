/* A window, a device and a timed loop, as XNA's Game:
 *
 *     xn_game *game = xn_game_create(&(xn_game_desc){.title = "Ship"});
 *     while (xn_game_next_frame(game)) {
 *         while (xn_game_next_update(game)) update(game);
 *         draw(xn_game_device(game));
 *     }
 *     return xn_game_destroy(game) != XN_OK;
 *
 * A window needs SDL3, which is loaded when one opens. SDL wants the main thread and has one event
 * queue, so a process has one game with a window at a time. A capture needs neither SDL nor a display.
 * A Windows build without SDL3 has a window of its own. */
#ifndef XENNA_GAME_H
#define XENNA_GAME_H

#include <xenna/device.h>
#include <xenna/input.h>

XN_BEGIN_DECLS

union SDL_Event;
struct SDL_Window;

/* Runs the game without a window and at full speed, one step a frame, then saves a frame and ends.
 * The environment's XN_CAPTURE and XN_CAPTURE_FRAME take the place of `path` and `frame`. */
typedef struct xn_capture_desc {
    const char *path;          /* of the PNG; NULL opens a window */
    int frame;                 /* counted from 1; 0 means 1. A game that quits sooner saves its last. */
    bool only_without_display; /* open a window if that is possible */
} xn_capture_desc;

/* The arguments of a window procedure. */
typedef struct xn_win32_message {
    void *window; /* an HWND */
    unsigned message;
    uintptr_t wparam;
    intptr_t lparam;
} xn_win32_message;

typedef struct xn_game_desc {
    const char *title;
    /* Its size is the window's; leave its surface NULL. With a virtual size, the game draws and reads the
     * mouse in those units, whatever the window's size. */
    xn_device_desc device;
    bool resizable; /* the back buffer then follows the window */

    float step;         /* the seconds of one update, from 0.0001 to 10; 0 means 1/60 */
    bool variable_step; /* one update a frame, as long as the frame before it took */

    xn_capture_desc capture;
    /* Lines of "FRAME ACTION", such as "30 press Space"; docs/game-loop.md lists the actions. The
     * environment's XN_INPUT_SCRIPT names a file that takes its place. */
    const char *input_script;

    /* Gets each SDL event during xn_game_next_frame. Returning true hides it from the game, so that
     * a request to quit can be refused, or a key kept for a text field. */
    bool (*on_event)(void *user, const union SDL_Event *event);
    void *user;
    /* The same in a Windows build without SDL3, for each message from the first frame on. It may also be
     * called while the game changes the window. */
    bool (*on_message)(void *user, const xn_win32_message *message);
    /* Gets what the player types, in every kind of window, during xn_game_next_frame: one or more characters
     * in UTF-8, never control ones such as Enter or Backspace. The text lasts until it returns. */
    void (*on_text)(void *user, const char *text);
} xn_game_desc;

/* In seconds of game time, which leaves out what the loop dropped after a long stall. */
typedef struct xn_game_time {
    float elapsed;           /* the update's length; outside the update loop, that of the frame's updates */
    double total;            /* at the end of `elapsed` */
    uint64_t frame;          /* counted from 1 */
    bool running_slowly;     /* the frame has more than one update to catch up on */
    float frames_per_second; /* by the real clock, also in a capture; 0 in the first frame */
} xn_game_time;

/* Opens the window and makes the device, or returns NULL. The other calls take NULL as a game that
 * has failed, so the loop above needs no check. */
XN_API xn_game *xn_game_create(const xn_game_desc *desc);

/* Destroys the device and the window. Gives the error that ended the loop, if one did, and
 * XN_INVALID_ARGUMENT for NULL. */
XN_API xn_result xn_game_destroy(xn_game *game);

/* Presents the frame before, sleeps until the next is due, and reads input. False once the window is
 * closed, the game has quit, the capture is saved or presenting has failed. */
XN_API bool xn_game_next_frame(xn_game *game);

/* True once for each update that the frame is due: at least one, and at most half a second's worth.
 * A simple program may leave this out, and move things by the frame's `elapsed`. */
XN_API bool xn_game_next_update(xn_game *game);

/* Ends the loop after this frame. */
XN_API void xn_game_quit(xn_game *game);

/* Switch between a window and full screen, and ask which it is. Full screen keeps the desktop's mode, and the
 * new size comes with the next frame. In a capture, or where the window system says no, the game stays as it
 * is. */
XN_API xn_result xn_game_toggle_full_screen(xn_game *game);
XN_API bool xn_game_is_full_screen(const xn_game *game);

/* As xn_device_set_swap_interval, and the loop keeps that pace itself where the renderer cannot. */
XN_API xn_result xn_game_set_swap_interval(xn_game *game, int interval);

/* The device to draw with. The game owns it. */
XN_API xn_device *xn_game_device(const xn_game *game);

/* The time of the update that is running, or else of the frame. */
XN_API xn_game_time xn_game_get_time(const xn_game *game);

/* The path of a file that ships with the program: `name`, taken from the executable's folder and not the
 * working one. An absolute name stays as it is. The text lasts until the next frame. NULL on failure. */
XN_API const char *xn_game_path(xn_game *game, const char *name);

/* For SDL's own calls. NULL in a capture, and in a build without SDL3. */
XN_API struct SDL_Window *xn_game_window(const xn_game *game);

/* The file that a capture writes, for the game's life. NULL with a window. */
XN_API const char *xn_game_capture_path(const xn_game *game);

XN_END_DECLS

#endif
