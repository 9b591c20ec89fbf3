/* What a compute shader sees and does: its numbers, memory, barriers and atomics. */
#include <stdio.h>

#include "compute_support.h"
#include "states.h"

TEST(each_invocation_knows_its_place) {
    static const int sizes[][3] = {{1, 1, 1}, {3, 2, 5}, {64, 1, 1}, {16, 16, 1}, {20, 9, 3}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        const int *size = sizes[i];
        in_case("%dx%dx%d", size[0], size[1], size[2]);
        char source[1024];
        snprintf(source, sizeof source, COMPUTE_GLSL_XYZ "%s", size[0], size[1], size[2],
                 "void main() { uvec3 size = gl_WorkGroupSize, all = gl_NumWorkGroups * size;"
                 "  uvec3 at = gl_GlobalInvocationID, own = gl_LocalInvocationID;"
                 "  bool agree = at == gl_WorkGroupID * size + own &&"
                 "      gl_LocalInvocationIndex == own.x + size.x * (own.y + size.y * own.z);"
                 "  uint place = at.x + all.x * (at.y + all.y * at.z);"
                 "  data[place] += agree ? place + 1u : 0u; }");
        uint32_t count = (uint32_t)(size[0] * size[1] * size[2] * 7 * 3 * 2);
        assert_words(run_compute(source, (int)count + 64, 7, 3, 2), count + 64, i < count ? i + 1 : 0);
    }
}

TEST(only_the_invocations_in_a_branch_or_loop_write) {
    assert_words(
        run_compute(
            COMPUTE_GLSL("local_size_x = 50") "void main() { uint i = gl_GlobalInvocationID.x;"
                                              "  if (i % 7u == 0u) return;"
                                              "  if (i % 2u == 0u) data[i] = 1000u; else data[i] += 2000u;"
                                              "  for (uint k = 0u; k < i % 90u; k++) { if (k == 3u) "
                                              "continue; data[i]++; if (data[i] == 1040u) break; }"
                                              "  data[i] *= 2u; }",
            600, 12, 1, 1),
        600,
        i % 7 == 0                  ? 0
        : i % 2 == 0 && i % 90 > 40 ? 2080
                                    : 2 * ((i % 2 ? 2000 : 1000) + i % 90 - (i % 90 > 3)));
}

TEST(a_read_gives_what_was_there_before_a_later_write) {
    assert_words(
        run_compute(COMPUTE_GLSL("local_size_x = 32") "uniform uint rounds = 70u; void main() { uint i = 2u "
                                                      "* gl_GlobalInvocationID.x;"
                                                      "  data[i] = i; uint before = data[i]; data[i] = 5u;"
                                                      "  for (uint k = 0u; k < rounds; k++) { uint old = "
                                                      "data[i]; data[i] = k; before += old; }"
                                                      "  data[i + 1u] = before; }",
                    640, 10, 1, 1),
        640, i % 2 ? i - 1 + 5 + 68 * 69 / 2 : 69);
}

TEST(barriers_in_a_loop_sum_each_group_in_shared_memory) {
    require_barriers_and_atomics();
    static const int sizes[] = {2, 16, 64, 256, 512, 1024};
    for (int k = 0;
         k < COUNT_OF(sizes) && sizes[k] <= xn_device_limit(device, XN_LIMIT_WORK_GROUP_INVOCATIONS); k++) {
        uint32_t size = (uint32_t)sizes[k];
        in_case("%u", size);
        char source[1024];
        snprintf(
            source, sizeof source,
            COMPUTE_GLSL("local_size_x = %u") "uniform uint first_step = %uu; shared uint sums[%u];"
                                              "void main() { uint own = gl_LocalInvocationIndex; sums[own] = "
                                              "gl_GlobalInvocationID.x; barrier();"
                                              "  for (uint step = first_step; step > 0u; step /= 2u) { if "
                                              "(own < step) sums[own] += sums[own + step]; barrier(); }"
                                              "  data[gl_GlobalInvocationID.x] = sums[0]; }",
            size, size / 2, size);
        assert_words(run_compute(source, 37 * sizes[k], 37, 1, 1), 37 * size,
                     i / size * size * size + size * (size - 1) / 2);
    }
}

