/* The page's canvas as the game's window. */
#include "base/memory.h"
#include "game/html5/html5_window.h"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>
#include <math.h>
#include <xenna/renderer.h>

/* clang-format off */
EM_JS(bool, xn_js_has_canvas, (const char *selector), {
    return typeof document == "object" && document.querySelector(UTF8ToString(selector)) instanceof HTMLCanvasElement;
})

/* With `contain`, its size in the page does not follow its pixels, which follow that size. */
EM_JS(void, xn_js_set_up_canvas, (const char *selector, const char *title, int width, int height, bool resizable), {
    const canvas = document.querySelector(UTF8ToString(selector));
    const style = canvas.style;
    style.contain = "size";
    style.containIntrinsicSize = width + "px " + height + "px";
    if (!resizable) {
        style.width = width + "px";
        style.height = height + "px";
    }
    if (title) document.title = UTF8ToString(title);
    canvas.oncontextmenu = event => event.preventDefault();
    canvas.tabIndex = 0;
    canvas.focus({"preventScroll": true});
})

EM_JS(bool, xn_js_is_lost, (const char *selector), {
    const context = document.querySelector(UTF8ToString(selector)).getContext("webgl2");
    return !!context && context.isContextLost();
})

EM_JS(bool, xn_js_show_pixels, (const char *selector, const void *pixels, int width, int height, size_t pitch), {
    const canvas = document.querySelector(UTF8ToString(selector));
    const context = canvas.getContext("2d", {"alpha": false});
    if (!context) return false;
    if (!canvas.xnImage || canvas.xnImage.width != width || canvas.xnImage.height != height)
        canvas.xnImage = new ImageData(width, height);
    /* Even an opaque canvas darkens a pixel by its alpha. */
    const from = HEAP32, to = new Int32Array(canvas.xnImage.data.buffer), opaque = 255 << 24;
    for (let y = 0, at = 0; y < height; y++)
        for (let x = (pixels + y * pitch) >> 2, end = x + width; x < end; x++) to[at++] = from[x] | opaque;
    context.putImageData(canvas.xnImage, 0, 0);
    return true;
})

EM_JS(bool, xn_js_is_full_screen, (const char *selector), {
    return document.fullscreenElement == document.querySelector(UTF8ToString(selector));
})

/* A browser allows it only soon after a key or a click, and the change comes later. */
EM_JS(void, xn_js_ask_for_full_screen, (const char *selector, bool on), {
    const canvas = document.querySelector(UTF8ToString(selector));
    if (document.fullscreenEnabled) (on ? canvas.requestFullscreen() : document.exitFullscreen()).catch(() => {});
})

EM_JS(void, xn_js_announce_end, (const char *selector), {
    document.querySelector(UTF8ToString(selector)).dispatchEvent(new Event("gameend"));
})
/* clang-format on */

static bool present(void *user, const void *pixels, int width, int height, size_t pitch) {
    (void)user;
    return xn_js_show_pixels(XN_CANVAS, pixels, width, height, pitch);
}

static bool set_full_screen(void *user, bool full_screen) {
    (void)user;
    xn_js_ask_for_full_screen(XN_CANVAS, full_screen);
    return false; /* a later poll tells */
}

/* Also gives the canvas a pixel for each of the screen's. That clears it, so only where its size differs. */
static xn_surface fit_surface(xn_window *window) {
    static const xn_pixel_service pixel_service = {.present = present};
    double width = 0, height = 0, density = emscripten_get_device_pixel_ratio();
    emscripten_get_element_css_size(XN_CANVAS, &width, &height);
    xn_surface surface = {.user = window,
                          .pixels = &pixel_service,
                          .native = {.kind = XN_NATIVE_CANVAS, .display = XN_CANVAS},
                          .width = (int)round(width * density),
                          .height = (int)round(height * density),
                          .display_scale = (float)XN_CLAMP(density, 0.25, 16),
                          .full_screen = xn_js_is_full_screen(XN_CANVAS),
                          .set_full_screen = set_full_screen};
    int old_width = 0, old_height = 0;
    emscripten_get_canvas_element_size(XN_CANVAS, &old_width, &old_height);
    if (surface.width < 1 || surface.height < 1)
        surface.width = surface.height = 0;
    else if (surface.width != old_width || surface.height != old_height)
        emscripten_set_canvas_element_size(XN_CANVAS, surface.width, surface.height);
    return surface;
}

/* A browser does not tell the display's rate. The shortest recent gap between its frames does. */
static EM_BOOL time_refresh(double now, void *user) {
    xn_window *window = user;
    window->refresh_period = XN_CLAMP(now - window->last_refresh, 1, window->refresh_period * 1.01);
    window->last_refresh = now;
    window->frame_request = emscripten_request_animation_frame(time_refresh, window);
    return false;
}

xn_result xn_window_connect(xn_context *context, const xn_game_desc *desc, bool optional,
                            xn_window **window) {
    if (!xn_js_has_canvas(XN_CANVAS))
        return xn_window_refuse(context, "the page has no <canvas id=\"canvas\">", optional);
    xn_window *made = xn_allocate(context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_window){
        .context = context, .on_text = desc->on_text, .user = desc->user, .refresh_period = 1000.0 / 60};
    made->frame_request = emscripten_request_animation_frame(time_refresh, made);
    *window = made;
    return XN_OK;
}

void xn_window_disconnect(xn_window *window) {
    if (!window) return;
    xn_html5_listen(window, false);
    emscripten_cancel_animation_frame(window->frame_request);
    xn_js_announce_end(XN_CANVAS);
    xn_release(window->context, window);
}

xn_device *xn_window_open(xn_window *window, const xn_game_desc *desc, const xn_renderer_desc *renderer) {
    int width, height;
    if (xn_window_choose_size(window->context, desc, &width, &height) != XN_OK) return NULL;
    xn_js_set_up_canvas(XN_CANVAS, desc->title, width, height, desc->resizable);
    window->uses_gl = renderer->window_kind == XN_WINDOW_OPENGL;
    return xn_window_make_device(desc, renderer, fit_surface(window));
}

xn_window_status xn_window_poll(xn_window *window, xn_input *input) {
    if (!window->input) xn_html5_listen(window, true);
    window->input = input;
    xn_html5_read_gamepads(window, input);
    return (xn_window_status){.surface = fit_surface(window),
                              .refresh_rate = (float)(1000 / window->refresh_period),
                              .awaits_context = window->uses_gl && xn_js_is_lost(XN_CANVAS)};
}

struct SDL_Window *xn_window_handle(const xn_window *window) {
    (void)window;
    return NULL;
}
