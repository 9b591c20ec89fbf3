/* The XNB container and its primitive values.
 *
 * The first failure is logged and kept. Every read after it gives zeros, so a reader checks only before
 * it acts on what it read. */
#ifndef XN_CONTENT_XNB_READER_H
#define XN_CONTENT_XNB_READER_H

#include <xenna/types.h>

#include "base/arena.h"
#include "content/source.h"

/* The readers that we have. */
typedef enum xn_xnb_type {
    XN_XNB_NULL,
    XN_XNB_STRING,
    XN_XNB_REFERENCE,
    XN_XNB_NUMBERS,
    XN_XNB_DICTIONARY, /* from strings to objects */
    XN_XNB_CHAR_LIST,
    XN_XNB_RECTANGLE_LIST,
    XN_XNB_VECTOR3_LIST,
    XN_XNB_TEXTURE_2D,
    XN_XNB_TEXTURE_CUBE,
    XN_XNB_TEXTURE_3D,
    XN_XNB_SPRITE_FONT,
    XN_XNB_MODEL,
    XN_XNB_VERTEX_BUFFER,
    XN_XNB_INDEX_BUFFER,
    XN_XNB_EFFECT,
    XN_XNB_EFFECT_MATERIAL,
    XN_XNB_BASIC_EFFECT,
    XN_XNB_ALPHA_TEST_EFFECT,
    XN_XNB_DUAL_TEXTURE_EFFECT,
    XN_XNB_ENVIRONMENT_MAP_EFFECT,
    XN_XNB_SKINNED_EFFECT,
    XN_XNB_UNKNOWN
} xn_xnb_type;

/* A number, vector or matrix, or a list or array of them. */
typedef struct xn_xnb_numbers {
    char scalar; /* 'b' for bool, 'i' for int, 'f' for float, 'x' for a byte of a type that no shader takes */
    int width;   /* scalars to an item */
    bool is_list;
} xn_xnb_numbers;

typedef struct xn_xnb_listed_type {
    xn_xnb_type type;
    const char *name;
    xn_xnb_numbers numbers;
} xn_xnb_listed_type;

/* Removes the assemblies from the name, in place. */
xn_xnb_listed_type xn_xnb_type_named(char *name);

typedef struct xn_xnb {
    xn_device *device;
    xn_context *context;
    const xn_source *source;
    xn_result result;
    const uint8_t *payload, *next, *end;
    char platform;
    const char *compression; /* its name, or NULL */
    xn_arena arena;
    xn_xnb_listed_type *types;
    const xn_xnb_listed_type *current; /* of the object that was started last */
    uint32_t type_count, shared_count;
} xn_xnb;

/* Reads up to the asset. Close it whether or not that worked. */
xn_xnb xn_xnb_open(xn_device *device, const xn_source *source);
void xn_xnb_close(xn_xnb *xnb);

static inline bool xn_xnb_ok(const xn_xnb *xnb) { return xnb->result == XN_OK; }

/* The message goes on from the file's name. */
__attribute__((cold)) XN_PRINTF(3, 4) void xn_xnb_fail(xn_xnb *xnb, xn_result result, const char *format,
                                                       ...);

/* Keeps a failure that another call has logged. A call that refuses the file's values makes it XN_BAD_DATA.
 */
void xn_xnb_check(xn_xnb *xnb, bool succeeded);

/* Zeroed, until the file is closed. NULL after a failure. */
void *xn_xnb_allocate(xn_xnb *xnb, size_t count, size_t item_size);

/* The file's own bytes, unaligned. NULL after a failure. */
const uint8_t *xn_xnb_bytes(xn_xnb *xnb, size_t size);

uint8_t xn_xnb_byte(xn_xnb *xnb);
uint32_t xn_xnb_uint(xn_xnb *xnb);
int32_t xn_xnb_int(xn_xnb *xnb);
uint32_t xn_xnb_varint(xn_xnb *xnb);
uint32_t xn_xnb_char(xn_xnb *xnb);
float xn_xnb_float(xn_xnb *xnb);
xn_vec3 xn_xnb_vec3(xn_xnb *xnb);

/* Lasts until the file is closed. "" after a failure. */
const char *xn_xnb_string(xn_xnb *xnb);

/* The length of a list whose items take at least `item_size` bytes, so one that the file can hold. */
int xn_xnb_count(xn_xnb *xnb, size_t item_size);

/* Starts an object whose type is among the XN_XNB_BIT flags in `allowed`, and gives that type, or
 * XN_XNB_UNKNOWN after a failure. `wanted` says in words what belongs here. */
#define XN_XNB_BIT(type) (1u << (type))
xn_xnb_type xn_xnb_object(xn_xnb *xnb, unsigned allowed, const char *wanted);

#endif
