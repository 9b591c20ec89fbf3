#include "device/buffers/vertex_layout.h"

#include "device/device.h"

#include <string.h>

#define POSITION {.usage = XN_USAGE_POSITION, .components = 3}
#define NORMAL {.usage = XN_USAGE_NORMAL, .components = 3}
#define COLOR {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8}
#define TEXCOORD {.usage = XN_USAGE_TEXCOORD, .components = 2}

const xn_vertex_format XN_POSITION_COLOR = {.elements = {POSITION, COLOR}};
const xn_vertex_format XN_POSITION_TEXTURE = {.elements = {POSITION, TEXCOORD}};
const xn_vertex_format XN_POSITION_COLOR_TEXTURE = {.elements = {POSITION, COLOR, TEXCOORD}};
const xn_vertex_format XN_POSITION_NORMAL_TEXTURE = {.elements = {POSITION, NORMAL, TEXCOORD}};

const char *xn_usage_name(xn_vertex_usage usage) {
    static const char *const names[] = {"Position",    "ScreenPosition",  "Color",   "TextureCoordinate",
                                        "Normal",      "Binormal",        "Tangent", "BlendIndices",
                                        "BlendWeight", "Depth",           "Fog",     "PointSize",
                                        "Sample",      "TessellateFactor"};
    return names[usage - XN_USAGE_POSITION];
}

int xn_element_size(const xn_vertex_element *element) {
    static const int component_sizes[] = {[XN_FLOAT32] = 4, [XN_UNORM8] = 1,  [XN_UINT8] = 1, [XN_INT16] = 2,
                                          [XN_SNORM16] = 2, [XN_FLOAT16] = 2, [XN_UINT32] = 4};
    return element->components * component_sizes[element->type];
}

static int count_elements(const xn_vertex_format *format) {
    int count = 0;
    while (count < XN_MAX_VERTEX_ELEMENTS && format->elements[count].usage) count++;
    return count;
}

static bool is_position(xn_vertex_usage usage) {
    return usage == XN_USAGE_POSITION || usage == XN_USAGE_SCREEN_POSITION;
}

/* These say what is wrong, or give NULL. */
static const char *shape_fault(const xn_vertex_element *element) {
    if ((unsigned)element->type > XN_UINT32) return "has an unknown component type";
    if (element->components < 1 || element->components > 4) return "must have 1 to 4 components";
    if (xn_element_size(element) % 4) return "must take a multiple of four bytes";
    if (element->index < 0 || element->index >= XN_MAX_VERTEX_ELEMENTS)
        return "must have an index of 0 to 31";
    return NULL;
}

static const char *placement_fault(const xn_vertex_format *format, const xn_vertex_element *element,
                                   int stride) {
    if (element->offset < 0 || element->offset % 4)
        return "must have an offset that is a multiple of four, and not negative";
    if (element->offset > stride - xn_element_size(element)) return "ends past the stride";
    for (const xn_vertex_element *other = format->elements; other < element; other++) {
        if (other->usage == element->usage && other->index == element->index)
            return "repeats an earlier one's usage and index";
        if (other->usage != element->usage && is_position(other->usage) && is_position(element->usage))
            return "makes both a plain and a screen position";
        if (other->offset < element->offset + xn_element_size(element) &&
            element->offset < other->offset + xn_element_size(other))
            return "overlaps an earlier one";
    }
    return NULL;
}

static xn_result resolve(xn_context *context, xn_vertex_format *format) {
    int count = count_elements(format), packed = 0;
    if (!count)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the vertex format is empty: it has no elements");
    if (format->stride < 0 || format->stride > XN_MAX_VERTEX_STRIDE || format->stride % 4)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the stride is %d, but must be a multiple of four, up to %d", format->stride,
                       XN_MAX_VERTEX_STRIDE);
    for (int i = 0; i < count; i++) {
        xn_vertex_element *element = &format->elements[i];
        if ((unsigned)element->usage > XN_USAGE_TESSELLATE_FACTOR)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "element %d has the unknown usage %d", i,
                           (int)element->usage);
        if (!format->stride) element->offset = packed;
        const char *fault = shape_fault(element);
        if (!fault)
            fault = placement_fault(format, element, format->stride ? format->stride : XN_MAX_VERTEX_STRIDE);
        if (fault)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "element %d (%s %d) %s", i,
                           xn_usage_name(element->usage), element->index, fault);
        packed += xn_element_size(element);
    }
    if (!format->stride) format->stride = packed;
    return XN_OK;
}

xn_result xn_vertex_format_resolve(xn_vertex_format *format, const xn_hooks *hooks) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, format);
    xn_vertex_format resolved = *format;
    XN_TRY(resolve(&context, &resolved));
    *format = resolved;
    return XN_OK;
}

static xn_result make_layout(xn_device *device, const xn_vertex_format *format, int count,
                             xn_vertex_layout **made) {
    xn_vertex_layout layout = {.format.stride = format->stride, .element_count = count};
    memcpy(layout.format.elements, format->elements, (size_t)count * sizeof *format->elements);
    XN_TRY(resolve(&device->context, &layout.format));
    long long limit = device->caps.limits[XN_LIMIT_VERTEX_ATTRIBUTES];
    if (count > limit && limit)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "the vertex format has %d elements, over the limit of %lld attributes", count, limit);
    for (int i = 0; i < count; i++) {
        const xn_vertex_element *element = &format->elements[i];
        layout.has_screen_position |= element->usage == XN_USAGE_SCREEN_POSITION;
        if (element->type == XN_UINT8 || element->type == XN_INT16) layout.small_integers |= 1u << i;
    }
    *made = xn_duplicate(&device->context, &layout, sizeof layout);
    return *made ? XN_OK : XN_OUT_OF_MEMORY;
}

xn_result xn_get_vertex_layout(xn_device *device, const xn_vertex_format *format,
                               const xn_vertex_layout **layout) {
    XN_REQUIRE(&device->context, format);
    int count = count_elements(format);
    size_t element_bytes = (size_t)count * sizeof *format->elements,
           key_size = sizeof format->stride + element_bytes;
    unsigned char key[sizeof *format];
    memcpy(key, &format->stride, sizeof format->stride);
    memcpy(key + sizeof format->stride, format->elements, element_bytes);
    if ((*layout = xn_map_find(&device->layouts, key, key_size))) return XN_OK;

    xn_vertex_layout *made;
    XN_TRY(make_layout(device, format, count, &made));
    xn_result result = xn_map_add(&device->context, &device->layouts, key, key_size, made);
    if (result == XN_OK)
        *layout = made;
    else
        xn_release(&device->context, made);
    return result;
}

static void release_layout(void *context, void *layout) { xn_release(context, layout); }

void xn_free_vertex_layouts(xn_device *device) {
    xn_map_free(&device->context, &device->layouts, release_layout, &device->context);
}
