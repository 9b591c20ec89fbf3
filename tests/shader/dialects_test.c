/* What each dialect's code looks like from outside. The renderers' suites show that it draws. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <dirent.h>
#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <string.h>
#include <xenna/registry.h>

#ifdef XN_HAS_MOJOSHADER
#define MOJOSHADER_NO_VERSION_INCLUDE
#include <mojoshader.h>
#endif

#include "shader/effect_file.h"

#define PIXEL(declarations, value) declarations " out vec4 color; void main() { color = vec4(" value "); }"

/* With more uniform blocks than SDL binds, a gap in its texture slots, and inputs and outputs that few APIs
 * take. */
static const xn_effect_desc drawing = {
    .vertex_source =
        "uniform A { mat2 turn; }; uniform B { vec4 b; }; uniform C { int c; }; uniform D { float d[3]; };"
        "readonly buffer Places { vec4 places[]; }; layout(binding = 5) uniform sampler2D heights;"
        "layout(location = 0) in mat2 pair; out Passed { mat2 both; vec2 at[2]; } passed;"
        "void main() { passed.both = turn * pair; passed.at = vec2[](b.xy, vec2(d[c]));"
        "gl_Position = places[(gl_InstanceIndex + gl_VertexIndex) % places.length()] + textureLod(heights, "
        "b.zw, 0); }",
    .source =
        "layout(binding = 2) uniform samplerCube sky; layout(binding = 7) uniform sampler2DShadow shade;"
        "in Passed { mat2 both; vec2 at[2]; } passed; out vec2 color;"
        "void main() { color = texture(sky, passed.at[1].xyx).xy * passed.both * texture(shade, "
        "gl_FragCoord.xyz); }"};

static const xn_effect_desc computing = {
    .source =
        "layout(local_size_x = 4, local_size_y = 2) in; uniform float gain; layout(binding = 3) uniform "
        "sampler2D map;"
        "readonly buffer From { float from[]; }; buffer To { int least; float to[]; };"
        "layout(r32f) uniform readonly image2D old; layout(rgba8) uniform writeonly image2D made;"
        "void main() { ivec2 at = ivec2(gl_GlobalInvocationID); atomicMin(least, at.x);"
        "to[at.x] += from[at.y] * gain; imageStore(made, at, imageLoad(old, at) + texelFetch(map, at, 0)); }",
    .compute_entry = "main"};

typedef struct sample {
    xn_context context;
    xn_effect_file file;
} sample;

static int set_up(void **state) {
    sample *made = *state = test_calloc(1, sizeof *made);
    xn_context_init(&made->context, NULL, NULL);
    return 0;
}

static int tear_down(void **state) {
    sample *made = *state;
    xn_effect_file_free(&made->context, &made->file);
    test_free(made);
    return 0;
}

static void load(sample *made, const void *bytes, size_t size) {
    xn_effect_file_free(&made->context, &made->file);
    assert_int_equal(xn_effect_file_read(&made->context, "sample", bytes, size, &made->file), XN_OK);
}

static void compile(sample *made, xn_effect_desc desc, uint32_t dialects) {
    xn_compiled_effect compiled;
    desc.dialects = dialects;
    assert_int_equal(xn_effect_compile(&desc, NULL, &compiled), XN_OK);
    load(made, compiled.data, compiled.size);
    xn_compiled_effect_free(&compiled, NULL);
}

static xn_stage stage_of(const sample *made, xn_stage_kind kind, xn_dialect dialect) {
    xn_stage stage;
    assert_true(xn_effect_file_stage(&made->file, 0, kind, dialect, &stage));
    return stage;
}

static void assert_valid(const char *name, xn_dialect dialect, const xn_stage_desc *stage) {
    if (dialect == XN_DIALECT_SPIRV || dialect == XN_DIALECT_SDL_SPIRV ||
        dialect == XN_DIALECT_WEBGPU_SPIRV) {
        spv_context tools = spvContextCreate(SPV_ENV_VULKAN_1_0);
        spv_diagnostic fault = NULL;
        if (spvValidateBinary(tools, stage->code, stage->size / 4, &fault))
            fail_msg("%s in %s: %s", name, xn_dialect_name(dialect), fault->error);
        spvContextDestroy(tools);
    }
#ifdef XN_HAS_MOJOSHADER
    if (dialect != XN_DIALECT_D3D9_BYTECODE) return;
    const MOJOSHADER_parseData *parsed =
        MOJOSHADER_parse(MOJOSHADER_PROFILE_BYTECODE, NULL, stage->code, (unsigned)stage->size, NULL, 0, NULL,
                         0, NULL, NULL, NULL);
    if (parsed->error_count) fail_msg("%s: %s", name, parsed->errors[0].error);
    MOJOSHADER_freeParseData(parsed);
#endif
}

