/* Programs, and the immutable pipelines that are made from them and XNA's states. */
#ifndef XN_DEVICE_DRAW_PIPELINE_H
#define XN_DEVICE_DRAW_PIPELINE_H

#include "device/buffers/vertex_layout.h"
#include "device/draw/program.h"
#include "device/resource.h"

struct xn_program {
    xn_resource resource;
    void *shader;
    xn_shader_desc *kept; /* for recovery or until an outline form is first drawn; else NULL */
    xn_program *outline;  /* its outline form, or NULL */
    xn_map pipelines;     /* by xn_pipeline_desc */
    uint32_t uniform_slots, texture_slots, cube_slots, volume_slots, shadow_slots, output_slots;
    uint8_t slot_sources[XN_MAX_TEXTURE_SLOTS];
    uint32_t storage_slots; /* but for the one that holds sprites */
    uint32_t image_slots;
    uint8_t image_formats[XN_MAX_IMAGE_SLOTS];
    bool takes_sprites, is_compute, is_outline, has_flat_inputs;
    int sizes_slot; /* see xn_stage */
    int input_count;
    xn_stage_input inputs[XN_MAX_ATTRIBUTES];
    char name[128];
};

/* What a pipeline depends on besides the device's states. */
typedef struct xn_draw_shape {
    xn_program *program;
    uint32_t ignored_inputs;
    xn_primitive primitive;
    const xn_vertex_layout *layouts[XN_MAX_VERTEX_STREAMS]; /* NULL after the last */
    uint32_t instance_steps[XN_MAX_VERTEX_STREAMS];
} xn_draw_shape;

bool xn_has_screen_position(const xn_draw_shape *shape);

/* The element that feeds an input, and its stream, or NULL. */
const xn_vertex_element *xn_find_element(const xn_draw_shape *shape, const xn_stage_input *input,
                                         int *stream);

typedef struct xn_pipeline {
    void *native;
    uint32_t stream_slots; /* those that it reads */
} xn_pipeline;

/* The stream that gives zeros to ignored inputs, and feeds XN_USAGE_DRAW_START. */
enum { XN_ZERO_STREAM = XN_MAX_VERTEX_STREAMS };

/* Checks the vertex formats against the program's inputs, and fills in the attributes and streams. */
xn_result xn_describe_attributes(xn_context *context, const xn_draw_shape *shape, xn_pipeline_desc *desc);

/* Finds or makes the pipeline for the shape under the device's states and target. */
xn_result xn_get_pipeline(xn_device *device, const xn_draw_shape *shape, xn_pipeline *pipeline);

#endif
