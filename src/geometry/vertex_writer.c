#include <xenna/vertex_writer.h>

#include "base/null_object.h"
#include "device/buffers/buffers.h"
#include "device/call.h"

#include <string.h>

struct xn_vertex_writer {
    xn_device *device;
    xn_context *context;
    uint64_t handle;

    xn_vertex_buffer buffer; /* zero while nothing is locked */
    const xn_vertex_layout *layout;
    size_t stride;
    int first, count, sealed;
    uint32_t pushed;          /* a bit for each element of the next vertex */
    XN_ARRAY(uint8_t) staged; /* its capacity holds the range and one more vertex, which is never sealed */
};

#define ENTER_LOCKED(writer) enter_locked(writer, __func__)

static xn_result enter_locked(xn_vertex_writer *writer, const char *call) {
    if (XN_UNLIKELY(!writer)) return xn_refuse_null_object(call, "writer");
    XN_TRY(xn_device_enter(writer->device, call));
    if (XN_UNLIKELY(!writer->buffer.id))
        return XN_FAIL(writer->context, XN_INVALID_OPERATION, "the writer has no buffer locked");
    return XN_OK;
}

static void destroy_writer(xn_device *device, void *object) {
    xn_vertex_writer *writer = object;
    if (xn_handle_is_live(device, writer->buffer.id))
        xn_vertex_buffer_set_locked(device, writer->buffer, false);
    XN_ARRAY_FREE(writer->context, &writer->staged);
    xn_release(writer->context, writer);
}

static const xn_object_type writer_type = {"vertex writer", destroy_writer};

xn_vertex_writer *xn_vertex_writer_create(xn_device *device) {
    if (XN_ENTER(device) != XN_OK) return NULL;
    xn_context *context = xn_device_context(device);
    xn_vertex_writer *writer =
        xn_duplicate(context, &(xn_vertex_writer){.device = device, .context = context}, sizeof *writer);
    uint64_t handle = writer ? xn_handle_create(device, &writer_type, writer) : 0;
    if (!handle) return NULL;
    writer->handle = handle;
    return writer;
}

void xn_vertex_writer_destroy(xn_vertex_writer *writer) {
    if (writer && XN_ENTER(writer->device) == XN_OK)
        xn_handle_destroy(writer->device, writer->handle, &writer_type);
}

xn_result xn_vertex_writer_lock(xn_vertex_writer *writer, xn_vertex_buffer buffer, int first, int count) {
    if (!writer) return xn_refuse_null_object(__func__, "writer");
    XN_TRY(XN_ENTER(writer->device));
    if (writer->buffer.id)
        return XN_FAIL(writer->context, XN_INVALID_OPERATION, "the writer already has a buffer locked");
    const xn_buffer_object *object = xn_handle_resolve(writer->device, buffer.id, &xn_vertex_buffer_type);
    if (!object) return writer->context->last_error;
    if (first < 0 || count < 0 || (size_t)first + (size_t)count > object->count)
        return XN_FAIL(writer->context, XN_INVALID_ARGUMENT,
                       "the range of %d vertices from %d on is outside the buffer's %zu", count, first,
                       object->count);
    size_t size = ((size_t)count + 1) * object->item_size;
    XN_TRY(XN_RESERVE(writer->context, &writer->staged, size));
    XN_TRY(xn_vertex_buffer_set_locked(writer->device, buffer, true));
    /* Bytes between elements are never pushed. */
    memset(writer->staged.items, 0, size);
    writer->buffer = buffer;
    writer->layout = object->layout;
    writer->stride = object->item_size;
    writer->first = first;
    writer->count = count;
    writer->sealed = 0;
    writer->pushed = 0;
    return XN_OK;
}

static xn_result check_between_vertices(const xn_vertex_writer *writer) {
    if (!writer->pushed) return XN_OK;
    return XN_FAIL(writer->context, XN_INVALID_OPERATION, "vertex %d has attributes, but is not sealed",
                   writer->first + writer->sealed);
}

static xn_result check_room(const xn_vertex_writer *writer, int count) {
    if (count <= writer->count - writer->sealed) return XN_OK;
    return XN_FAIL(writer->context, XN_INVALID_OPERATION,
                   "%d more would go past the locked range, where %d of %d vertices are sealed", count,
                   writer->sealed, writer->count);
}

xn_result xn_vertex_writer_unlock(xn_vertex_writer *writer) {
    XN_TRY(ENTER_LOCKED(writer));
    xn_device *device = writer->device;
    xn_vertex_buffer buffer = writer->buffer;
    /* A vertex that was begun past the range can never be sealed, so it must not hold the lock. */
    if (writer->sealed < writer->count && xn_handle_is_live(device, buffer.id))
        XN_TRY(check_between_vertices(writer));
    writer->buffer.id = 0;
    XN_TRY(xn_vertex_buffer_set_locked(device, buffer, false));

    xn_device_begin_nested(device);
    xn_result result =
        xn_vertex_buffer_set_data(device, buffer, writer->first, writer->sealed, writer->staged.items);
    xn_device_end_nested(device);
    if (result != XN_OK) {
        xn_vertex_buffer_set_locked(device, buffer, true);
        writer->buffer = buffer;
    }
    return result;
}