/* Only model 3 may refuse: with these words, or a pass that fetches its vertices from storage. */
static void assert_all_valid(const sample *made, const char *name, uint32_t dialects, const char *excuse) {
    for (uint32_t pass = 0; pass < made->file.counts[XN_TABLE_PASSES]; pass++)
        for (xn_dialect dialect = XN_DIALECT_SPIRV; dialect < XN_DIALECT_COUNT; dialect++) {
            bool has_storage = false;
            for (xn_stage_kind kind = 0; dialects >> dialect & 1 && kind < XN_STAGE_KINDS; kind++) {
                xn_stage stage;
                if (!xn_effect_file_stage(&made->file, pass, kind, dialect, &stage)) continue;
                xn_stage outline = {0};
                if (kind == XN_STAGE_VERTEX) xn_effect_file_outline(&made->file, pass, dialect, &outline);
                if (outline.desc.code || outline.refusal ||
                    (kind == XN_STAGE_VERTEX && xn_has_outline_forms(dialect))) {
                    assert_non_null(outline.desc.code);
                    assert_valid(name, dialect, &outline.desc);
                }
                has_storage |= kind == XN_STAGE_VERTEX && stage.desc.storage_slots;
                if (stage.desc.code)
                    assert_valid(name, dialect, &stage.desc);
                else if (dialect != XN_DIALECT_D3D9_BYTECODE ||
                         !(has_storage || (excuse && strstr(stage.refusal, excuse))))
                    fail_msg("%s has no %s, because %s", name, xn_dialect_name(dialect), stage.refusal);
            }
        }
}

/* Calls `visit` with the path of each file in the folder, and gives their number. */
static int visit_folder(sample *made, const char *folder, uint32_t dialects,
                        void (*visit)(sample *, const char *, uint32_t)) {
    DIR *entries = opendir(folder);
    int count = 0;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        char path[4096];
        if (*entry->d_name == '.' || strstr(entry->d_name, ".glsl")) continue;
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        visit(made, path, dialects);
        count++;
    }
    if (entries) closedir(entries);
    return count;
}

static void check_source(sample *made, const char *path, uint32_t dialects) {
    compile(made, (xn_effect_desc){.path = path}, dialects);
    assert_all_valid(made, path, dialects, "shader model 3 has no");
}

static void varied_shaders_are_valid_in_every_dialect(void **state) {
    const uint32_t all = (1u << XN_DIALECT_COUNT) - 1;
    assert_true(visit_folder(*state, SOURCE_FOLDER "/tests/conformance/shaders", all, check_source) > 20);
    compile(*state, drawing, 0);
    assert_all_valid(*state, "drawing", all, "has no");
    compile(*state, computing, 0);
    assert_all_valid(*state, "computing", all, "has no compute");
}

static void check_generated(sample *made, const char *path, uint32_t dialects) {
    compile(made, (xn_effect_desc){.path = path}, 0);
    assert_all_valid(made, path, dialects, NULL);
}

static void the_librarys_own_effects_are_in_every_dialect(void **state) {
    for (xn_dialect dialect = XN_DIALECT_SPIRV; dialect < XN_DIALECT_COUNT; dialect++) {
        char folder[1024];
        snprintf(folder, sizeof folder, "%s/generated/%s", SOURCE_FOLDER, xn_dialect_name(dialect));
        assert_true(visit_folder(*state, folder, 1u << dialect, check_generated) >= 10);
    }
}

