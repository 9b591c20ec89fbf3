/* What d3d9 and d3d11 share. */
#ifndef XN_RENDERERS_DIRECT3D_H
#define XN_RENDERERS_DIRECT3D_H

#include "base/library.h"

#include <stdio.h>
#include <unknwn.h>
#include <xenna/renderer.h>

/* Takes any COM object, or NULL. */
static inline void xn_com_release(void *object) {
    IUnknown *held = object;
    if (held) held->lpVtbl->Release(held);
}

/* A function of a library that then stays loaded, or NULL. */
static inline void *xn_dll_function(const char *library, const char *name) {
    void *opened = xn_library_open(library);
    return opened ? xn_library_symbol(opened, name) : NULL;
}

/* Wine reports the name of a card that the machine may not have, so the name says so. */
static inline void xn_name_direct3d_adapter(xn_renderer_caps *caps, const char *name, const char *level) {
    const char *(*wine_version)(void) = xn_dll_function("ntdll.dll", "wine_get_version");
    if (wine_version)
        snprintf(caps->adapter, sizeof caps->adapter, "Wine %.12s (which reports %.64s), %.24s",
                 wine_version(), name, level);
    else
        snprintf(caps->adapter, sizeof caps->adapter, "%.96s, %.24s", name, level);
}

#endif