TEST(neighbouring_groups_may_pass_different_numbers_of_barriers) {
    require_barriers_and_atomics();
    static const uint32_t sizes[] = {5, 48, 300};
    for (int k = 0; k < COUNT_OF(sizes); k++) {
        uint32_t size = sizes[k];
        in_case("%u", size);
        char source[1024];
        snprintf(
            source, sizeof source,
            COMPUTE_GLSL("local_size_x = %u") "shared uint ring[%u];"
                                              "void main() { uint own = gl_LocalInvocationIndex, value = own;"
                                              "  if (gl_WorkGroupID.x != 4u) for (uint k = 0u; k < "
                                              "gl_WorkGroupID.x; k++) {"
                                              "    ring[own] = value; barrier(); value = ring[(own + 1u) %% "
                                              "gl_WorkGroupSize.x]; barrier(); }"
                                              "  data[gl_GlobalInvocationID.x] = value; }",
            size, size);
        assert_words(run_compute(source, 20 * (int)size, 20, 1, 1), 20 * size,
                     (i + (i / size == 4 ? 0 : i / size)) % size);
    }
}

TEST(a_barrier_orders_writes_to_a_buffer_too) {
    require_barriers_and_atomics();
    assert_words(
        run_compute(
            "#version 450\nlayout(local_size_x = 400) in; layout(std430) coherent buffer Data { uint data[]; "
            "};"
            "void main() { uint i = gl_GlobalInvocationID.x; data[i] = i; memoryBarrierBuffer(); barrier();"
            "  uint other = data[i / 400u * 400u + 399u - i % 400u]; memoryBarrierBuffer(); barrier(); "
            "data[i] = other; }",
            2000, 5, 1, 1),
        2000, i / 400 * 400 + 399 - i % 400);
}

TEST(atomics_on_a_buffer_count_every_invocation) {
    require_barriers_and_atomics();
    enum { COUNT = 64 * 300 };
    const uint32_t expected[] = {
        COUNT, COUNT - 1, 0xffffffff, 0xffff0000, COUNT, 77, COUNT * (COUNT - 1u) / 2, 5, 1u - COUNT};
    xn_storage_buffer buffer = storage_of((uint32_t[9]){[3] = 0xffffffff, [7] = 0xffffffff}, sizeof expected);
    xn_effect effect = compute_effect(
        "#version 450\nlayout(local_size_x = 64) in; layout(std430) buffer Data { uint data[8]; int least; };"
        "void main() { uint i = gl_GlobalInvocationID.x;"
        "  atomicAdd(data[6], atomicAdd(data[0], 1u)); atomicMax(data[1], i); atomicMin(data[7], i + 5u);"
        "  atomicOr(data[2], 1u << i % 32u); atomicAnd(data[3], ~(1u << i % 16u));"
        "  atomicXor(data[4], i + 1u); atomicExchange(data[5], 77u); atomicMin(least, -int(i)); }");
    xn_effect_set_storage_buffer(device, effect, "Data", buffer);
    xn_dispatch(device, effect, 0, 300, 1, 1);
    assert_words(storage_contents(buffer), 9, expected[i]);
}

TEST(one_invocation_wins_a_compare_and_swap) {
    require_barriers_and_atomics();
    const char *source = COMPUTE_GLSL("local_size_x = 64") "void main() { if (atomicCompSwap(data[0], 0u, "
                                                           "9u) == 0u) atomicAdd(data[1], 1u); }";
    if (is_restricted(XN_CAP_COMPUTE_SHADERS, "atomicCompSwap"))
        assert_not_made(compute_effect(source), XN_NOT_SUPPORTED, "atomicCompSwap");
    else
        assert_words(run_compute(source, 2, 300, 1, 1), 2, i ? 1 : 9);
}

TEST(a_row_major_matrix_is_stored_by_rows) {
    const float *rows = (const float *)run_compute(
        "#version 450\nlayout(local_size_x = 1) in; layout(std430, row_major) buffer Data { mat2 turn; };"
        "void main() { turn = mat2(1, 3, 2, 4 + gl_WorkGroupID.x); }",
        4, 1, 1, 1);
    for (int i = 0; rows && i < 4; i++) assert_int_equal((int)rows[i], i + 1);
}

TEST(a_buffer_may_be_shorter_than_its_block) {
    assert_words(
        run_compute(
            "#version 450\nlayout(local_size_x = 2) in; layout(std430) buffer Data { uint data[64]; };"
            "void main() { data[gl_LocalInvocationIndex] = 7u; }",
            2, 1, 1, 1),
        2, 7);
}

