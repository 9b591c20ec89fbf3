#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "shader/effect_file.h"
#include "support/folder.h"

#define OUT "out vec4 color;"
#define PLAIN OUT "void main() { color = vec4(1); }"

/* Counts errors and live memory, and fails one allocation. */
typedef struct observer {
    char message[XN_MESSAGE_SIZE];
    int errors, live, allocations, failing;
} observer;

static void note_message(void *user, const xn_message *message) {
    observer *seen = user;
    seen->errors += message->level == XN_LOG_ERROR;
    snprintf(seen->message, sizeof seen->message, "%s", message->text);
}

static void *allocate(void *user, size_t size, size_t alignment) {
    observer *seen = user;
    if (++seen->allocations == seen->failing) return NULL;
    seen->live++;
    return aligned_alloc(alignment, size);
}

static void release(void *user, void *memory) {
    ((observer *)user)->live--;
    free(memory);
}

/* Gives the file's checksum in `checksum`. */
static xn_result try_compile(xn_effect_desc desc, observer *seen, uint32_t *checksum) {
    xn_hooks hooks = {note_message, allocate, release, seen};
    xn_compiled_effect compiled = {0};
    xn_result result = xn_effect_compile(&desc, &hooks, &compiled);
    *checksum = xn_effect_file_checksum(compiled.data, compiled.size);
    xn_compiled_effect_free(&compiled, &hooks);
    return result;
}

static uint32_t checksum_of(xn_effect_desc desc) {
    observer seen = {0};
    uint32_t checksum;
    if (try_compile(desc, &seen, &checksum) != XN_OK) fail_msg("%s", seen.message);
    assert_int_equal(seen.live, 0);
    return checksum;
}

static void assert_refused(xn_effect_desc desc, xn_result expected, const char *words) {
    observer seen = {0};
    uint32_t checksum;
    xn_result result = try_compile(desc, &seen, &checksum);
    if (result != expected || !strstr(seen.message, words))
        fail_msg("wanted '%s', and got %s: %s", words, xn_result_name(result), seen.message);
    assert_true(seen.errors == 1 && !seen.live);
}

static void save(const char *path, const char *text) {
    xn_context context;
    xn_context_init(&context, NULL, NULL);
    mkdir("sources", 0777);
    mkdir("sources/bibliothèque", 0777);
    assert_int_equal(xn_write_file(&context, path, text, strlen(text)), XN_OK);
}

static void a_bom_and_any_line_ending_give_the_clean_result(void **state) {
    (void)state;
    const char *clean =
        "#version 450\n#define ONE \\\n 1\n" OUT "\nvoid main() { color = vec4(ONE); } // é\n";
    const char *windows = "\xef\xbb\xbf#version 450\r\n#define ONE \\\r\n 1\r\n" OUT
                          "\r\nvoid main() { color = vec4(ONE); } // é";
    assert_int_equal(checksum_of((xn_effect_desc){.source = windows}),
                     checksum_of((xn_effect_desc){.source = clean}));
    save("sources/SHADER.HLSL", "\xef\xbb\xbf"
                                "float4 main() : COLOR { return 1; }\r\n");
    checksum_of((xn_effect_desc){.path = "sources/SHADER.HLSL"});
}

static void includes_nest_and_follow_the_preprocessor(void **state) {
    (void)state;
    save("sources/bibliothèque/a.glsl", "#pragma once\n#include \"b.glsl\"\n" OUT);
    save("sources/bibliothèque/b.glsl", "#include \"a.glsl\"\n#define ONE 1");
    save("sources/main.frag", "#include \"bibliothèque\\a.glsl\"\n  #  include <A.Glsl>\n"
                              "#if 0\n#include \"absent\"\n#endif\n/*\n#include \"absent\"\n*/"
                              "void main() { color = vec4(ONE * TWO); }");
    xn_effect_desc desc = {.path = "sources/main.frag",
                           .include_folders = (const char *[]){"sources/bibliothèque", NULL},
                           .defines = (const char *[]){"TWO=1", NULL}};
    assert_int_equal(checksum_of(desc), checksum_of((xn_effect_desc){.source = PLAIN}));
}

