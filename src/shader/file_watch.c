#include "shader/file_watch.h"

#include "base/file_system.h"

#include <string.h>

static xn_file_stamp stamp_of(const char *path) {
    xn_file_status status = xn_status_of(path);
    return (xn_file_stamp){status.modified, status.size, (int64_t)status.number};
}

xn_result xn_file_watch_add(xn_context *context, xn_file_watch *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++)
        if (!strcmp(watch->items[i].path, path)) return XN_OK;
    XN_TRY(XN_RESERVE(context, watch, 1));
    char *copy = xn_duplicate(context, path, strlen(path) + 1);
    if (!copy) return XN_OUT_OF_MEMORY;
    watch->items[watch->count++] = (xn_watched_file){copy, stamp_of(path)};
    return XN_OK;
}

bool xn_file_watch_changed(const xn_file_watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        xn_file_stamp now = stamp_of(watch->items[i].path);
        if (memcmp(&now, &watch->items[i].stamp, sizeof now) != 0) return true;
    }
    return false;
}

void xn_file_watch_free(const xn_context *context, xn_file_watch *watch) {
    for (size_t i = 0; i < watch->count; i++) xn_release(context, watch->items[i].path);
    XN_ARRAY_FREE(context, watch);
}