static uint8_t *next_vertex(const xn_vertex_writer *writer) {
    return writer->staged.items + (size_t)writer->sealed * writer->stride;
}

enum { ANY_TYPE = -1 };

XN_INLINE xn_result push(xn_vertex_writer *writer, const char *call, xn_vertex_usage usage, int index,
                         int type, const void *value, size_t size) {
    XN_TRY(enter_locked(writer, call));
    XN_REQUIRE(writer->context, value);
    if (usage < XN_USAGE_POSITION || usage > XN_USAGE_TESSELLATE_FACTOR)
        return XN_FAIL(writer->context, XN_INVALID_ARGUMENT, "the usage %d is unknown", (int)usage);
    for (int i = 0; i < writer->layout->element_count; i++) {
        const xn_vertex_element *element = &writer->layout->format.elements[i];
        if (element->usage != usage || element->index != index) continue;
        if ((type != ANY_TYPE && type != (int)element->type) || size != (size_t)xn_element_size(element))
            return XN_FAIL(writer->context, XN_INVALID_ARGUMENT,
                           "%s %d holds another type or size of value: %d components in %d bytes",
                           xn_usage_name(usage), index, element->components, xn_element_size(element));
        memcpy(next_vertex(writer) + element->offset, value, size);
        writer->pushed |= 1u << i;
        return XN_OK;
    }
    return XN_FAIL(writer->context, XN_INVALID_ARGUMENT, "the vertex format has no %s %d",
                   xn_usage_name(usage), index);
}

xn_result xn_push_position(xn_vertex_writer *writer, xn_vec3 position) {
    return push(writer, __func__, XN_USAGE_POSITION, 0, XN_FLOAT32, &position, sizeof position);
}

xn_result xn_push_screen_position(xn_vertex_writer *writer, xn_vec4 position) {
    return push(writer, __func__, XN_USAGE_SCREEN_POSITION, 0, XN_FLOAT32, &position, sizeof position);
}

xn_result xn_push_normal(xn_vertex_writer *writer, xn_vec3 normal) {
    return push(writer, __func__, XN_USAGE_NORMAL, 0, XN_FLOAT32, &normal, sizeof normal);
}

xn_result xn_push_color(xn_vertex_writer *writer, xn_color color) {
    return push(writer, __func__, XN_USAGE_COLOR, 0, XN_UNORM8, &color, sizeof color);
}

xn_result xn_push_texcoord2(xn_vertex_writer *writer, int set, xn_vec2 coordinates) {
    return push(writer, __func__, XN_USAGE_TEXCOORD, set, XN_FLOAT32, &coordinates, sizeof coordinates);
}

xn_result xn_push_texcoord3(xn_vertex_writer *writer, int set, xn_vec3 coordinates) {
    return push(writer, __func__, XN_USAGE_TEXCOORD, set, XN_FLOAT32, &coordinates, sizeof coordinates);
}

xn_result xn_push_attribute(xn_vertex_writer *writer, xn_vertex_usage usage, int index, const void *value,
                            size_t size) {
    return push(writer, __func__, usage, index, ANY_TYPE, value, size);
}

xn_result xn_seal_vertex(xn_vertex_writer *writer) {
    XN_TRY(ENTER_LOCKED(writer));
    XN_TRY(check_room(writer, 1));
    int missing = __builtin_ctzll(~(uint64_t)writer->pushed);
    if (missing < writer->layout->element_count) {
        const xn_vertex_element *element = &writer->layout->format.elements[missing];
        return XN_FAIL(writer->context, XN_INVALID_OPERATION, "vertex %d is missing %s %d",
                       writer->first + writer->sealed, xn_usage_name(element->usage), element->index);
    }
    writer->sealed++;
    writer->pushed = 0;
    return XN_OK;
}

xn_result xn_push_vertices(xn_vertex_writer *writer, const void *vertices, int count) {
    XN_TRY(ENTER_LOCKED(writer));
    if (count < 0) return XN_FAIL(writer->context, XN_INVALID_ARGUMENT, "count is %d, below 0", count);
    XN_TRY(check_between_vertices(writer));
    XN_TRY(check_room(writer, count));
    if (!count) return XN_OK;
    XN_REQUIRE(writer->context, vertices);
    memcpy(next_vertex(writer), vertices, (size_t)count * writer->stride);
    writer->sealed += count;
    return XN_OK;
}
