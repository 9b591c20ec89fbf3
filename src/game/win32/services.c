/* How renderers reach the Win32 window. */
#include "base/memory.h"
#include "base/texels.h"
#include "game/win32/win32_window.h"

void xn_win32_show_pixels(const xn_window *window, HDC canvas) {
    if (!window->pixels) return;
    BITMAPINFO layout = {.bmiHeader = {.biSize = sizeof layout.bmiHeader,
                                       .biWidth = window->pixels_width,
                                       .biHeight = -window->pixels_height,
                                       .biPlanes = 1,
                                       .biBitCount = 32}};
    SetDIBitsToDevice(canvas, 0, 0, (DWORD)window->pixels_width, (DWORD)window->pixels_height, 0, 0, 0,
                      (UINT)window->pixels_height, window->pixels, &layout, DIB_RGB_COLORS);
}

static bool present(void *user, const void *pixels, int width, int height, size_t pitch) {
    xn_window *window = user;
    if (!window->pixels || width != window->pixels_width || height != window->pixels_height) {
        xn_release(window->context, window->pixels);
        window->pixels = xn_try_allocate(window->context, (size_t)width * (size_t)height * sizeof(uint32_t));
        if (!window->pixels) return false;
        window->pixels_width = width;
        window->pixels_height = height;
    }
    /* GDI takes red first only on a slow path. */
    for (size_t y = 0; y < (size_t)height; y++)
        xn_convert_texels(XN_FORMAT_COLOR, (const char *)pixels + y * pitch, width, 1, XN_FORMAT_COLOR_BGRA,
                          window->pixels + y * (size_t)width);
    HDC canvas = GetDC(window->handle);
    if (!canvas) return false;
    xn_win32_show_pixels(window, canvas);
    ReleaseDC(window->handle, canvas);
    return true;
}

static const xn_pixel_service pixel_service = {.present = present};

/* A window without a frame that covers its display. */
static bool set_full_screen(void *user, bool full_screen) {
    xn_window *window = user;
    HWND handle = window->handle;
    window->full_screen = full_screen;
    if (!full_screen) {
        SetWindowLongW(handle, GWL_STYLE, window->windowed_style);
        SetWindowPlacement(handle, &window->windowed_place);
        SetWindowPos(handle, NULL, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
        return true;
    }
    window->windowed_style = GetWindowLongW(handle, GWL_STYLE);
    window->windowed_place.length = sizeof window->windowed_place;
    GetWindowPlacement(handle, &window->windowed_place);
    MONITORINFO display = {.cbSize = sizeof display};
    GetMonitorInfoW(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &display);
    RECT all = display.rcMonitor;
    SetWindowLongW(handle, GWL_STYLE, window->windowed_style & ~(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE));
    SetWindowPos(handle, HWND_TOP, all.left, all.top, all.right - all.left, all.bottom - all.top,
                 SWP_FRAMECHANGED);
    return true;
}

xn_surface xn_win32_describe_surface(xn_window *window) {
    RECT inside = {0};
    if (!IsIconic(window->handle)) GetClientRect(window->handle, &inside);
    if (IsRectEmpty(&inside)) inside = (RECT){0};
    return (xn_surface){.user = window,
                        .pixels = &pixel_service,
                        .window_id = (uintptr_t)window->handle,
                        .native = {XN_NATIVE_WIN32, GetModuleHandleW(NULL), (uintptr_t)window->handle},
                        .width = inside.right,
                        .height = inside.bottom,
                        .display_scale = (float)GetDpiForWindow(window->handle) / USER_DEFAULT_SCREEN_DPI,
                        .full_screen = window->full_screen,
                        .set_full_screen = set_full_screen};
}
