/* The cases for the capabilities and limits of compute shaders. */
#include <stdio.h>

#include "claims.h"
#include "compute_support.h"
#include "shapes.h"

xn_result paint_by_compute(xn_device *device, xn_sprite_batch *batch) {
    xn_storage_buffer buffer = xn_storage_buffer_create(device, sizeof(uint32_t), NULL);
    TRY_TO_MAKE(buffer);
    xn_effect writer =
        compute_effect(COMPUTE_GLSL("local_size_x = 1") "void main() { data[0] = 0xff00ff00u; }");
    xn_effect reader = glsl_effect(
        SPRITE_GLSL "buffer Data { uint data[]; }; void main() { color = unpackUnorm4x8(data[0]); }");
    xn_effect_set_storage_buffer(device, writer, "Data", buffer);
    xn_effect_set_storage_buffer(device, reader, "Data", buffer);
    xn_dispatch(device, writer, 0, 1, 1, 1);
    assert_all(shade_sprite(batch, reader, solid_texture(1, 1, RED)), GREEN);
    return XN_OK;
}

xn_result paint_indirectly(xn_device *device, xn_sprite_batch *batch) {
    (void)batch;
    const vertex quads[] = {QUAD(0, 0, 8, 8, RED), QUAD(2, 1, 4, 3, GREEN)};
    xn_storage_buffer arguments = {0};
    if (xn_device_supports(device, XN_CAP_INDIRECT_DRAW)) {
        arguments = storage_of(&(xn_draw_arguments){6, 1, 6, 0}, sizeof(xn_draw_arguments));
        apply_vertex_colors();
    }
    xn_result result =
        xn_draw_indirect(device, &(xn_draw_desc){.streams = {stream_of(quads, 12)}}, arguments, 0, 1);
    if (result == XN_OK) assert_only(screen(), RECT(2, 1, 4, 3), GREEN);
    return result;
}

bool is_compute_limit(xn_limit limit) {
    return limit >= XN_LIMIT_STORAGE_IMAGES && limit <= XN_LIMIT_WORK_GROUP_INVOCATIONS;
}

/* Each invocation numbers a word of its own. */
static xn_result count_invocations(const int *size, const int *groups) {
    char source[512];
    snprintf(source, sizeof source, COMPUTE_GLSL_XYZ "%s", size[0], size[1], size[2],
             "void main() { uvec3 all = gl_NumWorkGroups * gl_WorkGroupSize, at = gl_GlobalInvocationID;"
             "  uint i = (at.z * all.y + at.y) * all.x + at.x; data[i] += i + 1u; }");
    int count = size[0] * size[1] * size[2] * groups[0] * groups[1] * groups[2];
    xn_effect effect = compute_effect(source);
    TRY_TO_MAKE(effect);
    xn_storage_buffer buffer = storage_of(NULL, (size_t)count * sizeof(uint32_t));
    xn_effect_set_storage_buffer(test_device(), effect, "Data", buffer);
    TRY(xn_dispatch(test_device(), effect, 0, groups[0], groups[1], groups[2]));
    assert_words(storage_contents(buffer), count, i + 1);
    return XN_OK;
}

/* Writes each block's or image's number into it. */
static xn_result use_bindings(int count, bool images) {
    xn_device *device = test_device();
    char *source = scratch(4096),
         *next = source + sprintf(source, "#version 450\nlayout(local_size_x = 1) in;");
    for (int i = 0; i < count; i++)
        next += images ? sprintf(next, "layout(rgba8) uniform image2D p%d;", i)
                       : sprintf(next, "buffer p%d { int v%d; };", i, i);
    next += sprintf(next, "void main() {");
    for (int i = 0; i < count; i++)
        next += images ? sprintf(next, "imageStore(p%d, ivec2(0), vec4(%d) / 255.0);", i, i + 1)
                       : sprintf(next, "v%d = %d;", i, i + 1);
    sprintf(next, "}");
    xn_effect effect = compute_effect(source);
    TRY_TO_MAKE(effect);
    xn_storage_buffer buffer = {0};
    xn_texture image = {0};
    for (int i = 0; i < count; i++) {
        sprintf(source, "p%d", i);
        if (images)
            xn_effect_set_texture(device, effect, source,
                                  image = image_filled_with(XN_FORMAT_COLOR, (xn_vec4){0}));
        else
            xn_effect_set_storage_buffer(device, effect, source, buffer = storage_of(NULL, sizeof(uint32_t)));
    }
    xn_dispatch(device, effect, 0, 1, 1, 1);
    uint8_t last = (uint8_t)count;
    if (images) assert_pixel(picture_of(image), 0, 0, RGBA(last, last, last, last));
    if (!images) assert_words(storage_contents(buffer), 1, count);
    return XN_OK;
}

/* A buffer of a whole gigabyte would take seconds to fill, so that limit is only passed. */
static xn_result use_buffer_size(int size) {
    enum { MOST_TRIED = 40 << 20 };
    xn_device *device = test_device();
    bool fits = size <= xn_device_limit(device, XN_LIMIT_STORAGE_BUFFER_SIZE);
    size_t bytes = fits && size > MOST_TRIED ? MOST_TRIED : ((size_t)size + 3) / 4 * 4;
    xn_storage_buffer buffer = xn_storage_buffer_create(device, bytes, NULL);
    TRY_TO_MAKE(buffer);
    xn_effect effect =
        compute_effect(COMPUTE_GLSL("local_size_x = 1") "void main() { data[data.length() - 1] = 7u; }");
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    xn_dispatch(device, effect, 0, 1, 1, 1);
    assert_words(storage_contents(buffer), bytes / 4, i == bytes / 4 - 1 ? 7 : 0);
    return xn_storage_buffer_destroy(device, buffer);
}

xn_result use_compute_limit(xn_limit limit, int amount) {
    int size[3] = {1, 1, 1}, groups[3] = {1, 1, 1};
    if (limit == XN_LIMIT_STORAGE_BUFFER_SIZE) return use_buffer_size(amount);
    if (limit < XN_LIMIT_WORK_GROUP_COUNT_X) return use_bindings(amount, limit == XN_LIMIT_STORAGE_IMAGES);
    if (limit <= XN_LIMIT_WORK_GROUP_COUNT_Z) {
        groups[limit - XN_LIMIT_WORK_GROUP_COUNT_X] = amount;
    } else if (limit <= XN_LIMIT_WORK_GROUP_SIZE_Z) {
        size[limit - XN_LIMIT_WORK_GROUP_SIZE_X] = amount;
    } else {
        size[0] = 32;
        size[1] = (amount + 31) / 32;
    }
    return count_invocations(size, groups);
}
