#include "content/files.h"
#include "support/folder.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void put(file *file, const void *bytes, size_t size) {
    if (!size) return;
    if (file->size + size > file->capacity) {
        file->capacity = 2 * (file->size + size);
        uint8_t *larger = scratch(file->capacity);
        if (file->bytes) memcpy(larger, file->bytes, file->size);
        file->bytes = larger;
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void put_byte(file *file, unsigned value) { put(file, &(uint8_t){(uint8_t)value}, 1); }

void put_int(file *file, uint32_t value) {
    for (int shift = 0; shift < 32; shift += 8) put_byte(file, value >> shift);
}

const char *test_path(const char *name) {
    size_t size = strlen(test_folder()) + strlen(name) + 2;
    char *path = scratch(size);
    snprintf(path, size, "%s/%s", test_folder(), name);
    for (char *slash = path + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0777);
    }
    return path;
}

const char *save_file(const char *name, file file) {
    const char *path = test_path(name);
    FILE *stream = fopen(path, "wb");
    if (!stream) fail_at(HERE, "cannot write %s", path);
    size_t written = file.size ? fwrite(file.bytes, 1, file.size, stream) : 0;
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(written, file.size);
    return path;
}

const char *save_text(const char *name, const char *text) {
    return save_file(name, (file){(uint8_t *)text, strlen(text), 0});
}

void save_art(const char *name, const char *art) {
    picture drawn = art_picture(art);
    xn_image image = {.width = drawn.width, .height = drawn.height, .pixels = drawn.pixels};
    assert_ok(xn_image_save_png(&image, XN_ALPHA_RAW, test_path(name), test_hooks()));
}

file read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream) fail_at(HERE, "cannot read %s", path);
    file file = {0};
    for (int byte; (byte = fgetc(stream)) != EOF;) put_byte(&file, (unsigned)byte);
    fclose(stream);
    return file;
}

void fail_each_allocation(bool (*attempt)(const void *argument), const void *argument) {
    watch *watch = test_watch();
    for (long nth = 1;; nth++) {
        in_case("allocation %ld fails", nth);
        uint64_t resources = xn_device_get_stats(test_device()).live_resources;
        watch->fail_at = watch->total + nth;
        bool succeeded = attempt(argument);
        watch->fail_at = 0;
        if (succeeded) {
            assert_true(nth > 1);
            return;
        }
        assert_logged(XN_OUT_OF_MEMORY, "allocate");
        assert_int_equal(xn_device_get_stats(test_device()).live_resources, resources);
    }
}
