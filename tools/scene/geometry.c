/* Vertex and index buffers, and drawing them. */
#include <string.h>

#include "values.h"

static const char element_formats[] =
    "Single Vector2 Vector3 Vector4 Color Byte4 Short2 Short4 NormalizedShort2 "
    "NormalizedShort4 HalfVector2 HalfVector4";
static const char usages[] =
    "Position Color TextureCoordinate Normal Binormal Tangent BlendIndices BlendWeight Depth "
    "Fog PointSize Sample TessellateFactor";

static xn_vertex_element as_element(scene *scene, const json *value) {
    if (list_length(scene, value, 1) != 3) fail(scene, "an element must be [format, usage, usage index]");
    const json *format = value->child, *usage = format->next, *index = usage->next;
    return xn_vertex_element_from_xna(as_enum(scene, format, element_formats, 0, 0),
                                      as_enum(scene, usage, usages, 0, 0), as_int(scene, index, 0), 0);
}

/* Gives the end of what it wrote. */
static uint8_t *pack(scene *scene, const json *value, xn_component_type type, uint8_t *out) {
    if (type == XN_FLOAT32) return mempcpy(out, &(float){as_float(scene, value, 0)}, sizeof(float));
    if (type == XN_UINT32)
        return mempcpy(out, &(uint32_t){(uint32_t)as_integer(scene, value, 0, UINT32_MAX)}, sizeof(uint32_t));
    if (type == XN_UNORM8 || type == XN_UINT8)
        return mempcpy(out, &(uint8_t){(uint8_t)as_integer(scene, value, 0, UINT8_MAX)}, 1);
    return mempcpy(out, &(uint16_t){(uint16_t)as_integer(scene, value, INT16_MIN, UINT16_MAX)},
                   sizeof(uint16_t));
}

void make_vertices(scene *scene, json *fields, resource *made) {
    const json *elements = take_required(scene, fields, "elements"),
               *data = take_required(scene, fields, "data");
    int element_count = list_length(scene, elements, 1), components = 0;
    if (element_count < 1 || element_count > XN_MAX_VERTEX_ELEMENTS)
        fail(scene, "there must be 1 to %d elements, not %d", XN_MAX_VERTEX_ELEMENTS, element_count);
    xn_vertex_format *format = scratch(scene, sizeof *format);
    json *element = elements->child;
    for (int i = 0; i < element_count; i++, element = element->next) {
        format->elements[i] = as_element(scene, element);
        components += format->elements[i].components;
    }

    int length = list_length(scene, data, components), count = length / components;
    uint8_t *vertices = scratch(scene, (size_t)length * sizeof(float)), *next = vertices;
    for (const json *item = data->child; item;)
        for (int i = 0; i < element_count; i++)
            for (int component = 0; item && component < format->elements[i].components;
                 component++, item = item->next)
                next = pack(scene, item, format->elements[i].type, next);
    xn_vertex_buffer buffer = xn_vertex_buffer_create(
        scene->device, &(xn_vertex_buffer_desc){.format = format, .count = count, .vertices = vertices});
    made->vertices =
        (xn_vertex_stream){.buffer = buffer, .vertices = vertices, .format = format, .count = count};
}

void make_indices(scene *scene, json *fields, resource *made) {
    int bits = as_int(scene, take(scene, fields, "bits"), 16);
    if (bits != 16 && bits != 32) fail(scene, "\"bits\" must be 16 or 32, not %d", bits);
    const json *data = take_required(scene, fields, "data");
    int count = list_length(scene, data, 1);
    uint8_t *indices = scratch(scene, (size_t)count * sizeof(uint32_t)), *next = indices;
    for (const json *item = data->child; item; item = item->next)
        next = pack(scene, item, bits == 16 ? XN_INT16 : XN_UINT32, next);
    xn_index_type type = bits == 16 ? XN_INDEX_16 : XN_INDEX_32;
    xn_index_buffer buffer = xn_index_buffer_create(
        scene->device, &(xn_index_buffer_desc){.type = type, .count = count, .indices = indices});
    made->indices = (xn_index_source){.buffer = buffer, .indices = indices, .type = type, .count = count};
}

void draw(scene *scene, json *fields) {
    xn_draw_desc desc = {
        .primitive = (xn_primitive)as_enum(scene, take(scene, fields, "primitive"),
                                           "TriangleList TriangleStrip LineList LineStrip", 0, 0),
        .count = as_int(scene, take_required(scene, fields, "count"), 0),
        .start = as_int(scene, take(scene, fields, "start"), 0),
        .base_vertex = as_int(scene, take(scene, fields, "base_vertex"), 0),
        .streams = {as_resource(scene, take_required(scene, fields, "vertices"), VERTICES)->vertices}};
    const json *indices = take(scene, fields, "indices"), *instances = take(scene, fields, "instances");
    if (indices) desc.indices = as_resource(scene, indices, INDICES)->indices;
    if (as_bool(scene, take(scene, fields, "user"), false)) {
        desc.streams[0].buffer.id = desc.indices.buffer.id = 0;
    } else {
        desc.streams[0] = (xn_vertex_stream){.buffer = desc.streams[0].buffer};
        desc.indices = (xn_index_source){.buffer = desc.indices.buffer};
    }
    if (!instances) {
        xn_draw_primitives(scene->device, &desc);
        return;
    }
    xn_vertex_stream each = as_resource(scene, instances, VERTICES)->vertices;
    desc.streams[1] = (xn_vertex_stream){.buffer = each.buffer, .instance_frequency = 1};
    xn_draw_instanced(scene->device, &desc, each.count);
}