TEST(a_return_leaves_both_a_switch_and_its_loop) {
    const char *source = COMPUTE_GLSL(
        "local_size_x = 4") "uint find(uint x) { for (uint n = 0u; n < 9u; n++) switch (x + n) { case 3u: "
                            "return n; case 7u: x++; } return 77u; }"
                            "void main() { data[gl_LocalInvocationIndex] = find(gl_LocalInvocationIndex); }";
    if (is_restricted(XN_CAP_CUSTOM_EFFECTS, "switch in a loop"))
        assert_not_made(compute_effect(source), XN_NOT_SUPPORTED, "switch in a loop");
    else
        assert_words(run_compute(source, 4, 1, 1, 1), 4, 3 - i);
}

TEST(atomics_on_shared_memory_make_a_histogram) {
    require_barriers_and_atomics();
    assert_words(
        run_compute(
            COMPUTE_GLSL("local_size_x = 60") "shared uint bins[4]; shared int highest;"
                                              "void main() { uint own = gl_LocalInvocationIndex; if (own < "
                                              "4u) bins[own] = 0u; if (own == 0u) highest = -99; barrier();"
                                              "  atomicAdd(bins[own % 4u], own % 4u + gl_WorkGroupID.x); "
                                              "atomicMax(highest, int(own) - 58); barrier();"
                                              "  if (own < 4u) data[gl_WorkGroupID.x * 4u + own] = bins[own] "
                                              "+ uint(highest); }",
            44, 11, 1, 1),
        44, 15 * (i % 4 + i / 4) + 1);
}

TEST(a_block_keeps_the_layout_that_its_source_states) {
    typedef struct item {
        float position[3], mass, turn[2][2], spare[3];
        int32_t tag;
    } item;
    struct {
        uint32_t count, padding[3];
        item items[300];
    } *block = scratch(sizeof *block);
    for (int i = 0; i < 300; i++)
        block->items[i] = (item){{(float)i, 2, 3}, 4, {{0, 1}, {2, 0}}, {7, 8, 9}, -i};
    xn_effect effect =
        compute_effect("#version 450\nlayout(local_size_x = 128) in;"
                       "struct Item { vec3 position; float mass; mat2 turn; float spare[3]; int tag; };"
                       "layout(std430) buffer Items { uint count; Item items[]; } all; uniform float scale;"
                       "void main() { uint i = gl_GlobalInvocationID.x; if (i >= all.items.length()) return; "
                       "if (i == 0u) all.count = all.items.length();"
                       "  Item it = all.items[i]; it.position.xy = it.turn * it.position.xy * scale; "
                       "it.tag--; all.items[i] = it; all.items[i].spare[i % 3u] = it.mass; }");
    xn_storage_buffer buffer = storage_of(block, sizeof *block);
    xn_effect_set_storage_buffer(device, effect, "Items", buffer);
    xn_effect_set_float(device, effect, "scale", 3);
    xn_dispatch(device, effect, 0, 3, 1, 1);
    if (!(block = storage_contents(buffer))) return;
    assert_int_equal(block->count, 300);
    for (int i = 0; i < 300; i++) {
        item expected = {{12, 3 * (float)i, 3}, 4, {{0, 1}, {2, 0}}, {7, 8, 9}, -i - 1};
        expected.spare[i % 3] = 4;
        assert_memory_equal(&block->items[i], &expected, sizeof expected);
    }
}

TEST(hlsl_computes_with_structured_buffers_and_shared_memory) {
    require_barriers_and_atomics();
    uint32_t numbers[128];
    for (uint32_t i = 0; i < 128; i++) numbers[i] = 3 * i;
    xn_storage_buffer from = storage_of(numbers, sizeof numbers), to = storage_of(NULL, sizeof numbers),
                      total = storage_of(NULL, 4);
    xn_effect effect = hlsl_effect(
        "#pragma pass compute=reverse\n"
        "StructuredBuffer<uint> from; RWStructuredBuffer<uint> to; RWStructuredBuffer<uint> total; uint "
        "extra; groupshared uint "
        "held[64];"
        "[numthreads(64, 1, 1)] void reverse(uint3 at : SV_DispatchThreadID, uint own : SV_GroupIndex) {"
        "  held[own] = from[at.x]; GroupMemoryBarrierWithGroupSync(); to[at.x] = held[63 - own] + extra; "
        "InterlockedAdd(total[0], 2); }",
        NULL);
    xn_effect_set_storage_buffer(device, effect, "from", from);
    xn_effect_set_storage_buffer(device, effect, "to", to);
    xn_effect_set_storage_buffer(device, effect, "total", total);
    xn_effect_set_int(device, effect, "extra", 1);
    xn_dispatch(device, effect, 0, 2, 1, 1);
    assert_words(storage_contents(to), 128, 3 * (i ^ 63) + 1);
    assert_words(storage_contents(total), 1, 256);
}

