#include "base/file_system.h"

#include "base/time.h"

#include <dirent.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

_Static_assert(XN_PATH_SIZE >= PATH_MAX, "realpath fills PATH_MAX bytes");

xn_file_status xn_status_of(const char *path) {
    struct stat status;
    if (stat(path, &status)) return (xn_file_status){0};
    xn_file_kind kind = S_ISDIR(status.st_mode) ? XN_FOLDER : XN_SPECIAL_FILE;
    return (xn_file_status){.kind = S_ISREG(status.st_mode) ? XN_REGULAR_FILE : kind,
                            .size = status.st_size,
                            .modified = (int64_t)status.st_mtim.tv_sec * XN_SECOND + status.st_mtim.tv_nsec,
                            .volume = status.st_dev,
                            .number = status.st_ino};
}

FILE *xn_open_file(const char *path, const char *mode) { return fopen(path, mode); }

bool xn_replace_file(const char *source, const char *target) {
    struct stat old;
    return (stat(target, &old) || !chmod(source, old.st_mode & 0777)) && !rename(source, target);
}

void xn_remove_file(const char *path) { remove(path); }

bool xn_real_path(const char *path, char real[XN_PATH_SIZE]) { return realpath(path, real); }

const char *xn_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool xn_path_is_absolute(const char *path) { return *path == '/'; }

static bool same_but_for_case(const char *a, const char *b) {
    wchar_t wide_a[NAME_MAX + 1], wide_b[NAME_MAX + 1];
    return mbstowcs(wide_a, a, NAME_MAX + 1) <= NAME_MAX && mbstowcs(wide_b, b, NAME_MAX + 1) <= NAME_MAX &&
           !wcscasecmp(wide_a, wide_b);
}

/* Of several matches, the first in byte order, so that the choice is the same on every machine. */
static void match_entry(DIR *folder, const char *name, char best[NAME_MAX + 1]) {
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), callers = uselocale(unicode);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (same_but_for_case(entry->d_name, name) && (!*best || strcmp(entry->d_name, best) < 0))
            snprintf(best, NAME_MAX + 1, "%s", entry->d_name);
    uselocale(callers);
    if (unicode) freelocale(unicode);
}

bool xn_correct_case(char path[XN_PATH_SIZE]) {
    int start = (int)(xn_file_name(path) - path);
    char parent[XN_PATH_SIZE + 1], best[NAME_MAX + 1] = "";
    snprintf(parent, sizeof parent, "%.*s.", start, path);
    DIR *folder = opendir(parent);
    if (!folder) return false;
    match_entry(folder, path + start, best);
    closedir(folder);
    return *best && snprintf(path + start, (size_t)(XN_PATH_SIZE - start), "%s", best) < XN_PATH_SIZE - start;
}
