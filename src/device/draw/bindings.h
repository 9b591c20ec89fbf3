/* Turns the device's states into the commands that a draw needs, and no more than those. */
#ifndef XN_DEVICE_DRAW_BINDINGS_H
#define XN_DEVICE_DRAW_BINDINGS_H

#include "base/array.h"
#include "device/draw/pipeline.h"
#include "device/textures/textures.h"

typedef XN_ARRAY(uint8_t) xn_uniform_slot;

/* What the open pass has set so far. */
typedef struct xn_bound_state {
    bool has_derived; /* the viewport, scissor and constants are those of the current states */
    void *pipeline;
    xn_viewport viewport;
    xn_rect scissor;
    bool has_constants;
    xn_color blend_factor;
    uint8_t stencil_reference;
    uint32_t uniform_slots; /* those that hold the device's current data */
    struct {
        void *texture, *sampler;
    } textures[XN_MAX_TEXTURE_SLOTS];
    xn_buffer_range streams[XN_MAX_VERTEX_STREAMS + 1], indices, storage[XN_MAX_STORAGE_SLOTS], arguments;
    /* The latest draw of sprite records, which the next can extend. */
    struct {
        size_t command_count; /* of the pass, just after it */
        void *buffer;
        size_t first, count; /* in records */
        xn_sprite_run *run;  /* or NULL */
    } sprites;
} xn_bound_state;

/* Opens the pass and sets all but the vertices, indices, arguments and sprite records, leaving room in it for
 * those and the draw. `sprite_texture`, if given, stands for slot 0. */
xn_result xn_prepare_draw(xn_device *device, const xn_draw_shape *shape, xn_texture_object *sprite_texture);

/* These use the room that xn_prepare_draw left. A stream that the pipeline does not read is skipped. */
void xn_bind_buffer_part(xn_device *device, xn_binding_kind kind, int slot, void *buffer, size_t offset,
                         size_t size);
xn_draw_command *xn_add_draw(xn_device *device);

XN_INLINE void xn_record_draw(xn_device *device, const xn_draw_command *draw) {
    *xn_add_draw(device) = *draw;
}

/* Passes the range in registers: copying it just after it was written would stall every draw. */
XN_INLINE void xn_bind_buffer(xn_device *device, xn_binding_kind kind, int slot, xn_buffer_range range) {
    xn_bind_buffer_part(device, kind, slot, range.buffer, range.offset, range.size);
}

/* Whether a prepared draw would be cut away whole, and so must not be recorded. */
bool xn_draw_is_clipped_away(const xn_device *device);

/* Keeps a resource alive for the open pass, and notes that the pass reads it. */
void xn_use_in_pass(xn_device *device, xn_resource *resource);

/* With no pass open, finds the textures and samplers of the program's slots, and leaves them in `bound`. */
xn_result xn_find_textures(xn_device *device, const xn_program *program);

/* Copies a uniform block to where a shader can read it. */
xn_result xn_stream_uniforms(xn_device *device, const void *data, size_t size, xn_buffer_range *range);

#endif
