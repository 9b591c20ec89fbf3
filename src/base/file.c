#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static xn_result fail_io(xn_context *context, const char *action, const char *path) {
    return XN_FAIL(context, XN_IO_ERROR, "cannot %s '%s': %s", action, path, strerror(errno));
}

xn_result xn_read_file(xn_context *context, const char *path, uint8_t **data, size_t *size) {
    XN_REQUIRE(context, path);
    xn_file_status status = xn_status_of(path);
    if (!status.kind) return fail_io(context, "open", path);
    if (status.kind != XN_REGULAR_FILE)
        return XN_FAIL(context, XN_IO_ERROR, "'%s' is not a regular file", path);
    if (status.size > XN_MAX_FILE_SIZE)
        return XN_FAIL(context, XN_BAD_DATA, "'%s' is over the limit of 1 GiB", path);
    FILE *file = xn_open_file(path, "rb");
    if (!file) return fail_io(context, "open", path);

    uint8_t *bytes = xn_allocate(context, (size_t)status.size + 1);
    size_t read = bytes ? fread(bytes, 1, (size_t)status.size, file) : 0;
    xn_result result = !bytes ? XN_OUT_OF_MEMORY : ferror(file) ? fail_io(context, "read", path) : XN_OK;
    fclose(file);
    if (result != XN_OK) {
        xn_release(context, bytes);
        return result;
    }
    bytes[read] = 0;
    *data = bytes;
    *size = read;
    return XN_OK;
}

static bool write_all(const char *path, const void *data, size_t size) {
    FILE *file = xn_open_file(path, "wb");
    if (!file) return false;
    bool written = fwrite(data, 1, size, file) == size;
    return !fclose(file) && written;
}

xn_result xn_write_file(xn_context *context, const char *path, const void *data, size_t size) {
    XN_REQUIRE(context, path);
    xn_file_kind kind = xn_status_of(path).kind;
    /* A pipe or a device must be written to, not replaced. */
    if (kind && kind != XN_REGULAR_FILE)
        return write_all(path, data, size) ? XN_OK : fail_io(context, "write", path);

    char resolved[XN_PATH_SIZE], temporary[XN_PATH_SIZE + 64];
    const char *target = kind && xn_real_path(path, resolved) ? resolved : path;
    /* Not named after the target, whose name may be as long as a name can be. */
    snprintf(temporary, sizeof temporary, "%.*sxenna-%ld-%p.tmp", (int)(xn_file_name(target) - target),
             target, (long)getpid(), (void *)context);
    if (write_all(temporary, data, size) && xn_replace_file(temporary, target)) return XN_OK;
    xn_result result = fail_io(context, "write", path);
    xn_remove_file(temporary);
    return result;
}

bool xn_find_in_any_case(char path[XN_PATH_SIZE], const char *name) {
    for (size_t length; *name; name += length + !!name[length]) {
        length = strcspn(name, "/");
        size_t used = strlen(path), left = XN_PATH_SIZE - used;
        const char *slash = (used ? path[used - 1] != '/' : !length) ? "/" : "";
        if (length >= left || (size_t)snprintf(path + used, left, "%s%.*s", slash, (int)length, name) >= left)
            return false;
        if (!xn_status_of(path).kind && !xn_correct_case(path)) return false;
    }
    return true;
}

size_t xn_bare_length(const char *folder) {
    size_t length = strlen(folder);
    return length - (folder[length - 1] == '/');
}

const char *xn_part_under(const char *folder, const char *path) {
    size_t length = xn_bare_length(folder);
    return !strncmp(folder, path, length) && path[length] == '/' ? path + length + 1 : NULL;
}
