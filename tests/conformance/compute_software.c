/* What the software renderer promises of compute shaders, beyond what a GPU does. */
#include <stdlib.h>
#include <string.h>

#include "compute_support.h"
#include "support/platform.h"

static void require_software(void) {
    if (test_renderer()->category != XN_CATEGORY_SOFTWARE) skip_because("is not the software renderer");
    require_capability(XN_CAP_COMPUTE_SHADERS);
}

TEST(an_endless_loop_around_a_barrier_fails_the_next_readback) {
    require_software();
    xn_effect effect =
        compute_effect(COMPUTE_GLSL("local_size_x = 257") "void main() { while (data[0] == 0u) barrier(); }");
    xn_storage_buffer buffer = storage_of(NULL, 4);
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    xn_dispatch(device, effect, 0, 60000, 1, 1);
    assert_fails(xn_storage_buffer_get_data(device, buffer, 0, &(uint32_t){0}, 4), XN_INVALID_OPERATION,
                 "does not end");
}

TEST(outside_a_buffer_reads_give_zero_and_writes_are_dropped) {
    require_software();
    assert_words(
        run_compute("#version 450\nlayout(local_size_x = 64) in; buffer Data { uvec4 data[]; };"
                    "void main() { uint i = gl_LocalInvocationIndex; data[i] = uvec4(5); data[i + (1u << "
                    "28)] = uvec4(9); barrier();"
                    "  uvec4 next = data[i + 1u] + data[-1 - int(i)]; barrier(); data[i] = next + 1u; }",
                    162, 1, 1, 1),
        162, i < 158 ? 6 : 1);
}

enum { WORDS = 4 * 96 * 500 };

static const uint32_t *run_with(const char *threads, const char *set) {
    const char *threads_before = swap_variable("XN_THREADS", threads);
    const char *set_before = swap_variable("XN_SIMD", set ? set : getenv("XN_SIMD"));
    xn_device *device = another_device((xn_device_desc){0});
    swap_variable("XN_THREADS", threads_before);
    swap_variable("XN_SIMD", set_before);
    xn_effect effect = make_effect(
        device, &(xn_effect_desc){.compute_entry = "main",
                                  .source = "#version 450\nlayout(local_size_x = 96) in; buffer Data { vec4 "
                                            "data[]; }; shared float held[96];"
                                            "void main() { uint i = gl_GlobalInvocationID.x, own = "
                                            "gl_LocalInvocationIndex; float x = sin(float(i));"
                                            "  for (uint k = 0u; k < gl_WorkGroupID.x % 5u; k++) { held[own] "
                                            "= x; barrier(); x = x * held[95u - own] + 0.3; barrier(); }"
                                            "  data[i] = vec4(x, exp(x), sqrt(x), float(i)); }"});
    xn_storage_buffer buffer = xn_storage_buffer_create(device, sizeof(uint32_t[WORDS]), NULL);
    uint32_t *words = scratch(sizeof(uint32_t[WORDS]));
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    xn_dispatch(device, effect, 0, 500, 1, 1);
    xn_storage_buffer_get_data(device, buffer, 0, words, sizeof(uint32_t[WORDS]));
    return words;
}

TEST(compute_gives_the_same_bytes_for_any_thread_count_and_instruction_set) {
    require_threads();
    require_software();
    require_effects();
    const uint32_t *alone = run_with("1", NULL);
    assert_memory_equal(&alone[WORDS - 1], &(float){96 * 500 - 1}, sizeof(float));
    assert_memory_equal(run_with("5", NULL), alone, sizeof(uint32_t[WORDS]));
#ifdef __x86_64__
    if (strstr(xn_device_get_info(device).adapter, "avx512"))
        assert_memory_equal(run_with("3", "avx2"), alone, sizeof(uint32_t[WORDS]));
#endif
}
