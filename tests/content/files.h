/* Files that the tests build, in memory and in a folder of their own. */
#ifndef TESTS_CONTENT_FILES_H
#define TESTS_CONTENT_FILES_H

#include "support/picture.h"

/* Starts zeroed, and lasts until the test ends. */
typedef struct file {
    uint8_t *bytes;
    size_t size, capacity;
} file;

void put(file *file, const void *bytes, size_t size);
void put_byte(file *file, unsigned value);
void put_int(file *file, uint32_t value); /* low byte first */

#define PUT_BYTES(file, ...) put(file, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define PUT_INTS(xnb, ...) put(xnb, (const int32_t[]){__VA_ARGS__}, sizeof((const int32_t[]){__VA_ARGS__}))
#define PUT_FLOATS(xnb, ...) put(xnb, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

/* A path in the test folder, whose parent folders are made. */
const char *test_path(const char *name);

/* Gives the path. */
const char *save_file(const char *name, file file);
const char *save_text(const char *name, const char *text);

/* As a PNG. */
void save_art(const char *name, const char *art);

file read_file(const char *path);

/* Calls `attempt` with the first allocation failing, then the second, and so on until it succeeds. */
void fail_each_allocation(bool (*attempt)(const void *argument), const void *argument);

#endif
