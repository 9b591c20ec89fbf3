/* Generation-checked handles, and the objects behind them. */
#ifndef XN_DEVICE_HANDLES_H
#define XN_DEVICE_HANDLES_H

#include "base/array.h"

/* What the table needs to know about one type of object. */
typedef struct xn_object_type {
    const char *name; /* for messages, such as "texture" */
    /* Called by xn_handle_destroy, and for each object that is left when the device is destroyed. It
     * may destroy other handles, which can then be stale already: see xn_handle_is_live. */
    void (*destroy)(xn_device *device, void *object);
} xn_object_type;

/* An id holds a slot's index in its low bits, then the slot's generation, then the device's tag. */
enum { XN_HANDLE_INDEX_BITS = 24, XN_HANDLE_GENERATION_BITS = 24 };

typedef struct xn_handle_slot {
    uint64_t id;
    const xn_object_type *type; /* NULL while the slot is free */
    union {
        void *object;
        size_t next_free; /* an index plus one, or 0 */
    };
} xn_handle_slot;

typedef struct xn_handle_table {
    XN_ARRAY(xn_handle_slot) slots;
    size_t first_free, live_count;
    uint64_t tag;
} xn_handle_table;

void xn_handles_init(xn_handle_table *table);

/* Destroys every object that is left, and the table. */
void xn_handles_free(xn_device *device);

/* The object, or NULL, with no message. */
static inline void *xn_handle_find(const xn_handle_table *table, uint64_t id, const xn_object_type *type) {
    size_t index = id & ((1u << XN_HANDLE_INDEX_BITS) - 1);
    if (XN_UNLIKELY(index >= table->slots.count)) return NULL;
    const xn_handle_slot *slot = &table->slots.items[index];
    return slot->id == id && slot->type == type ? slot->object : NULL;
}

/* Of any type. False for 0. */
bool xn_handle_is_live(const xn_device *device, uint64_t id);

/* The object, or NULL after logging why: the device's last_error is then the result to return. */
__attribute__((nonnull)) void *xn_handle_resolve(xn_device *device, uint64_t id, const xn_object_type *type);

/* Gives the object a handle. If that fails, it destroys the object and returns 0. */
uint64_t xn_handle_create(xn_device *device, const xn_object_type *type, void *object);

/* Makes the handle stale and destroys its object. An id of 0 is ignored. */
__attribute__((nonnull)) xn_result xn_handle_destroy(xn_device *device, uint64_t id,
                                                     const xn_object_type *type);

#endif