/* A bit, at 8 * set + binding, for each resource that has a binding below 8. */
static uint32_t bindings_of(xn_stage stage) {
    enum { HEADER = 5, MOST_IDS = 1024 };
    const uint32_t *words = stage.desc.code;
    uint32_t places[MOST_IDS] = {0}, found = 0;
    assert_in_range(words[3], 1, MOST_IDS);
    for (size_t at = HEADER; at < stage.desc.size / 4; at += words[at] >> 16) {
        if ((words[at] & SpvOpCodeMask) != SpvOpDecorate) continue;
        if (words[at + 2] == SpvDecorationDescriptorSet) places[words[at + 1]] += 1 + 8 * words[at + 3];
        if (words[at + 2] == SpvDecorationBinding)
            places[words[at + 1]] += words[at + 3] < 8 ? words[at + 3] : 32;
    }
    for (size_t id = 0; id < MOST_IDS; id++)
        if (places[id] && places[id] <= 32) found |= 1u << (places[id] - 1);
    return found;
}

static void sdl_gets_dense_bindings_and_four_uniform_blocks(void **state) {
    compile(*state, drawing, 1u << XN_DIALECT_SDL_SPIRV);
    xn_stage vertex = stage_of(*state, XN_STAGE_VERTEX, XN_DIALECT_SDL_SPIRV);
    assert_int_equal(__builtin_popcount(vertex.desc.uniform_slots), 5);
    assert_int_equal(bindings_of(vertex), 0x00000f03);
    assert_int_equal(bindings_of(stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_SDL_SPIRV)), 0x01030000);
    compile(*state, computing, 1u << XN_DIALECT_SDL_SPIRV);
    assert_int_equal(bindings_of(stage_of(*state, XN_STAGE_COMPUTE, XN_DIALECT_SDL_SPIRV)), 0x00030f01);
}

static void webgpu_gets_split_samplers_and_exact_access(void **state) {
    compile(*state, computing, 1u << XN_DIALECT_WEBGPU_SPIRV);
    xn_stage stage = stage_of(*state, XN_STAGE_COMPUTE, XN_DIALECT_WEBGPU_SPIRV);
    assert_int_equal(bindings_of(stage), 0x0303c005);
    assert_true(stage.desc.written_storage_slots == 1 && stage.desc.read_image_slots == 2 &&
                stage.desc.written_image_slots == 1);
    assert_memory_equal(stage.desc.group_size, ((uint32_t[]){4, 2, 1}), sizeof stage.desc.group_size);
    assert_int_equal(stage.desc.uniform_sizes[2], 16);
}

static void assert_holds(xn_stage stage, const char *const *pieces) {
    for (; *pieces; pieces++)
        if (!strstr(stage.desc.code, *pieces))
            fail_msg("no '%s' in\n%s", *pieces, (const char *)stage.desc.code);
}

#define ASSERT_HOLDS(stage, ...) assert_holds(stage, (const char *const[]){__VA_ARGS__, NULL})

static void metal_gets_sdls_order_and_no_buffer_of_its_own(void **state) {
    compile(*state, drawing, 1u << XN_DIALECT_SDL_MSL);
    xn_stage vertex = stage_of(*state, XN_STAGE_VERTEX, XN_DIALECT_SDL_MSL);
    ASSERT_HOLDS(vertex, "vertex main0_out main0(", "[[buffer(3)]]", "xn_storage0_data [[buffer(4)]]",
                 "xn_texture5 [[texture(0)]]", "[[sampler(0)]]", "xn_input1 [[attribute(1)]]",
                 "xn_input2 [[attribute(2)]]", "xn_varying3 [[user(locn3)]]", "[[point_size]]");
    assert_null(strstr(vertex.desc.code, "spvBufferSize"));
    assert_int_equal(vertex.inputs[2].usage, XN_USAGE_DRAW_START);
    ASSERT_HOLDS(stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_SDL_MSL), "xn_texture2 [[texture(0)]]",
                 "depth2d<float> xn_texture7 [[texture(1)]]", "[[sampler(1)]]",
                 "float4 xn_color0 [[color(0)]]", "xn_varying3 [[user(locn3)]]");
    compile(*state, computing, 1u << XN_DIALECT_SDL_MSL);
    ASSERT_HOLDS(stage_of(*state, XN_STAGE_COMPUTE, XN_DIALECT_SDL_MSL), "xn_uniforms2_data [[buffer(1)]]",
                 "xn_storage0_data [[buffer(2)]]", "xn_storage1_data [[buffer(3)]]",
                 "xn_texture3 [[texture(0)]]", "xn_image0 [[texture(1)]]", "xn_image1 [[texture(2)]]");
}

