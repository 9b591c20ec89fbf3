#include "base/arena.h"

#ifdef XN_FUZZING
enum { BLOCK_SIZE = 1 }; /* so that ASan sees each piece's bounds */
#else
enum { BLOCK_SIZE = 64 * 1024 };
#endif

struct xn_arena_block {
    xn_arena_block *next;
    size_t size;
    _Alignas(XN_CACHE_LINE) char memory[];
};

void *xn_arena_take_from_next_block(const xn_context *context, xn_arena *arena, size_t size) {
    xn_arena_block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < size) {
        size_t capacity = XN_MAX(size, BLOCK_SIZE);
        xn_arena_block *block = xn_try_allocate(context, sizeof *block + capacity);
        if (!block) return NULL;
        /* Replacing the block that was too small keeps a reused arena from growing without end. */
        *block = (xn_arena_block){*link ? (*link)->next : NULL, capacity};
        xn_release(context, *link);
        *link = block;
    }
    arena->current = *link;
    arena->next = arena->current->memory + size;
    arena->end = arena->current->memory + arena->current->size;
    return arena->current->memory;
}

void xn_arena_reset(xn_arena *arena) { *arena = (xn_arena){.first = arena->first}; }

void xn_arena_free(const xn_context *context, xn_arena *arena) {
    for (xn_arena_block *block = arena->first, *next; block; block = next) {
        next = block->next;
        xn_release(context, block);
    }
    *arena = (xn_arena){0};
}