static void assert_neighbours_are_left_alone(const char *source) {
    xn_storage_buffer before = storage_of(NULL, 4096), buffer = storage_of(NULL, 256),
                      after = storage_of(NULL, 4096);
    xn_effect effect = compute_effect(source);
    xn_effect_set_storage_buffer(test_device(), effect, "Data", buffer);
    xn_dispatch(test_device(), effect, 0, 16, 1, 1);
    assert_words(storage_contents(before), 1024, 0);
    assert_words(storage_contents(after), 1024, 0);
}

TEST(accesses_outside_a_buffer_leave_other_buffers_alone) {
    assert_neighbours_are_left_alone(
        COMPUTE_GLSL("local_size_x = 256") "void main() { uint i = gl_GlobalInvocationID.x;"
                                           "  data[64u + i] = data[i << 12] + 1u; data[-1 - int(i)] = 2u; }");
}

TEST(atomics_outside_a_buffer_leave_other_buffers_alone) {
    require_barriers_and_atomics();
    assert_neighbours_are_left_alone(COMPUTE_GLSL(
        "local_size_x = 256") "void main() { atomicAdd(data[64u + (gl_GlobalInvocationID.x << 8)], 3u); }");
}

TEST(a_shader_samples_textures_and_reads_and_writes_images) {
    xn_effect effect =
        compute_effect("#version 450\nlayout(local_size_x = 4, local_size_y = 4) in; uniform sampler2D art;"
                       "layout(r32f) uniform image2D sums; layout(rgba8) uniform image2D from, to;"
                       "void main() { ivec2 at = ivec2(gl_GlobalInvocationID); imageStore(sums, at, "
                       "imageLoad(sums, at) + 0.25);"
                       "  vec4 drawn = texture(art, (vec2(at) + 0.5) / vec2(imageSize(to)));"
                       "  imageStore(to, at, drawn * imageLoad(from, at) * imageLoad(sums, at).r); }");
    xn_texture to = xn_texture_create(device, &(xn_texture_desc){.width = 3, .height = 2, .storage = true});
    xn_texture held = solid_texture(1, 1, BLUE);
    xn_set_texture(device, 0, held);
    xn_effect_set_texture(device, effect, "art", art_texture("RWB/CMG"));
    xn_effect_set_texture(device, effect, "sums",
                          image_filled_with(XN_FORMAT_SINGLE, (xn_vec4){0.5f, 0, 0, 0}));
    xn_effect_set_texture(device, effect, "from", image_filled_with(XN_FORMAT_COLOR, (xn_vec4){1, 1, 0, 1}));
    xn_effect_set_texture(device, effect, "to", to);
    for (int i = 0; i < 2; i++) xn_dispatch(device, effect, 0, 1, 1, 1);
    assert_art(picture_of(to), 0, 0, "RY./GRG");
    assert_int_equal(current_states().textures[0].id, held.id);

    xn_effect shower = glsl_effect(SPRITE_GLSL "void main() { color = texelFetch(sprite, ivec2(1, 0), 0); }");
    assert_all(shade_sprite(batch, shower, to), YELLOW);
}

TEST(only_the_invocations_in_a_branch_store_to_an_image) {
    xn_effect effect =
        compute_effect("#version 450\nlayout(local_size_x = 4) in; layout(rgba8) uniform image2D image;"
                       "void main() { int x = int(gl_LocalInvocationID.x);"
                       "  if (x != 1) imageStore(image, ivec2(x, 0), vec4(0, 1, 0, 1)); }");
    xn_texture image = image_filled_with(XN_FORMAT_COLOR, (xn_vec4){1, 0, 0, 1});
    xn_effect_set_texture(device, effect, "image", image);
    xn_dispatch(device, effect, 0, 1, 1, 1);
    assert_art(picture_of(image), 0, 0, "GRGG/RRRR");
}