static void direct3d_11_gets_its_registers(void **state) {
    compile(*state, computing, 1u << XN_DIALECT_HLSL_5);
    ASSERT_HOLDS(stage_of(*state, XN_STAGE_COMPUTE, XN_DIALECT_HLSL_5), "xn_uniforms2 : register(b2)",
                 "xn_texture3 : register(t3)", "\nByteAddressBuffer xn_storage1_data : register(t17)",
                 "RWBuffer<uint> xn_words0 : register(u0)", "xn_image0 : register(u1)",
                 "xn_image1 : register(u2)", "XN_SIGNED(min, xn_words0[0]");
}

/* Direct3D matches them by register, which Wine does not show. */
static void a_pixel_shaders_inputs_are_the_start_of_the_vertex_shaders_outputs(void **state) {
    xn_effect_desc desc = {
        .vertex_source = "layout(location = 0) out float unread; layout(location = 2) flat out int count; "
                         "layout(location = 3) out vec2 last;"
                         "void main() { unread = 1; count = 2; last = vec2(3); gl_Position = vec4(0); }",
        .source = PIXEL("layout(location = 2) flat in int count;", "count + int(gl_FrontFacing)")};
    compile(*state, desc, 1u << XN_DIALECT_HLSL_5);
    ASSERT_HOLDS(
        stage_of(*state, XN_STAGE_VERTEX, XN_DIALECT_HLSL_5),
        "{\n    float4 gl_Position : SV_Position;\n    float4 xn_clip : CLIP;\n"
        "    float4 xn_varying0 : TEXCOORD0;\n    float4 "
        "xn_varying1 : TEXCOORD1;\n"
        "    nointerpolation float4 xn_varying2 : TEXCOORD2;\n    float4 xn_varying3 : TEXCOORD3;\n}");
    ASSERT_HOLDS(stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_HLSL_5),
                 "{\n    float4 gl_FragCoord : SV_Position;\n    float4 xn_clip : CLIP;\n"
                 "    float4 xn_varying0 : TEXCOORD0;\n    float4 "
                 "xn_varying1 : TEXCOORD1;\n"
                 "    nointerpolation float4 xn_varying2 : TEXCOORD2;\n    bool gl_FrontFacing");
}

static void model_3_gives_registers_only_to_what_is_read(void **state) {
    xn_effect_desc desc = {.source = "float4 Unread[300]; float4x3 Bones[72]; int Shift;"
                                     "float4 place(float4 at : POSITION) : POSITION { return float4(mul(at, "
                                     "Bones[int(at.w) + Shift]), 1); }"
                                     "float4 main() : COLOR { return Unread[299]; }",
                           .vertex_entry = "place",
                           .language = XN_LANGUAGE_HLSL};
    compile(*state, desc, 1u << XN_DIALECT_D3D9_BYTECODE);
    xn_stage_desc vertex = stage_of(*state, XN_STAGE_VERTEX, XN_DIALECT_D3D9_BYTECODE).desc;
    uint32_t words[2] = {0};
    for (uint32_t i = 0; i < vertex.constant_count; i++)
        if (vertex.constants[i].slot != XN_SYSTEM_UNIFORM_SLOT)
            words[vertex.constants[i].is_integer] += vertex.constants[i].count;
    assert_true(words[0] == 72 * 12 && words[1] == 1);
    xn_stage_desc pixel = stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_D3D9_BYTECODE).desc;
    assert_int_equal(pixel.constant_count, 1);
    assert_memory_equal(pixel.constants, (&(xn_constant_run){3, 299 * 4, 0, 4, false}),
                        sizeof(xn_constant_run));
}

#define LOOP(loop) PIXEL("uniform int n; float f(float v) {" loop "return v; }", "f(gl_FragCoord.x)")

/* Each `rep` multiplies a loop's rounds by 255. */
static int count_nested_reps(const xn_stage_desc *stage) {
    enum { REP = 38, ENDREP = 39 };
    const uint32_t *tokens = stage->code;
    int open = 0, deepest = 0;
    for (size_t at = 1; at < stage->size / sizeof *tokens; at += 1 + (tokens[at] >> 24 & 15)) {
        open += ((tokens[at] & 0xffff) == REP) - ((tokens[at] & 0xffff) == ENDREP);
        deepest = XN_MAX(deepest, open);
    }
    return deepest;
}

