#include "device/registry/plugins.h"

#include "base/library.h"
#include "device/device.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <xenna/registry.h>

enum { MOST_PLUGINS = 256, FIRST_PLUGIN_ID = 1000 };

/* An entry is written before the count that shows it, so readers need no lock. */
static const xn_renderer_desc *plugins[MOST_PLUGINS];
static atomic_int plugin_count;
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

int xn_plugin_count(void) { return atomic_load(&plugin_count); }
const xn_renderer_desc *xn_plugin_at(int index) { return plugins[index]; }

/* Gives the entry that has the renderer's name or id, which is itself if it was added, or NULL if the
 * list is full. It logs nothing, since a log callback must not run under the lock. */
static const xn_renderer_desc *add(const xn_renderer_desc *renderer) {
    const xn_renderer_desc *holder = NULL;
    pthread_mutex_lock(&adding);
    for (int i = 0; i < xn_renderer_count() && !holder; i++) {
        const xn_renderer_desc *other = xn_renderer_at(i);
        if (other->id == renderer->id || !strcmp(other->name, renderer->name)) holder = other;
    }
    int count = xn_plugin_count();
    if (!holder && count < MOST_PLUGINS) {
        holder = plugins[count] = renderer;
        atomic_store(&plugin_count, count + 1);
    }
    pthread_mutex_unlock(&adding);
    return holder;
}

static xn_result take_renderer(xn_context *context, const char *path, void *library,
                               const xn_renderer_desc **loaded) {
    __typeof__(xn_plugin_renderer) *entry =
        (__typeof__(entry))xn_library_symbol(library, "xn_plugin_renderer");
    const xn_renderer_desc *renderer = entry ? entry() : NULL;
    if (!renderer)
        return XN_FAIL(context, XN_BAD_DATA,
                       "%s is not a renderer: it has no xn_plugin_renderer, or that gives NULL", path);
    XN_TRY(xn_check_renderer(context, renderer, path));
    if (renderer->id < FIRST_PLUGIN_ID || !*renderer->name || strchr(renderer->name, '/') ||
        !renderer->summary)
        return XN_FAIL(context, XN_BAD_DATA,
                       "%s needs an id of at least %d, a name without '/', and a summary", path,
                       FIRST_PLUGIN_ID);
    const xn_renderer_desc *holder = add(renderer);
    if (!holder)
        return XN_FAIL(context, XN_INVALID_OPERATION, "a process holds at most %d plug-ins", MOST_PLUGINS);
    if (holder != renderer)
        return XN_FAIL(context, XN_INVALID_OPERATION, "%s has the name or the id of renderer '%s' (%u)", path,
                       holder->name, holder->id);
    *loaded = renderer;
    return XN_OK;
}

xn_result xn_load_plugin(xn_context *context, const char *path, const xn_renderer_desc **loaded) {
    XN_REQUIRE(context, path);
    /* Given a bare name, the system would search its own folders. */
    char file[XN_PATH_SIZE];
    if (snprintf(file, sizeof file, "%s%s", xn_file_name(path) != path ? "" : "./", path) >= XN_PATH_SIZE)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the plug-in's path is over %d bytes long",
                       XN_PATH_SIZE - 1);
    void *library = xn_library_open_closable(file);
    if (!library)
        return XN_FAIL(context, XN_IO_ERROR, "the plug-in cannot be loaded: %s", xn_library_error());
    xn_result result = take_renderer(context, path, library, loaded);
    if (result != XN_OK) xn_library_close(library);
    return result;
}

const xn_renderer_desc *xn_renderer_load(const char *path, const xn_hooks *hooks) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    const xn_renderer_desc *loaded;
    return xn_load_plugin(&context, path, &loaded) == XN_OK ? loaded : NULL;
}
