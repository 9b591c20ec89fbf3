/* GL contexts without a window, offered as the same service that a window gives. */
#include "renderers/gl/gl.h"

#include "base/library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

/* clang-format off */
#define EGL_FUNCTIONS(X)                                                                                     \
    X(BindAPI) X(CreateContext) X(DestroyContext) X(GetCurrentContext) X(GetProcAddress) X(Initialize)       \
    X(MakeCurrent) X(QueryString) X(ReleaseThread)
/* clang-format on */

typedef struct egl {
    void *library;
#define MEMBER(name) __typeof__(egl##name) *(name);
    EGL_FUNCTIONS(MEMBER)
#undef MEMBER
    PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplay;
    EGLDeviceEXT devices[MAX_DEVICES]; /* real hardware first */
    int device_count, hardware_count;
    EGLDisplay display; /* of the context */
} egl;

static bool mentions(const char *extensions, const char *name) {
    return extensions && strstr(extensions, name);
}

static void list_devices(egl *egl) {
    if (!mentions(egl->QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_platform_device")) return;
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->GetProcAddress("eglQueryDeviceStringEXT");
    egl->GetPlatformDisplay =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");

    EGLDeviceEXT found[MAX_DEVICES];
    EGLint count = 0;
    if (!query || !describe || !egl->GetPlatformDisplay || !query(MAX_DEVICES, found, &count)) return;
    for (int emulated = 0; emulated < 2; emulated++) {
        egl->hardware_count = egl->device_count;
        for (int i = 0; i < count; i++)
            if (mentions(describe(found[i], EGL_EXTENSIONS), "EGL_MESA_device_software") == emulated)
                egl->devices[egl->device_count++] = found[i];
    }
}

/* Returns why EGL is of no use, or NULL. */
static const char *load(egl *egl) {
    /* Drivers leave threads and exit handlers behind, so the library must stay mapped. */
    egl->library = xn_library_open("libEGL.so.1");
    if (!egl->library) return "libEGL.so.1 is not installed";
#define LOAD(name)                                                                                           \
    if (!(egl->name = (__typeof__(egl->name))xn_library_symbol(egl->library, "egl" #name)))                  \
        return "EGL lacks "                                                                                  \
               "egl" #name;
    EGL_FUNCTIONS(LOAD)
#undef LOAD
    list_devices(egl);
    return egl->device_count ? NULL : "EGL lists no device, so no GL driver is installed";
}

/* Lists the devices without starting a driver. */
xn_availability xn_gl_probe(void) {
    egl egl = {0};
    const char *reason = load(&egl);
    if (egl.library) xn_library_close(egl.library);
    return (xn_availability){!reason, !reason && !egl.hardware_count, reason};
}

static bool make_current(void *user, void *context) {
    egl *egl = user;
    return egl->GetCurrentContext() == context ||
           egl->MakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* A display is one object for the whole process, and other code may be using it, so none is ever
 * terminated. */
static void *create_on(egl *egl, EGLDeviceEXT device, const EGLint *attributes) {
    egl->display = egl->GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!egl->display || !egl->Initialize(egl->display, NULL, NULL)) return NULL;
    /* The first two attributes ask for robust access and to be told of resets, which not every driver has. */
    EGLContext context = EGL_NO_CONTEXT;
    for (size_t dropped = 0; dropped <= 2 && !context; dropped++)
        context =
            egl->CreateContext(egl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes + 2 * dropped);
    if (!context || make_current(egl, context)) return context;
    egl->DestroyContext(egl->display, context);
    return NULL;
}

/* Where there is real hardware the probe has promised it, so an emulated device is no fallback. */
static void *create_context(void *user, bool es, int major, int minor) {
    egl *egl = user;
    const EGLint attributes[] = {EGL_CONTEXT_OPENGL_ROBUST_ACCESS,
                                 EGL_TRUE,
                                 EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_CONTEXT_MAJOR_VERSION,
                                 major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 minor,
                                 EGL_NONE};
    if (!egl->BindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return NULL;
    int candidates = egl->hardware_count ? egl->hardware_count : egl->device_count;
    void *context = NULL;
    for (int i = 0; i < candidates && !context; i++) context = create_on(egl, egl->devices[i], attributes);
    return context;
}

static void destroy_context(void *user, void *context) {
    egl *egl = user;
    egl->DestroyContext(egl->display, context);
}

static xn_gl_function get_function(void *user, const char *name) {
    return ((egl *)user)->GetProcAddress(name);
}

xn_result xn_gl_open_surface(xn_context *context, const xn_surface *window, xn_surface *surface) {
    static const xn_gl_service service = {.create_context = create_context,
                                          .destroy_context = destroy_context,
                                          .make_current = make_current,
                                          .get_function = get_function};
    if (window) return XN_FAIL(context, XN_INVALID_ARGUMENT, "this renderer needs the surface's GL service");
    egl *egl = xn_allocate_zeroed(context, sizeof *egl);
    if (!egl) return XN_OUT_OF_MEMORY;
    *surface = (xn_surface){.user = egl, .gl = &service};
    const char *reason = load(egl);
    return reason ? XN_FAIL(context, XN_NOT_SUPPORTED, "%s", reason) : XN_OK;
}

void xn_gl_close_surface(xn_context *context, const xn_surface *surface) {
    egl *egl = surface->user;
    if (!egl) return;
    /* EGL's record of this thread would otherwise outlive it. */
    if (egl->display && !egl->GetCurrentContext()) egl->ReleaseThread();
    if (egl->library) xn_library_close(egl->library);
    xn_release(context, egl);
}
