/* The file in which a native test program keeps what a cross-built one cannot make (effects.h). */
#ifndef SUPPORT_PACK_H
#define SUPPORT_PACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct packed {
    const void *data;
    size_t size;
} packed;

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

bool pack_is_written(void);
void pack_add(uint64_t key, packed item);

bool pack_is_read(void);

/* Fails the test if the key is not there. The bytes last for the process. */
packed pack_find(uint64_t key);

#endif
