#include "content/paths.h"

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static xn_result find_folder(xn_context *context, const char *path, char real[XN_PATH_SIZE]) {
    if (xn_real_path(path, real)) {
        if (xn_status_of(real).kind == XN_FOLDER) return XN_OK;
        errno = ENOTDIR;
    }
    return XN_FAIL(context, XN_IO_ERROR, "cannot open the folder '%s': %s", path, strerror(errno));
}

xn_result xn_place_init(xn_context *context, xn_place *place, const char *root, const char *file) {
    char own[XN_PATH_SIZE] = ".";
    int length = file ? (int)(xn_file_name(file) - file) : 0;
    if (length) snprintf(own, sizeof own, "%.*s", length, file);
    XN_TRY(find_folder(context, root ? root : own, place->root));
    return find_folder(context, file ? own : place->root, place->folder);
}

static bool append(char path[XN_PATH_SIZE], const char *separator, const char *text, size_t length) {
    size_t used = strlen(path);
    return length < XN_PATH_SIZE && (size_t)snprintf(path + used, XN_PATH_SIZE - used, "%s%.*s", separator,
                                                     (int)length, text) < XN_PATH_SIZE - used;
}

/* Resolves "." and ".." as text, as Windows does, so that nothing outside is even looked at. */
static bool join(const char *folder, const char *name, char path[XN_PATH_SIZE]) {
    snprintf(path, XN_PATH_SIZE, "%.*s", (int)xn_bare_length(folder), folder);
    for (size_t length; *name; name += length + !!name[length]) {
        length = strcspn(name, "/\\");
        char *last = strrchr(path, '/');
        if (length == 2 && !strncmp(name, "..", 2)) {
            if (last) *last = '\0';
        } else if (length > (*name == '.') && !append(path, "/", name, length)) {
            return false;
        }
    }
    return true;
}

xn_lookup xn_place_find(const xn_place *place, const char *name, const char *extension,
                        char real[XN_PATH_SIZE]) {
    if (*name == '/' || *name == '\\' || (*name && name[1] == ':')) return XN_OUTSIDE;
    char wanted[XN_PATH_SIZE], path[XN_PATH_SIZE];
    if (!join(place->folder, name, wanted) || !append(wanted, "", extension, strlen(extension)))
        return XN_ABSENT;
    if (!strcmp(wanted, place->root)) return XN_ABSENT;
    const char *rest = xn_part_under(place->root, wanted);
    if (!rest) return XN_OUTSIDE;
    snprintf(path, sizeof path, "%s", place->root);
    if (!xn_find_in_any_case(path, rest) || !xn_real_path(path, real)) return XN_ABSENT;
    if (!xn_part_under(place->root, real)) return XN_OUTSIDE;
    return xn_status_of(real).kind == XN_REGULAR_FILE ? XN_FOUND : XN_ABSENT;
}
