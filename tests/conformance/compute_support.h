/* What the tests of compute shaders and storage buffers share. */
#ifndef CONFORMANCE_COMPUTE_SUPPORT_H
#define CONFORMANCE_COMPUTE_SUPPORT_H

#include "effect_support.h"

/* Starts a shader with groups of that size, and a storage block Data of `uint data[]`. */
#define COMPUTE_GLSL(size) "#version 450\nlayout(" size ") in; layout(std430) buffer Data { uint data[]; };\n"
#define COMPUTE_GLSL_XYZ COMPUTE_GLSL("local_size_x = %d, local_size_y = %d, local_size_z = %d")

/* Both skip the test on a renderer without compute shaders. */
xn_effect compute_effect(const char *source);
xn_storage_buffer storage_of(const void *data, size_t size);

/* Where the profile says that they are refused, this asserts the refusal and skips the test. */
void require_barriers_and_atomics(void);

/* All of a buffer. On a renderer without readback it asserts the refusal, and gives NULL. */
void *storage_contents(xn_storage_buffer buffer);

/* Runs groups of a COMPUTE_GLSL shader over `count` words that start as zeros, and gives their contents. */
uint32_t *run_compute(const char *source, int count, int x, int y, int z);

/* Each word `i` is the expression. NULL words are passed over. */
#define assert_words(words, count, expression)                                                               \
    for (uint32_t i = 0, *all_words = (words); all_words && i < (uint32_t)(count); i++)                      \
        if (all_words[i] != (uint32_t)(expression))                                                          \
    fail_at(HERE, "word %u is %u, not %u", i, all_words[i], (uint32_t)(expression))

/* A 4x4 storage texture that a shader has filled with `value`, or a zero handle. */
xn_texture image_filled_with(xn_format format, xn_vec4 value);

#endif
