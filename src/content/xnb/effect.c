/* Effects of every kind, and the files that they name. */
#include <string.h>
#include <xenna/effect.h>

#include "content/xnb/assets.h"

uint64_t xn_xnb_load_reference(xn_xnb *xnb, xn_cache *cache, xn_asset_kind kind, const char *name) {
    if (!*name || !xn_xnb_ok(xnb)) return 0;
    uint64_t id =
        xn_cache_load(xnb->device, cache, (xn_request){.kind = kind, .name = name, .named_by = xnb->source});
    xn_xnb_check(xnb, id);
    return id;
}

xn_texture xn_xnb_read_texture_reference(xn_xnb *xnb, xn_cache *cache) {
    return (xn_texture){xn_xnb_load_reference(xnb, cache, XN_ASSET_TEXTURE, xn_xnb_string(xnb))};
}

static xn_effect read_compiled(xn_xnb *xnb) {
    size_t size = xn_xnb_uint(xnb);
    const uint8_t *code = xn_xnb_bytes(xnb, size);
    xn_effect effect = code ? xn_effect_load_memory(xnb->device, code, size) : (xn_effect){0};
    xn_xnb_check(xnb, effect.id);
    return effect;
}

/* They are in order of name. */
static xn_parameter_info find_parameter(xn_device *device, xn_effect effect, const char *name) {
    for (int low = 0, high = xn_effect_get_info(device, effect).parameter_count; low < high;) {
        int middle = (low + high) / 2;
        xn_parameter_info info = xn_effect_parameter_info(device, effect, middle);
        int order = strcmp(info.name, name);
        if (!order) return info;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return (xn_parameter_info){0};
}

/* As in XNA, a vector is cut or padded to its parameter's size, and whole numbers and floats convert. */
static void set_numbers(xn_xnb *xnb, xn_effect effect, xn_parameter_info info, const xn_xnb_value *value) {
    int count = XN_MIN(value->count, info.elements), width = info.rows * info.columns;
    float *floats = xn_xnb_allocate(xnb, (size_t)count * (size_t)width, sizeof *floats);
    int32_t *ints = xn_xnb_allocate(xnb, (size_t)count * (size_t)width, sizeof *ints);
    if (!floats || !ints || !count) return;
    bool is_matrix = value->width == 16;
    for (int item = 0; item < count; item++)
        for (int i = 0; i < XN_MIN(width, value->width); i++) {
            int from = is_matrix ? i / info.columns * 4 + i % info.columns : i;
            double number = value->numbers[item * value->width + from];
            floats[item * width + i] = (float)number;
            ints[item * width + i] = number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number : 0;
        }
    xn_result result = info.type == XN_PARAMETER_INT
                           ? xn_effect_set_ints(xnb->device, effect, info.name, ints, count * width)
                           : xn_effect_set_floats(xnb->device, effect, info.name, floats, count * width);
    xn_xnb_check(xnb, result == XN_OK);
}

/* Materials also list values that their effect has no parameter for. */
static void read_parameter(xn_xnb *xnb, xn_effect effect, xn_cache *cache) {
    xn_xnb_object(xnb, XN_XNB_BIT(XN_XNB_STRING), "a parameter's name");
    xn_parameter_info info = find_parameter(xnb->device, effect, xn_xnb_string(xnb));
    xn_xnb_value value = xn_xnb_read_value(xnb, "a parameter's value");
    if (!info.name || !xn_xnb_ok(xnb)) return;
    if (value.numbers)
        set_numbers(xnb, effect, info, &value);
    else if (value.width)
        xn_xnb_fail(xnb, XN_NOT_SUPPORTED, "gives the parameter '%s' a type that no shader takes: %s",
                    info.name, xnb->current->name);
    if (!value.reference) return;
    xn_texture texture = {xn_xnb_load_reference(xnb, cache, XN_ASSET_TEXTURE, value.reference)};
    if (texture.id)
        xn_xnb_check(xnb, xn_effect_set_texture(xnb->device, effect, info.name, texture) == XN_OK);
}

static xn_effect read_material(xn_xnb *xnb, xn_cache *cache) {
    xn_effect shaders = {xn_xnb_load_reference(xnb, cache, XN_ASSET_SHADERS, xn_xnb_string(xnb))};
    if (!shaders.id) xn_xnb_fail(xnb, XN_BAD_DATA, "is damaged: a material names no effect");
    xn_effect effect = shaders.id ? xn_effect_clone(xnb->device, shaders) : shaders;
    xn_xnb_check(xnb, effect.id);
    xn_xnb_object(xnb, XN_XNB_BIT(XN_XNB_DICTIONARY), "a material's parameters");
    for (int left = xn_xnb_count(xnb, 3); left > 0 && xn_xnb_ok(xnb); left--)
        read_parameter(xnb, effect, cache);
    if (xn_xnb_ok(xnb)) return effect;
    xn_effect_destroy(xnb->device, effect);
    return (xn_effect){0};
}

xn_effect xn_xnb_read_effect(xn_xnb *xnb, xn_xnb_type type, xn_cache *cache) {
    if (!xn_xnb_ok(xnb)) return (xn_effect){0};
    if (type == XN_XNB_EFFECT) return read_compiled(xnb);
    if (type == XN_XNB_EFFECT_MATERIAL) return read_material(xnb, cache);
    return xn_xnb_read_stock_effect(xnb, type, cache);
}

xn_effect xn_xnb_load_effect(xn_device *device, const xn_source *source, xn_cache *cache) {
    xn_xnb xnb = xn_xnb_open(device, source);
    xn_xnb_type type = cache ? xn_xnb_object(&xnb, XN_XNB_EFFECT_TYPES, "an effect")
                             : xn_xnb_object(&xnb, XN_XNB_BIT(XN_XNB_EFFECT), "a compiled effect");
    xn_effect effect = xn_xnb_read_effect(&xnb, type, cache);
    xn_xnb_close(&xnb);
    return effect;
}
