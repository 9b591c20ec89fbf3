/* The plain values of material parameters and tags. */
#include "content/xnb/assets.h"

static const unsigned value_types = XN_XNB_BIT(XN_XNB_NULL) | XN_XNB_BIT(XN_XNB_STRING) |
                                    XN_XNB_BIT(XN_XNB_REFERENCE) | XN_XNB_BIT(XN_XNB_NUMBERS) |
                                    XN_XNB_BIT(XN_XNB_RECTANGLE_LIST) | XN_XNB_BIT(XN_XNB_VECTOR3_LIST);

static void read_numbers(xn_xnb *xnb, xn_xnb_numbers layout, xn_xnb_value *value) {
    size_t item_size = (size_t)layout.width * (layout.scalar == 'i' || layout.scalar == 'f' ? 4 : 1);
    value->width = layout.width;
    value->count = layout.is_list ? xn_xnb_count(xnb, item_size) : 1;
    size_t total = (size_t)value->count * (size_t)value->width;
    if (layout.scalar == 'x') {
        xn_xnb_bytes(xnb, total);
        return;
    }
    double *numbers = xn_xnb_allocate(xnb, total, sizeof *numbers);
    for (size_t i = 0; numbers && i < total; i++)
        if (layout.scalar == 'f')
            numbers[i] = xn_xnb_float(xnb);
        else
            numbers[i] = layout.scalar == 'i' ? xn_xnb_int(xnb) : xn_xnb_byte(xnb);
    value->numbers = numbers;
}

static xn_xnb_value read_body(xn_xnb *xnb, xn_xnb_type type) {
    xn_xnb_value value = {0};
    if (type == XN_XNB_STRING) xn_xnb_string(xnb);
    if (type == XN_XNB_REFERENCE) value.reference = xn_xnb_string(xnb);
    if (type == XN_XNB_NUMBERS || type == XN_XNB_RECTANGLE_LIST || type == XN_XNB_VECTOR3_LIST)
        read_numbers(xnb, xnb->current->numbers, &value);
    return value;
}

xn_xnb_value xn_xnb_read_value(xn_xnb *xnb, const char *wanted) {
    return read_body(xnb, xn_xnb_object(xnb, value_types, wanted));
}

void xn_xnb_skip_tag(xn_xnb *xnb) {
    xn_xnb_type type = xn_xnb_object(xnb, value_types | XN_XNB_BIT(XN_XNB_DICTIONARY), "a tag");
    if (type != XN_XNB_DICTIONARY) {
        read_body(xnb, type);
        return;
    }
    for (int left = 2 * xn_xnb_count(xnb, 2); left > 0 && xn_xnb_ok(xnb); left--)
        xn_xnb_read_value(xnb, "a tag");
}