static void an_error_names_its_file_and_line(void **state) {
    (void)state;
    save("sources/good.glsl", "\n\n\n" OUT);
    save("sources/bad.glsl", "\n\nfloat f() { return unknown; }");
    xn_effect_desc desc = {.path = "sources/text.frag", .defines = (const char *[]){"A", "B", NULL}};
    desc.source = "#version 450\n#include \"good.glsl\"\n#include \"bad.glsl\"\nvoid main() {}";
    assert_refused(desc, XN_BAD_DATA, "sources/bad.glsl:3: 'unknown'");
    desc.source = "#include \"good.glsl\"\n/* one\ntwo */\nvoid main() { unknown; }";
    assert_refused(desc, XN_BAD_DATA, "sources/text.frag:4: 'unknown'");
    desc.source = "\n#include \"absent.glsl\"\n" PLAIN;
    assert_refused(desc, XN_BAD_DATA, "sources/text.frag:2: '#error' : cannot find absent.glsl");
    assert_refused(
        (xn_effect_desc){.path = "a.hlsl",
                         .source = "\nfloat4 main(float2 uv : TEXCOORD) : COLOR {\nreturn unknown; }"},
        XN_BAD_DATA, "a.hlsl:3: 'unknown'");
    assert_refused((xn_effect_desc){.source = PLAIN, .vertex_source = "void main() {\nunknown; }"},
                   XN_BAD_DATA, "vertex_source:2:");
}

static void what_cannot_run_everywhere_is_refused_by_name(void **state) {
    (void)state;
    static const char vertex[] = "out vec2 uv; void main() { uv = vec2(0); gl_Position = vec4(0); }";
    static const struct {
        xn_effect_desc desc;
        xn_result result;
        const char *words;
    } cases[] = {
        {{0}, XN_INVALID_ARGUMENT, "neither a path nor a source"},
        {{.path = "absent.frag"}, XN_IO_ERROR, "absent.frag"},
        {{.source = ""}, XN_BAD_DATA, "no function 'main'"},
        {{.source = PLAIN, .pixel_entry = "shade"}, XN_BAD_DATA, "no function 'shade'"},
        {{.source = "\n#pragma pass pixle=main\n" PLAIN}, XN_BAD_DATA, "source:2: #pragma pass"},
        {{.source = "uniform sampler2DArray fog;" PLAIN}, XN_NOT_SUPPORTED, "'fog'"},
        {{.source = "layout(binding = 16) uniform sampler2D far;" PLAIN}, XN_NOT_SUPPORTED, "'far'"},
        {{.source = "layout(rgba8) uniform image2D Data;" PLAIN}, XN_NOT_SUPPORTED, "'Data'"},
        {{.source = "uniform double wide;" PLAIN}, XN_NOT_SUPPORTED, "64-bit"},
        {{.source = "uniform vec4 huge[100000000];" PLAIN}, XN_NOT_SUPPORTED, "65536"},
        {{.source =
              "uniform sampler2D s[2]; uniform int i;" OUT "void main() { color = texture(s[i], vec2(0)); }"},
         XN_NOT_SUPPORTED,
         "must not depend on a variable"},
        {{.source = "layout(binding = 1) uniform sampler2D a, b;" OUT
                    "void main() { color = texture(a, vec2(0)) + texture(b, vec2(0)); }"},
         XN_BAD_DATA,
         "slot 1"},
        {{.source = "in vec3 normal;" OUT "void main() { color = normal.xyzx; }"},
         XN_BAD_DATA,
         "no vertex shader"},
        {{.source = "in vec2 st;" OUT "void main() { color = st.xyxy; }", .vertex_source = vertex},
         XN_BAD_DATA,
         "'st', which the vertex shader does not write"},
        {{.source = "in vec4 uv;" OUT "void main() { color = uv; }", .vertex_source = vertex},
         XN_BAD_DATA,
         "as vec4, but it is written as vec2"},
        {{.source = PLAIN, .vertex_source = "in vec4 where; void main() { gl_Position = where; }"},
         XN_BAD_DATA,
         "'where'"},
        {{.source = PLAIN, .vertex_source = "void main() { gl_Position = vec4(1); gl_ClipDistance[0] = 1; }"},
         XN_NOT_SUPPORTED,
         "clip and cull"},
        {{.source = "layout(location = 0, index = 1) out vec4 second;" PLAIN},
         XN_NOT_SUPPORTED,
         "'second' has a layout"},
        {{.source = PLAIN, .vertex_source = "void main() {}"}, XN_BAD_DATA, "writes no position"},
        {{.source = "uniform vec2 t;" PLAIN,
          .vertex_source = "uniform float t; void main() { gl_Position = vec4(t); }"},
         XN_BAD_DATA,
         "'t' is declared with two types"}};
    for (size_t i = 0; i < XN_COUNT_OF(cases); i++)
        assert_refused(cases[i].desc, cases[i].result, cases[i].words);
    assert_refused((xn_effect_desc){.source = PLAIN, .defines = (const char *[]){"A=1\nB", NULL}},
                   XN_INVALID_ARGUMENT, "one line");
}

