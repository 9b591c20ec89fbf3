#include "content/xnb/reader.h"

#include "base/sizes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void xn_xnb_fail(xn_xnb *xnb, xn_result result, const char *format, ...) {
    if (!xn_xnb_ok(xnb)) return;
    char fault[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    xnb->result = XN_FAIL(xnb->context, result, "%s %s", xnb->source->name, fault);
}

void xn_xnb_check(xn_xnb *xnb, bool succeeded) {
    if (succeeded || !xn_xnb_ok(xnb)) return;
    if (xnb->context->last_error == XN_INVALID_ARGUMENT)
        xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: %s", xnb->context->last_message);
    else
        xnb->result = xnb->context->last_error;
}

void *xn_xnb_allocate(xn_xnb *xnb, size_t count, size_t item_size) {
    if (!xn_xnb_ok(xnb)) return NULL;
    void *memory = xn_arena_take(xnb->context, &xnb->arena, xn_fit_size((uint64_t)count * item_size));
    xn_xnb_check(xnb, memory);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

static bool has_left(xn_xnb *xnb, uint64_t size) {
    if (xn_xnb_ok(xnb) && size > (uint64_t)(xnb->end - xnb->next))
        xn_xnb_fail(xnb, XN_BAD_DATA, "is cut off");
    return xn_xnb_ok(xnb);
}

const uint8_t *xn_xnb_bytes(xn_xnb *xnb, size_t size) {
    if (!has_left(xnb, size)) return NULL;
    xnb->next += size;
    return xnb->next - size;
}

uint8_t xn_xnb_byte(xn_xnb *xnb) {
    const uint8_t *byte = xn_xnb_bytes(xnb, 1);
    return byte ? *byte : 0;
}

uint32_t xn_xnb_uint(xn_xnb *xnb) {
    const uint8_t *bytes = xn_xnb_bytes(xnb, 4);
    return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24
                 : 0;
}

int32_t xn_xnb_int(xn_xnb *xnb) { return (int32_t)xn_xnb_uint(xnb); }

uint32_t xn_xnb_varint(xn_xnb *xnb) {
    uint32_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        uint8_t byte = xn_xnb_byte(xnb);
        value |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: a number is over 32 bits long");
    return 0;
}

uint32_t xn_xnb_char(xn_xnb *xnb) {
    uint32_t lead = xn_xnb_byte(xnb);
    if (lead < 0x80) return lead;
    int following = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    bool valid = lead >= 0xc2 && lead <= 0xf4;
    uint32_t code_point = lead & (0x3fu >> following);
    while (following--) {
        uint32_t byte = xn_xnb_byte(xnb);
        valid &= (byte & 0xc0) == 0x80;
        code_point = code_point << 6 | (byte & 0x3f);
    }
    if (!valid) xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: a character is not UTF-8");
    return code_point;
}

float xn_xnb_float(xn_xnb *xnb) {
    uint32_t bits = xn_xnb_uint(xnb);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

xn_vec3 xn_xnb_vec3(xn_xnb *xnb) {
    float x = xn_xnb_float(xnb), y = xn_xnb_float(xnb), z = xn_xnb_float(xnb);
    return (xn_vec3){x, y, z};
}

const char *xn_xnb_string(xn_xnb *xnb) {
    size_t length = xn_xnb_varint(xnb);
    const uint8_t *bytes = xn_xnb_bytes(xnb, length);
    char *text = bytes ? xn_xnb_allocate(xnb, length + 1, 1) : NULL;
    return text ? memcpy(text, bytes, length) : "";
}

int xn_xnb_count(xn_xnb *xnb, size_t item_size) {
    uint32_t count = xn_xnb_uint(xnb);
    return has_left(xnb, (uint64_t)count * item_size) ? (int)count : 0;
}

xn_xnb_type xn_xnb_object(xn_xnb *xnb, unsigned allowed, const char *wanted) {
    uint32_t index = xn_xnb_varint(xnb);
    if (index > xnb->type_count)
        xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: it uses type %u of %u", index, xnb->type_count);
    if (!xn_xnb_ok(xnb)) return XN_XNB_UNKNOWN;
    static const xn_xnb_listed_type null = {.type = XN_XNB_NULL, .name = "null"};
    xnb->current = index ? &xnb->types[index - 1] : &null;
    xn_xnb_listed_type listed = *xnb->current;
    if (allowed & XN_XNB_BIT(listed.type)) return listed.type;
    if (listed.type == XN_XNB_UNKNOWN)
        xn_xnb_fail(xnb, XN_NOT_SUPPORTED, "needs a reader that Xenna lacks, for %s: %s", wanted,
                    listed.name);
    else
        xn_xnb_fail(xnb, XN_BAD_DATA, "has %s in place of %s", listed.name, wanted);
    return XN_XNB_UNKNOWN;
}
