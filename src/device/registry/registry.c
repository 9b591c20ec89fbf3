#include "base/system.h"
#include <xenna/registry.h>

#include "device/device.h"
#include "device/registry/plugins.h"

#include <stdio.h>
#include <string.h>

#define XN_RENDERER(desc) extern const xn_renderer_desc desc;
#include "renderer_list.inc"
#undef XN_RENDERER

static const xn_renderer_desc *const renderers[] = {
#define XN_RENDERER(desc) &(desc),
#include "renderer_list.inc"
#undef XN_RENDERER
};

enum { BUILT_IN_COUNT = XN_COUNT_OF(renderers) };

int xn_renderer_count(void) { return BUILT_IN_COUNT + xn_plugin_count(); }

const xn_renderer_desc *xn_renderer_at(int index) {
    if (index < 0 || index >= xn_renderer_count()) return NULL;
    return index < BUILT_IN_COUNT ? renderers[index] : xn_plugin_at(index - BUILT_IN_COUNT);
}

const xn_renderer_desc *xn_renderer_find(const char *name) {
    for (int i = 0; name && i < xn_renderer_count(); i++)
        if (!strcmp(xn_renderer_at(i)->name, name)) return xn_renderer_at(i);
    return NULL;
}

static xn_result choose_by_name(xn_context *context, const char *name, const char *origin,
                                const xn_renderer_desc **chosen) {
    if (xn_file_name(name) != name) return xn_load_plugin(context, name, chosen);
    *chosen = xn_renderer_find(name);
    if (*chosen) return XN_OK;
    char known[512] = "";
    for (int i = 0; i < xn_renderer_count(); i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", xn_renderer_at(i)->name);
    }
    return XN_FAIL(context, XN_INVALID_ARGUMENT,
                   "%s is '%s', but this build has only %s (a plug-in's path holds a '/')", origin, name,
                   known);
}

static xn_result choose_best(xn_context *context, const xn_renderer_desc **chosen) {
    const xn_renderer_desc *emulated = NULL;
    for (int i = 0; i < BUILT_IN_COUNT; i++) {
        const xn_renderer_desc *renderer = renderers[i];
        if (renderer->category == XN_CATEGORY_DIAGNOSTIC) continue;
        xn_availability found = renderer->probe ? renderer->probe() : (xn_availability){.available = true};
        if (found.available && !found.emulated) {
            *chosen = renderer;
            return XN_OK;
        }
        if (found.available && !emulated) emulated = renderer;
        XN_INFO(context, "passing over renderer '%s': %s", renderer->name,
                found.available ? "it is emulated on the CPU here"
                : found.reason  ? found.reason
                                : "it is not available");
    }
    *chosen = emulated;
    return emulated ? XN_OK : XN_FAIL(context, XN_NOT_SUPPORTED, "no renderer in this build can draw here");
}

xn_result xn_choose_renderer(xn_context *context, const char *name, const xn_renderer_desc **chosen) {
    if (name) return choose_by_name(context, name, "renderer", chosen);
    char space[XN_PATH_SIZE];
    name = xn_setting("XN_RENDERER", space);
    return name ? choose_by_name(context, name, "XN_RENDERER", chosen) : choose_best(context, chosen);
}

const xn_renderer_desc *xn_renderer_choose(const char *name, const xn_hooks *hooks) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    const xn_renderer_desc *chosen;
    return xn_choose_renderer(&context, name, &chosen) == XN_OK ? chosen : NULL;
}

xn_result xn_check_renderer(xn_context *context, const xn_renderer_desc *renderer, const char *origin) {
    if (renderer->interface_version != XN_RENDERER_INTERFACE)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "%s is built for interface version %u, not %d", origin,
                       renderer->interface_version, XN_RENDERER_INTERFACE);
    const xn_renderer_functions *table = renderer->functions;
    if (!renderer->name || !renderer->create || !table || !table->destroy || !table->create_texture ||
        !table->destroy_texture || !table->create_buffer || !table->destroy_buffer ||
        !table->create_sampler || !table->destroy_sampler || !table->create_pipeline ||
        !table->destroy_pipeline || !table->submit)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s lacks its name or a required function", origin);
    return XN_OK;
}

xn_result xn_check_surface(xn_context *context, const xn_renderer_desc *renderer, const xn_surface *surface) {
    if (!surface)
        return renderer->needs_window
                   ? XN_FAIL(context, XN_NOT_SUPPORTED, "renderer '%s' needs a window", renderer->name)
                   : XN_OK;
    if (!renderer->functions->present)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "renderer '%s' cannot present to a window", renderer->name);
    const char *missing = NULL;
    if (renderer->window_kind == XN_WINDOW_PLAIN && !surface->pixels) missing = "pixel";
    if (renderer->window_kind == XN_WINDOW_OPENGL && !surface->gl && surface->native.kind != XN_NATIVE_CANVAS)
        missing = "GL";
    if (renderer->window_kind == XN_WINDOW_VULKAN && !surface->vulkan) missing = "Vulkan";
    if (!missing) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "renderer '%s' needs the surface's %s service",
                   renderer->name, missing);
}
