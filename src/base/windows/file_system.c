#include "base/file_system.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

/* With these in front, a path is not held to 260 characters. */
#define LONG_DRIVE L"\\\\?\\"
#define LONG_SHARE L"\\\\?\\UNC"
enum { DRIVE_PREFIX = XN_COUNT_OF(LONG_DRIVE) - 1, SHARE_PREFIX = XN_COUNT_OF(LONG_SHARE) - 1 };

static int errno_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_DISK_FULL: return ENOSPC;
    default: return EIO;
    }
}

static bool check(bool succeeded) {
    if (!succeeded) errno = errno_for(GetLastError());
    return succeeded;
}

/* For the calls that give the length that they need when it is more than they got. */
static bool fits(DWORD length, DWORD space) {
    if (length >= space) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return length && length < space;
}

bool xn_widen_path(const char *path, wchar_t wide[XN_PATH_SIZE]) {
    enum { SPACE = XN_PATH_SIZE - SHARE_PREFIX };
    wchar_t given[XN_PATH_SIZE], full[SPACE];
    if (!check(xn_widen(path, given) && fits(GetFullPathNameW(given, SPACE, full, NULL), SPACE)))
        return false;
    bool is_share = full[1] == '\\', is_raw = is_share && (full[2] == '?' || full[2] == '.');
    bool as_it_is = is_raw || wcslen(full) < MAX_PATH;
    wcscpy(wide, as_it_is ? L"" : is_share ? LONG_SHARE : LONG_DRIVE);
    wcscat(wide, full + (is_share && !as_it_is));
    return true;
}

/* For questions alone, so it takes folders too and is in no one's way. NULL on failure. */
static HANDLE look_at(const char *path) {
    wchar_t wide[XN_PATH_SIZE];
    if (!xn_widen_path(path, wide)) return NULL;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return check(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

xn_file_status xn_status_of(const char *path) {
    HANDLE file = look_at(path);
    if (!file) return (xn_file_status){0};
    xn_file_status status = {.kind = XN_SPECIAL_FILE};
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
        status = (xn_file_status){
            .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? XN_FOLDER : XN_REGULAR_FILE,
            .size = (int64_t)joined(found.nFileSizeHigh, found.nFileSizeLow),
            .modified =
                (int64_t)joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime),
            .volume = found.dwVolumeSerialNumber,
            .number = joined(found.nFileIndexHigh, found.nFileIndexLow)};
    CloseHandle(file);
    return status;
}

FILE *xn_open_file(const char *path, const char *mode) {
    wchar_t wide[XN_PATH_SIZE], wide_mode[XN_PATH_SIZE];
    return xn_widen_path(path, wide) && xn_widen(mode, wide_mode) ? _wfopen(wide, wide_mode) : NULL;
}

/* ReplaceFile keeps the permissions, but needs a file to replace, and not every file system has it. */
bool xn_replace_file(const char *source, const char *target) {
    wchar_t from[XN_PATH_SIZE], to[XN_PATH_SIZE];
    if (!xn_widen_path(source, from) || !xn_widen_path(target, to)) return false;
    return ReplaceFileW(to, from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
           check(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
}

void xn_remove_file(const char *path) {
    wchar_t wide[XN_PATH_SIZE];
    if (xn_widen_path(path, wide)) DeleteFileW(wide);
}

bool xn_real_path(const char *path, char real[XN_PATH_SIZE]) {
    HANDLE file = look_at(path);
    if (!file) return false;
    wchar_t wide[XN_PATH_SIZE];
    bool found = check(fits(GetFinalPathNameByHandleW(file, wide, XN_PATH_SIZE, 0), XN_PATH_SIZE));
    CloseHandle(file);
    if (!found) return false;

    wchar_t *start = wide + DRIVE_PREFIX;
    if (!wcsncmp(wide, LONG_SHARE L"\\", SHARE_PREFIX + 1)) *(start = wide + SHARE_PREFIX - 1) = '\\';
    for (wchar_t *slash = start; (slash = wcschr(slash, '\\'));) *slash = '/';
    return check(xn_narrow(start, real, XN_PATH_SIZE));
}

bool xn_module_path(HMODULE module, char path[XN_PATH_SIZE]) {
    wchar_t wide[XN_PATH_SIZE];
    char given[XN_PATH_SIZE];
    return check(fits(GetModuleFileNameW(module, wide, XN_PATH_SIZE), XN_PATH_SIZE) &&
                 xn_narrow(wide, given, XN_PATH_SIZE)) &&
           xn_real_path(given, path);
}

bool xn_program_path(char path[XN_PATH_SIZE]) { return xn_module_path(NULL, path); }

const char *xn_file_name(const char *path) {
    for (const char *mark; (mark = strpbrk(path, "/\\:"));) path = mark + 1;
    return path;
}

bool xn_path_is_absolute(const char *path) {
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

/* Windows has already tried every case. */
bool xn_correct_case(char path[XN_PATH_SIZE]) {
    (void)path;
    return false;
}
