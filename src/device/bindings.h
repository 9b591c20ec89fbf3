/* Turns the device's states into the commands that a draw needs, and no more than those. */
#ifndef XN_DEVICE_BINDINGS_H
#define XN_DEVICE_BINDINGS_H

#include "base/array.h"
#include "device/pipeline.h"
#include "device/textures.h"

typedef XN_ARRAY(uint8_t) xn_uniform_slot;

/* Worked out from the states, and kept while they stay the same. */
typedef struct xn_derived_state {
    bool is_current;
    xn_viewport viewport;    /* in the target's pixels, as is the next */
    xn_rect clip;            /* the viewport, cut by the scissor rectangle; may be empty */
    uint32_t known_samplers; /* a bit for each entry below that is set */
    void
        *samplers[2 * XN_MAX_TEXTURE_SLOTS]; /* for each slot's state: all that read, then all that compare */
    /* Of the textures that are bound; see xn_system_uniforms and xn_size_uniforms. */
    uint16_t missing_channels[2];
    uint32_t texture_sizes[XN_MAX_TEXTURE_SLOTS][4];
    xn_draw_shape shape; /* what `pipeline` was found for; its program is NULL if there is none */
    xn_pipeline pipeline;
} xn_derived_state;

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

xn_vec2 xn_missing_channels(const xn_device *device);

/* Copies a uniform block to where a shader can read it. */
xn_result xn_stream_uniforms(xn_device *device, const void *data, size_t size, xn_buffer_range *range);

/* The renderer's terms for a sampler state. */
xn_sampler_desc xn_describe_sampler(const xn_sampler_state *state);

void xn_drop_samplers(xn_device *device);
void xn_bindings_free(xn_device *device);

#endif
