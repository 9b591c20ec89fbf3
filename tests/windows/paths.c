/* Files by UTF-8 paths. This program keeps Windows' default code page, and checks with the wide calls. */
#include "support/picture.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>
#include <xenna/content.h>
#include <xenna/game.h>

/* Latin, Greek, Japanese, and a character past U+FFFF: no code page has them all. */
#define NAME "Größe Ωμέγα 船 🚀"
#define WIDE_NAME L"Größe Ωμέγα 船 🚀"

static bool exists(const wchar_t *path) { return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES; }

static void assert_texture(xn_texture texture, xn_color color) { assert_all(picture_of(texture), color); }

static void save(xn_device *device, xn_color color, const char *path) {
    xn_clear(device, color);
    assert_ok(xn_save_png(device, XN_BACK_BUFFER, path));
}

TEST(a_file_with_any_name_is_saved_replaced_and_loaded) {
    CreateDirectoryW(WIDE_NAME, NULL);
    save(device, RED, NAME "/" NAME ".png");
    assert_true(exists(WIDE_NAME L"\\" WIDE_NAME L".png"));
    save(device, GREEN, NAME "\\" NAME ".png");
    assert_texture(xn_texture_load(device, NAME "/" NAME ".png", NULL), GREEN);
    assert_true(DeleteFileW(WIDE_NAME L"\\" WIDE_NAME L".png"));
    assert_true(RemoveDirectoryW(WIDE_NAME)); /* so no temporary file is left */
}

TEST(content_is_found_in_any_case_and_only_in_its_folder) {
    CreateDirectoryW(WIDE_NAME, NULL);
    save(device, BLUE, NAME "/Übel.png");
    save(device, RED, "outside.png");
    xn_content content = xn_content_create(device, ".\\" NAME "\\");
    xn_texture texture = xn_content_texture(device, content, "üBEL");
    assert_texture(texture, BLUE);
    assert_int_equal(xn_content_texture(device, content, "sub\\..\\Übel.png").id, texture.id);
    assert_not_made(xn_content_texture(device, content, "..\\outside"), XN_INVALID_ARGUMENT, "outside");
    assert_true(DeleteFileW(WIDE_NAME L"\\Übel.png") && RemoveDirectoryW(WIDE_NAME));
    assert_true(DeleteFileW(L"outside.png"));
}

TEST(a_path_may_be_longer_than_260_characters) {
    enum { LENGTH = 250 };
    char path[LENGTH + sizeof ".png"] = "";
    strcpy((char *)memset(path, 'x', LENGTH) + LENGTH, ".png"); /* NOLINT(*.strcpy) */
    wchar_t wide[1024] = L"\\\\?\\", name[sizeof path];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, name, COUNT_OF(name));
    assert_true(GetFullPathNameW(name, COUNT_OF(wide) - 4, wide + 4, NULL) > MAX_PATH);
    save(device, YELLOW, path);
    assert_texture(xn_texture_load(device, path, NULL), YELLOW);
    assert_true(DeleteFileW(wide));
}

TEST(what_is_no_file_is_refused_by_name) {
    assert_not_made(xn_texture_load(device, NAME ".png", NULL), XN_IO_ERROR, NAME ".png': No such file");
    assert_not_made(xn_texture_load(device, ".", NULL), XN_IO_ERROR, "not a regular file");
    assert_not_made(xn_texture_load(device, "NUL", NULL), XN_IO_ERROR, "not a regular file");
    assert_fails(xn_save_png(device, XN_BACK_BUFFER, "\xff.png"), XN_IO_ERROR, "cannot write");
    assert_null(xn_renderer_load(NAME "\\none.dll", test_hooks()));
    assert_logged(XN_IO_ERROR, NAME "\\none.dll");
}

TEST(a_game_reads_paths_from_the_environment_and_finds_its_own_folder) {
    SetEnvironmentVariableW(L"XN_CAPTURE", WIDE_NAME L".png");
    xn_game *game =
        xn_game_create(&(xn_game_desc){.device = {.renderer = "software", .hooks = *test_hooks()}});
    SetEnvironmentVariableW(L"XN_CAPTURE", NULL);
    assert_true(xn_game_next_frame(game));
    FILE *self = fopen(xn_game_path(game, "libxenna.dll"), "rb");
    assert_true(self && !fclose(self));
    assert_string_equal(xn_game_path(game, "C:\\a.png"), "C:\\a.png");
    assert_ok(xn_game_destroy(game));
    assert_true(DeleteFileW(WIDE_NAME L".png"));
}
