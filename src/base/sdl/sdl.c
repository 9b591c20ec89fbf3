#include "base/sdl/sdl.h"

#include "base/library.h"

#include <pthread.h>
#include <stdio.h>

#if defined(_WIN32)
#define LIBRARY "SDL3.dll"
#elif defined(__APPLE__)
#define LIBRARY "libSDL3.0.dylib"
#else
#define LIBRARY "libSDL3.so.0"
#endif

/* SDL's own state is the process's, and so is this. */
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t video_lock = PTHREAD_MUTEX_INITIALIZER;
static xn_sdl functions;
static const char *fault;

static void *find(void *library, const char *name) {
    void *found = xn_library_symbol(library, name);
    if (!found) fault = LIBRARY " is older than 3.2";
    return found;
}

static void load(void) {
    void *library = xn_library_open(LIBRARY);
    if (!library) {
        fault = LIBRARY " cannot be loaded";
        return;
    }
#define LOAD(name) functions.name = (__typeof__(functions.name))find(library, "SDL_" #name);
    XN_SDL_FUNCTIONS(LOAD)
#undef LOAD
    functions.GetGPUDeviceProperties = (__typeof__(functions.GetGPUDeviceProperties))xn_library_symbol(
        library, "SDL_GetGPUDeviceProperties");
}

const xn_sdl *xn_sdl_load(const char **reason) {
    pthread_once(&once, load);
    *reason = fault;
    return fault ? NULL : &functions;
}

void xn_sdl_lock(void) { pthread_mutex_lock(&video_lock); }
void xn_sdl_unlock(void) { pthread_mutex_unlock(&video_lock); }

/* Sets a hint, unless the program or the environment has. */
static bool suggest(const xn_sdl *sdl, const char *hint, const char *value) {
    return !sdl->GetHint(hint) && sdl->SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
}

static bool start_video(const xn_sdl *sdl) {
    /* SDL would turn Ctrl-C into an event, which a program without a window never reads. */
    bool keeps_signals = suggest(sdl, SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    bool keeps_saver = suggest(sdl, SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* The display comes first, since the program may yet open windows. */
    bool started = sdl->InitSubSystem(SDL_INIT_VIDEO);
    if (!started && suggest(sdl, SDL_HINT_VIDEO_DRIVER, "offscreen")) {
        started = sdl->InitSubSystem(SDL_INIT_VIDEO);
        sdl->ResetHint(SDL_HINT_VIDEO_DRIVER);
    }
    if (keeps_saver) sdl->ResetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER);
    if (keeps_signals) sdl->ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
    return started;
}

const xn_sdl *xn_sdl_join_video(const char **reason) {
    const xn_sdl *sdl = xn_sdl_load(reason);
    if (!sdl || (sdl->WasInit(SDL_INIT_VIDEO) ? sdl->InitSubSystem(SDL_INIT_VIDEO) : start_video(sdl)))
        return sdl;
    *reason = "SDL has no video driver that starts here";
    return NULL;
}

void xn_sdl_leave_video(const xn_sdl *sdl) { sdl->QuitSubSystem(SDL_INIT_VIDEO); }

xn_result xn_sdl_find_window(const xn_sdl *sdl, xn_context *context, const xn_surface *surface,
                             SDL_Window **window) {
    *window =
        surface->window_id <= UINT32_MAX ? sdl->GetWindowFromID((SDL_WindowID)surface->window_id) : NULL;
    if (*window) return XN_OK;
    return XN_FAIL(
        context, XN_INVALID_ARGUMENT,
        "the surface's window_id is %llu, which is no SDL_WindowID of a window made through " LIBRARY,
        (unsigned long long)surface->window_id);
}

void xn_sdl_name_adapter(const xn_sdl *sdl, const char *name, const char *driver, char *text, size_t size) {
    int version = sdl->GetVersion();
    snprintf(text, size, "%.80s, SDL %d.%d.%d on %s", name, SDL_VERSIONNUM_MAJOR(version),
             SDL_VERSIONNUM_MINOR(version), SDL_VERSIONNUM_MICRO(version), driver);
}
