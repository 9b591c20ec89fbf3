/* The renderers of this build, and the plug-ins that the process has loaded. Their descriptors can be
 * read before any device or window exists. */
#ifndef XENNA_REGISTRY_H
#define XENNA_REGISTRY_H

#include <xenna/renderer.h>

XN_BEGIN_DECLS

/* How many there are, whether or not they can run here. */
XN_API int xn_renderer_count(void);

/* In order of preference, then of loading. NULL past the end. */
XN_API const xn_renderer_desc *xn_renderer_at(int index);

/* The renderer of that name, or NULL. */
XN_API const xn_renderer_desc *xn_renderer_find(const char *name);

/* Loads a plug-in, which then stays for the process's life and can be named like any renderer, but is
 * never chosen by default. Loading a file again gives the same descriptor. On an error it returns NULL,
 * and the registry is as before. A plug-in is native code: load only one that you trust. */
XN_API const xn_renderer_desc *xn_renderer_load(const char *path, const xn_hooks *hooks);

/* The renderer that a device would take for xn_device_desc.renderer = `name`, which may be NULL.
 * Windowing code asks first, to learn which kind of window to open. Why each one was passed over is
 * logged at XN_LOG_INFO. Returns NULL, with an error, if there is none. */
XN_API const xn_renderer_desc *xn_renderer_choose(const char *name, const xn_hooks *hooks);

XN_END_DECLS

#endif