static void model_3_takes_the_loops_and_products_that_it_can_finish(void **state) {
    static const struct {
        const char *source;
        int reps;
    } cases[] = {
        {LOOP("for (int i = 0; i < 65000; i++) v = sin(v);"), 2},
        {LOOP("for (int i = 0; i < 100000; i++) v = sin(v);"), 3},
        {LOOP("for (int i = 0; i < 100000; i += 2) v = i < 90000 ? sin(v) : v;"), 2},
        {LOOP("for (int i = 0; i != 200 && v > 0; i++) v = cos(v);"), 1},
        {LOOP("for (float t = 0; t < 1; t += 0.001) { if (v < t) break; v = sin(v); }"), 2},
        {LOOP("for (int i = 0;; i++) { v = sin(v); if (v < 0 || 9 < i) break; }"), 1},
        {LOOP("for (int i = 0; i < 300 && v > 0; i++) v += dFdx(v);"), 1},
        {LOOP("for (int i = 0; sin(v) > 0 && i < 30 && cos(v) > 0; i++) v += dFdx(v);"), 1},
        {LOOP("for (int i = 0; i < min(n, 64); i++) v += dFdx(v);"), 1},
        {LOOP("int r = clamp(n, 0, 8); for (int i = -r; i <= r; i++) v += dFdx(v);"), 1},
        {LOOP("for (int i = min(n, 9); i > 0; i--) for (int j = 0; j < n; j++) v = sin(v);"), 4},
        /* No constant bounds these. */
        {LOOP("for (int i = 0; v > 1; i++) if (i < 100000) v /= 2;"), 3},
        {LOOP("for (int i = 0; i < 9 || v > 1; i++) v /= 2;"), 3},
        {LOOP("for (int i = 0; i < 9 || sin(v) > 0; i++) v /= 2;"), 3},
        {LOOP("for (int i = 0; i != 9 && v > 1; i += 2) v /= 2;"), 3},
        {LOOP("for (int i = 0; i < 9 && v > 1; i--) v /= 2;"), 3},
        {LOOP("for (int i = 0; i < max(n, 9); i++) v /= 2;"), 3},
        {LOOP("for (int i = 0;; i++) { v /= 2; if (v > 1) continue; v = sin(v); if (i > 9) break; }"), 3},
        {PIXEL("uniform ivec3 c;", "c.r * 131072 + c.g * 1000 + (c.b << 20)"), 0}};
    for (size_t i = 0; i < XN_COUNT_OF(cases); i++) {
        compile(*state, (xn_effect_desc){.source = cases[i].source}, 1u << XN_DIALECT_D3D9_BYTECODE);
        assert_all_valid(*state, cases[i].source, 1u << XN_DIALECT_D3D9_BYTECODE, NULL);
        xn_stage stage = stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_D3D9_BYTECODE);
        int reps = count_nested_reps(&stage.desc);
        if (reps != cases[i].reps) fail_msg("%s nests %d reps", cases[i].source, reps);
    }
}

static void model_3_says_what_it_lacks(void **state) {
    static const struct {
        const char *source, *words;
    } cases[] = {
        {PIXEL("uniform int a, b;", "a ^ b"), "no integers"},
        {PIXEL("uniform int a;", "a * 374761393"), "cannot hold 374761393"},
        {PIXEL("uniform uint a;", "a * 1664525u + 1u"), "a product with 1664525"},
        {PIXEL("int f() { int s = 1; for (int i = 0; i < 9; i++) s *= 75; return s; }", "f()"),
         "cannot stand for 31640625"},
        {LOOP("for (float t = 9; t > 0; t -= 1e-7) { v = sin(v); if (v < t) break; }"),
         "past the 16581375 rounds"},
        {LOOP("for (int i = 0; i < n; i++) v += dFdx(v);"), "takes derivatives has no constant bound"},
        {LOOP("for (int i = 0; i < n; i++) while (v > i) v /= 2;"), "lies in another has no constant bound"},
        {LOOP("for (int i = 0; i < 1000 && v > 0; i++) v += dFdx(v);"), "past the 255 rounds"},
        {LOOP("int i = 0; while (++i < 1000 && v > 0) v += dFdx(v);"), "past the 255 rounds"},
        {PIXEL("", "floatBitsToInt(gl_FragCoord.x)"), "a float's bits"},
        {PIXEL("uniform sampler2DShadow s;", "texture(s, gl_FragCoord.xyz)"), "shadow samplers"},
        {PIXEL("readonly buffer B { vec4 v; };", "v"), "storage buffers"},
        {PIXEL("uniform vec4 v[225];", "v[int(gl_FragCoord.x)]"), "224 constant registers"},
        {PIXEL("float f() { float v[200]; for (int i = 0; i < int(gl_FragCoord.y); i++) v[i] = i; "
               "return v[int(gl_FragCoord.x)]; }",
               "f()"),
         "32 temporary registers"},
        {PIXEL("float f() { float v = 0; for (int i = 0; i < 1000000; i++) v += dFdx(v + "
               "gl_FragCoord.x); return v; }",
               "f()"),
         "32768 instructions"}};
    for (size_t i = 0; i < XN_COUNT_OF(cases); i++) {
        compile(*state, (xn_effect_desc){.source = cases[i].source},
                1u << XN_DIALECT_D3D9_BYTECODE | 1u << XN_DIALECT_SPIRV);
        xn_stage stage = stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_D3D9_BYTECODE);
        if (stage.desc.code || !strstr(stage.refusal, cases[i].words))
            fail_msg("%s: %s", cases[i].words, stage.refusal);
        assert_non_null(stage_of(*state, XN_STAGE_PIXEL, XN_DIALECT_SPIRV).desc.code);
    }
}

