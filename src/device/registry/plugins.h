/* Renderers that were loaded at run time. The list belongs to the process, as loaded libraries do. It
 * only grows, and any thread may use it. */
#ifndef XN_DEVICE_REGISTRY_PLUGINS_H
#define XN_DEVICE_REGISTRY_PLUGINS_H

#include "base/context.h"
#include <xenna/renderer.h>

int xn_plugin_count(void);
const xn_renderer_desc *xn_plugin_at(int index);

xn_result xn_load_plugin(xn_context *context, const char *path, const xn_renderer_desc **loaded);

#endif
