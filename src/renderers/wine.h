/* Wine reports the name of a card that the machine may not have, so a Direct3D adapter's name says so. */
#ifndef XN_RENDERERS_WINE_H
#define XN_RENDERERS_WINE_H

#include "base/library.h"

#include <stdio.h>
#include <xenna/renderer.h>

static inline void xn_name_direct3d_adapter(xn_renderer_caps *caps, const char *name, const char *level) {
    const char *(*wine_version)(void) = xn_library_symbol(xn_library_open("ntdll.dll"), "wine_get_version");
    if (wine_version)
        snprintf(caps->adapter, sizeof caps->adapter, "Wine %.12s (which reports %.64s), %.24s",
                 wine_version(), name, level);
    else
        snprintf(caps->adapter, sizeof caps->adapter, "%.96s, %.24s", name, level);
}

#endif
