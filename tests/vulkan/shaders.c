/* Shaders that ask more of a Vulkan driver. Takes the renderer's name, if that is not `vulkan`. */
#include "conformance/effect_support.h"

#include <malloc.h>
#include <string.h>

static bool is_plain_vulkan(void) { return !strcmp(test_renderer()->name, "vulkan"); }

static picture shade(xn_sprite_batch *batch, const char *source) {
    return shade_white(batch, glsl_effect(source));
}

TEST(a_shader_reads_per_sample_inputs) {
    assert_all(shade(batch, SPRITE_GLSL
                     "void main() { color = vec4(gl_SampleID, interpolateAtCentroid(tint).g, 0, 1); }"),
               GREEN);
}

TEST(a_shader_reads_its_primitive_or_is_refused) {
    const char *source = SPRITE_GLSL "void main() { color = vec4(gl_PrimitiveID, 1, 0, 1); }";
    if (is_plain_vulkan())
        assert_in_range(count_pixels(shade(batch, source), YELLOW), SIDE * (SIDE - 1) * 0.5,
                        SIDE * (SIDE + 1) * 0.5);
    else
        assert_not_made(glsl_effect(source), XN_NOT_SUPPORTED, "gl_PrimitiveID");
}

TEST(a_shader_that_needs_an_extension_is_refused) {
    assert_not_made(glsl_effect("#version 450\n#extension GL_ARB_shader_stencil_export : require\n"
                                "layout(location = 0) out vec4 color;"
                                "void main() { color = vec4(1); gl_FragStencilRefARB = 1; }"),
                    XN_NOT_SUPPORTED, "extension");
}

#ifdef __GLIBC__
static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(a_shader_that_branches_on_a_uniform_keeps_memory_flat) {
    enum { FRAMES = 20, ALLOWANCE = 64 << 10 }; /* a frame's leak would be ten times that */
    if (!is_plain_vulkan()) skip_because("cannot link its pipelines from libraries");
    xn_effect effect = glsl_effect(
        SPRITE_GLSL "uniform Settings { float ripple; }; void main() { color = texture(sprite, uv);"
                    "if (ripple > 0.0) for (int i = 1; i <= 12; i++) color.r += texture(sprite, sin(uv * "
                    "float(i))).g; }");
    xn_texture texture = solid_texture(1, 1, GREEN);
    size_t settled = 0;
    for (int frame = -FRAMES; frame < FRAMES; frame++) {
        if (!frame) settled = heap_in_use();
        assert_all(shade_sprite(batch, effect, texture), GREEN);
    }
    assert_in_range(heap_in_use(), 0, settled + (size_t)FRAMES * ALLOWANCE);
}
#endif

int main(int count, char **arguments) { return run_tests_on(count > 1 ? arguments[1] : "vulkan", NULL); }