static void only_the_dialects_that_are_asked_for_are_made(void **state) {
    compile(*state, (xn_effect_desc){.source = PIXEL("", "1")},
            1u << XN_DIALECT_GLSL | 1u << XN_DIALECT_HLSL_5);
    for (xn_dialect dialect = XN_DIALECT_SPIRV; dialect < XN_DIALECT_COUNT; dialect++)
        assert_int_equal(stage_of(*state, XN_STAGE_PIXEL, dialect).desc.code != NULL,
                         dialect == XN_DIALECT_GLSL || dialect == XN_DIALECT_HLSL_5);
}

static xn_result create_in_model_3(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    XN_TRY(xn_renderer_find("headless")->create(args, caps, renderer));
    caps->dialect = XN_DIALECT_D3D9_BYTECODE;
    return XN_OK;
}

static void keep_message(void *text, const xn_message *message) {
    snprintf(text, XN_MESSAGE_SIZE, "%s", message->text);
}

static void a_device_refuses_by_name_what_its_dialect_lacks(void **state) {
    (void)state;
    if (!xn_renderer_find("headless")) skip();
    char message[XN_MESSAGE_SIZE];
    xn_renderer_desc renderer = *xn_renderer_find("headless");
    renderer.create = create_in_model_3;
    xn_device *device = xn_device_create(&(xn_device_desc){.width = 1,
                                                           .height = 1,
                                                           .custom_renderer = &renderer,
                                                           .hooks = {.log = keep_message, .user = message}});
    assert_int_equal(xn_effect_load(device, SOURCE_FOLDER "/tests/shader/version-1.xnfx").id, 0);
    assert_non_null(strstr(message, "version-1.xnfx' has no code for renderer 'headless': compile it again"));
    xn_effect_desc desc = drawing;
    desc.path = "walls.frag";
    assert_int_equal(xn_effect_create(device, &desc).id, 0);
    assert_non_null(strstr(
        message,
        "'walls.frag' cannot run on renderer 'headless', because shader model 3 has no storage buffers"));
    xn_device_destroy(device);
}

#define DIALECT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALECT_TEST(varied_shaders_are_valid_in_every_dialect),
        DIALECT_TEST(the_librarys_own_effects_are_in_every_dialect),
        DIALECT_TEST(sdl_gets_dense_bindings_and_four_uniform_blocks),
        DIALECT_TEST(webgpu_gets_split_samplers_and_exact_access),
        DIALECT_TEST(metal_gets_sdls_order_and_no_buffer_of_its_own),
        DIALECT_TEST(direct3d_11_gets_its_registers),
        DIALECT_TEST(a_pixel_shaders_inputs_are_the_start_of_the_vertex_shaders_outputs),
        DIALECT_TEST(model_3_gives_registers_only_to_what_is_read),
        DIALECT_TEST(model_3_takes_the_loops_and_products_that_it_can_finish),
        DIALECT_TEST(model_3_says_what_it_lacks),
        DIALECT_TEST(only_the_dialects_that_are_asked_for_are_made),
        DIALECT_TEST(a_device_refuses_by_name_what_its_dialect_lacks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