static void assert_slot_kinds(xn_effect_desc desc) {
    xn_compiled_effect compiled;
    assert_int_equal(xn_effect_compile(&desc, NULL, &compiled), XN_OK);
    xn_context context;
    xn_context_init(&context, NULL, NULL);
    xn_effect_file file;
    assert_int_equal(xn_effect_file_read(&context, "file", compiled.data, compiled.size, &file), XN_OK);
    xn_stage stage;
    assert_true(xn_effect_file_stage(&file, 0, XN_STAGE_PIXEL, XN_DIALECT_GLSL_ES, &stage));
    assert_true(stage.desc.volume_slots == 1 && stage.desc.shadow_slots == 6 && stage.desc.cube_slots == 4);
    assert_non_null(stage.desc.code);
    assert_int_equal(file.counts[XN_TABLE_PARAMETERS], 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(file.parameters[i].type, XN_PARAMETER_VOLUME_TEXTURE + i);
    xn_effect_file_free(&context, &file);
    xn_compiled_effect_free(&compiled, NULL);
}

static void volume_and_shadow_samplers_mark_their_slots(void **state) {
    (void)state;
    assert_slot_kinds((xn_effect_desc){
        .source =
            "uniform sampler3D a; uniform sampler2DShadow b; uniform samplerCubeShadow c; in vec4 t;" OUT
            "void main() { color = texture(a, t.xyz) * texture(b, t.xyz) * texture(c, t); }"});
    assert_slot_kinds((xn_effect_desc){
        .source = "Texture3D a; Texture2D b; TextureCube c; SamplerState s; SamplerComparisonState less;"
                  "float4 main(float4 t : COLOR) : COLOR { return a.Sample(s, t.xyz) *"
                  "b.SampleCmpLevelZero(less, t.xy, t.z) * c.SampleCmp(less, t.xyz, t.w); }",
        .language = XN_LANGUAGE_HLSL});
}

static const xn_effect_desc textured = {.source = "uniform sampler2D s; uniform float t = 1; in vec2 uv;" OUT
                                                  "void main() { color = texture(s, uv) * t; }"};

static void each_allocation_may_fail(void **state) {
    (void)state;
    for (int failing = 1;; failing++) {
        observer seen = {.failing = failing};
        uint32_t checksum;
        xn_result result = try_compile(textured, &seen, &checksum);
        assert_int_equal(result, seen.allocations < failing ? XN_OK : XN_OUT_OF_MEMORY);
        assert_int_equal(seen.live, 0);
        if (result == XN_OK) return;
    }
}

static void *compile_textured(void *checksum) {
    try_compile(textured, &(observer){0}, checksum);
    return NULL;
}

static void threads_compile_side_by_side(void **state) {
    (void)state;
    pthread_t threads[3];
    uint32_t checksums[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, compile_textured, &checksums[i]);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 3; i++) assert_int_equal(checksums[i], checksum_of(textured));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bom_and_any_line_ending_give_the_clean_result),
                                       cmocka_unit_test(includes_nest_and_follow_the_preprocessor),
                                       cmocka_unit_test(an_error_names_its_file_and_line),
                                       cmocka_unit_test(what_cannot_run_everywhere_is_refused_by_name),
                                       cmocka_unit_test(volume_and_shadow_samplers_mark_their_slots),
                                       cmocka_unit_test(each_allocation_may_fail),
                                       cmocka_unit_test(threads_compile_side_by_side)};
    if (chdir(test_folder())) return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
