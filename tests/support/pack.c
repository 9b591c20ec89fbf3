#include "support/pack.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/runner.h"

/* Each is followed by its bytes. */
typedef struct entry {
    uint64_t key, size;
} entry;

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3u + 1;
    return hash;
}

bool pack_is_written(void) { return getenv("XN_TEST_KEEP") != NULL; }

void pack_add(uint64_t key, packed item) {
    const char *path = getenv("XN_TEST_KEEP");
    FILE *file = path ? fopen(path, "ab") : NULL;
    assert_non_null(file);
    bool written = fwrite(&(entry){key, item.size}, sizeof(entry), 1, file) &&
                   (!item.size || fwrite(item.data, item.size, 1, file));
    assert_true(!fclose(file) && written);
}

static const char *path_to_read(void) {
    const char *path = getenv("XN_TEST_PACK");
    return path ? path : BUILT_PACK;
}

bool pack_is_read(void) { return *path_to_read(); }

static packed read_pack(void) {
    FILE *file = fopen(path_to_read(), "rb");
    if (!file) fail_at(HERE, "cannot open %s: build the target test-effects", path_to_read());
    long size = fseek(file, 0, SEEK_END) ? 0 : ftell(file);
    void *data = size > 0 && !fseek(file, 0, SEEK_SET) ? malloc((size_t)size) : NULL;
    bool whole = data && fread(data, (size_t)size, 1, file);
    fclose(file);
    if (whole) return (packed){data, (size_t)size};
    free(data);
    fail_at(HERE, "cannot read %s", path_to_read());
}

packed pack_find(uint64_t key) {
    static packed pack;
    if (!pack.data) pack = read_pack();
    const uint8_t *at = pack.data, *end = at + pack.size;
    for (entry next; (size_t)(end - at) >= sizeof next; at += next.size) {
        memcpy(&next, at, sizeof next);
        at += sizeof next;
        if (next.size > (size_t)(end - at)) break;
        if (next.key == key) return (packed){at, (size_t)next.size};
    }
    fail_at(HERE, "%s lacks this effect: the native tests are older, or did not compile it on software",
            path_to_read());
}
