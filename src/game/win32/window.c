/* Opening the window, and its messages. */
#include "base/memory.h"
#include "base/windows/wide.h"
#include "game/win32/win32_window.h"

#include <xenna/renderer.h>

static const wchar_t CLASS_NAME[] = L"Xenna";

static bool take_message(xn_window *window, const xn_win32_message *message) {
    switch (message->message) {
    case WM_CLOSE: return window->closed = true;
    case WM_PAINT: {
        PAINTSTRUCT paint;
        xn_win32_show_pixels(window, BeginPaint(message->window, &paint));
        EndPaint(message->window, &paint);
        return true;
    }
    case WM_DPICHANGED: {
        const RECT *to = (const RECT *)message->lparam; /* NOLINT(performance-no-int-to-ptr) */
        if (!window->full_screen)
            SetWindowPos(message->window, NULL, to->left, to->top, to->right - to->left, to->bottom - to->top,
                         SWP_NOZORDER | SWP_NOACTIVATE);
        return true;
    }
    /* Alt or F10 alone would stop the game in a menu that it does not have. */
    case WM_SYSCOMMAND: return (message->wparam & 0xfff0) == SC_KEYMENU && message->lparam != ' ';
    default: return window->input && xn_win32_take_input(window, message);
    }
}

static LRESULT CALLBACK procedure(HWND handle, UINT kind, WPARAM wparam, LPARAM lparam) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    xn_window *window = (xn_window *)GetWindowLongPtrW(handle, GWLP_USERDATA);
    xn_win32_message message = {handle, kind, wparam, lparam};
    if (window && window->input && window->on_message && window->on_message(window->user, &message)) return 0;
    return window && take_message(window, &message) ? 0 : DefWindowProcW(handle, kind, wparam, lparam);
}

static HWND create(const wchar_t *title, DWORD style) {
    return CreateWindowExW(0, CLASS_NAME, title, style, CW_USEDEFAULT, CW_USEDEFAULT, CW_USEDEFAULT,
                           CW_USEDEFAULT, NULL, NULL, GetModuleHandleW(NULL), NULL);
}

xn_result xn_window_connect(xn_context *context, const xn_game_desc *desc, bool optional,
                            xn_window **window) {
    /* Or Windows would stretch the picture. It has no effect if the program has chosen for itself. */
    SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2); /* NOLINT(*-int-to-ptr) */
    HINSTANCE program = GetModuleHandleW(NULL);
    RegisterClassW(&(WNDCLASSW){.lpfnWndProc = procedure,
                                .hInstance = program,
                                .hIcon = LoadIcon(program, MAKEINTRESOURCE(1)),
                                .hCursor = LoadCursor(NULL, IDC_ARROW),
                                .lpszClassName = CLASS_NAME});
    HWND trial = create(L"", WS_POPUP);
    if (!trial) return xn_window_refuse(context, "there is no display", optional);
    DestroyWindow(trial);

    if (!(*window = xn_allocate(context, sizeof **window))) return XN_OUT_OF_MEMORY;
    **window = (xn_window){
        .context = context, .on_message = desc->on_message, .on_text = desc->on_text, .user = desc->user};
    xn_win32_find_xinput(&(*window)->gamepads);
    return XN_OK;
}

static void close_window(xn_window *window) {
    window->input = NULL;
    if (window->handle) DestroyWindow(window->handle);
    window->handle = NULL;
    window->full_screen = false;
}

void xn_window_disconnect(xn_window *window) {
    if (!window) return;
    close_window(window);
    UnregisterClassW(CLASS_NAME, GetModuleHandleW(NULL)); /* refused while another game has a window */
    xn_release(window->context, window->pixels);
    xn_release(window->context, window);
}

/* The size is in logical pixels, and the window goes to the middle of its display. */
static void place(HWND handle, DWORD style, int width, int height) {
    UINT dpi = GetDpiForWindow(handle);
    RECT frame = {0, 0, MulDiv(width, (int)dpi, USER_DEFAULT_SCREEN_DPI),
                  MulDiv(height, (int)dpi, USER_DEFAULT_SCREEN_DPI)};
    AdjustWindowRectExForDpi(&frame, style, FALSE, 0, dpi);
    MONITORINFO display = {.cbSize = sizeof display};
    GetMonitorInfoW(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &display);
    RECT room = display.rcWork;
    LONG across = frame.right - frame.left, down = frame.bottom - frame.top;
    SetWindowPos(handle, NULL, XN_MAX(room.left, (room.left + room.right - across) / 2),
                 XN_MAX(room.top, (room.top + room.bottom - down) / 2), across, down,
                 SWP_NOZORDER | SWP_NOSENDCHANGING);
}

static xn_result create_window(xn_window *window, const xn_game_desc *desc,
                               const xn_renderer_desc *renderer) {
    int width, height;
    XN_TRY(xn_window_choose_size(window->context, desc, &width, &height));
    if (renderer->window_kind > XN_WINDOW_PLAIN && renderer->window_kind != XN_WINDOW_NATIVE)
        return XN_FAIL(window->context, XN_NOT_SUPPORTED,
                       "%s needs a window from SDL3, which this build lacks", renderer->name);
    wchar_t title[XN_PATH_SIZE];
    if (!xn_widen(desc->title ? desc->title : "Xenna", title))
        return XN_FAIL(window->context, XN_INVALID_ARGUMENT, "title is not UTF-8, or has over %d characters",
                       XN_PATH_SIZE - 1);

    DWORD style = WS_OVERLAPPEDWINDOW;
    if (!desc->resizable) style &= ~(DWORD)(WS_THICKFRAME | WS_MAXIMIZEBOX);
    close_window(window);
    if (!(window->handle = create(title, style)))
        return XN_FAIL(window->context, XN_NOT_SUPPORTED, "no window opens for %s: error %lu", renderer->name,
                       GetLastError());
    SetWindowLongPtrW(window->handle, GWLP_USERDATA, (LONG_PTR)window);
    place(window->handle, style, width, height);
    ShowWindow(window->handle, SW_SHOW);
    return XN_OK;
}

xn_device *xn_window_open(xn_window *window, const xn_game_desc *desc, const xn_renderer_desc *renderer) {
    if (create_window(window, desc, renderer) != XN_OK) return NULL;
    return xn_window_make_device(desc, renderer, xn_win32_describe_surface(window));
}

/* Windows gives 0 or 1 for a rate that it does not know. */
static float refresh_rate(HWND handle) {
    HDC canvas = GetDC(handle);
    int rate = GetDeviceCaps(canvas, VREFRESH);
    ReleaseDC(handle, canvas);
    return rate > 1 ? (float)rate : 60;
}

xn_window_status xn_window_poll(xn_window *window, xn_input *input) {
    window->input = input;
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) {
        window->closed |= message.message == WM_QUIT;
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    xn_win32_poll_gamepads(&window->gamepads, input);
    return (xn_window_status){.closed = window->closed,
                              .surface = xn_win32_describe_surface(window),
                              .refresh_rate = refresh_rate(window->handle)};
}

struct SDL_Window *xn_window_handle(const xn_window *window) {
    (void)window;
    return NULL;
}
