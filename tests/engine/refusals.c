/* Shaders that the engine must refuse: for what they use, for their size, or because they are damaged. */
#include "engine/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PORTS "layout(location = 0) in vec4 x; layout(location = 0) out vec4 y;\n"
#define BOUND "layout(binding = 0) "

static void assert_refused(rig *rig, const char *source, const char *words) {
    assert_int_equal(try_source(rig, source, 0), XN_NOT_SUPPORTED);
    if (!strstr(rig->context.last_message, words))
        fail_msg("'%s' lacks '%s'", rig->context.last_message, words);
}

static void what_cannot_run_is_refused_by_name(void **state) {
    static const char *const cases[][3] = {
        {BOUND "uniform sampler2DArray s;", "texture(s, x.xyz)", "sampler2DArray"},
        {BOUND "uniform usampler2D s;", "vec4(texture(s, x.xy))", "usampler"},
        {BOUND "uniform sampler1D s;", "texture(s, x.x)", "Dim1D"},
        {BOUND "uniform sampler2D s;", "textureGather(s, x.xy)", "OpImageGather"},
        {BOUND "uniform sampler2D s[2];", "texture(s[int(x.z)], x.xy)", "chosen at run time"},
        {BOUND "buffer B { vec4 b; };", "(b = x)", "write to storage"},
        {"", "vec4(bitfieldReverse(int(x.x)))", "OpBitReverse"},
        {"", "interpolateAtCentroid(x)", "InterpolateAtCentroid"},
        {"", "vec4(gl_SampleID)", "BuiltInSampleId"},
        {"", "vec4(dvec4(x) * 3.0)", "32 bits"}};
    for (size_t i = 0; i < XN_COUNT_OF(cases); i++) {
        char source[512];
        snprintf(source, sizeof source, PORTS "%s void main() { y = %s; }", cases[i][0], cases[i][1]);
        assert_refused(*state, source, cases[i][2]);
    }
}

/* Function n is made from `body`, in which %1$d is n - 1. */
static void assert_chain_refused(rig *rig, int length, const char *body, const char *words) {
    char *source;
    size_t size;
    FILE *text = open_memstream(&source, &size);
    fputs(PORTS "void f0() { y = sin(y + x); }\n", text);
    for (int i = 1; i <= length; i++)
        fprintf(text, "void f%d() {", i), fprintf(text, body, i - 1), fputs("}\n", text);
    fprintf(text, "void main() { f%d(); }", length);
    fclose(text);
    assert_refused(rig, source, words);
    free(source);
}

static void shaders_past_a_limit_are_refused(void **state) {
    assert_chain_refused(*state, 40, "f%1$d(); f%1$d();", "262144 operations");
    assert_chain_refused(*state, 70, "f%1$d();", "64 nested calls");
    assert_chain_refused(*state, 17, "while (y.x < 1.0) f%1$d();", "16 nested loops");
    assert_refused(*state, PORTS "void main() { vec4 a[100000]; a[int(x.x)] = x; y = a[0]; }",
                   "65536 scalars");
}

static const char busy_shader[] = PORTS BOUND
    "uniform U { mat3 m; vec4 u[3]; }; layout(set = 1, binding = 0) uniform samplerCube s;\n"
    "struct S { vec2 a[2]; float b; };\n"
    "float f(inout S p, int i) { if (i > 2) return p.b; p.a[i] += u[i].xy; return 1.0; }\n"
    "void main() { S p = S(vec2[](x.xy, x.zw), 2.0); y = texture(s, inverse(m) * x.xyz);\n"
    "  for (int i = 0; i < int(x.x); i++) {\n"
    "    switch (i) { case 1: continue; case 2: y.x += f(p, i); default: if (y.y > 1.0) discard; }\n"
    "    if (dFdx(y.z) > 0.0 && f(p, 1) > 0.0) break; }\n"
    "  y[int(x.y)] = length(p.a[1]) + modf(x.z, p.b); }";

static void a_module_cut_short_is_bad_data(void **state) {
    spirv code = compile(busy_shader, 0);
    for (size_t count = 0; count < code.count; count++) {
        spirv cut = {memcpy(malloc(count * 4 + 1), code.words, count * 4), count};
        assert_int_equal(load(*state, XN_SET_PORTABLE, cut), XN_BAD_DATA);
        free(cut.words);
    }
    free(code.words);
}

static void a_module_with_no_room_for_ids_is_bad_data(void **state) {
    enum { ONE_WORD = 1 << 16, ENTRY_POINT = 15, FRAGMENT = 4, UNKNOWN_CONSTANT = 47, FUNCTION_END = 56 };
    uint32_t words[] = {0x07230203,
                        0x10000,
                        0,
                        0,
                        0,
                        3 * ONE_WORD + ENTRY_POINT,
                        FRAGMENT,
                        1,
                        ONE_WORD + UNKNOWN_CONSTANT,
                        ONE_WORD + FUNCTION_END};
    assert_int_equal(load(*state, XN_SET_PORTABLE, (spirv){words, XN_COUNT_OF(words)}), XN_BAD_DATA);
}

static void a_damaged_word_gives_an_error_or_a_program(void **state) {
    rig *rig = *state;
    for (unsigned options = 0; options <= OPTIMIZED; options += OPTIMIZED) {
        spirv code = compile(busy_shader, options);
        int refused = 0;
        for (uint32_t i = 0; i < 3 * code.count; i++) {
            uint32_t *word = &code.words[i / 3], kept = *word, noise = scramble(i);
            *word = i % 3 == 0   ? noise % code.words[3]
                    : i % 3 == 1 ? kept + noise % 7 - 3
                                 : kept ^ 1u << noise % 32;
            xn_result result = load(rig, XN_SET_PORTABLE, code);
            assert_true(result == XN_OK || result == XN_BAD_DATA || result == XN_NOT_SUPPORTED);
            if (result == XN_OK) run_lanes(rig, 4, NULL, 0);
            refused += result != XN_OK;
            *word = kept;
        }
        assert_in_range(refused, code.count, 3 * code.count - 1);
        free(code.words);
    }
}

int test_refusals(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_cannot_run_is_refused_by_name),
                                       cmocka_unit_test(shaders_past_a_limit_are_refused),
                                       cmocka_unit_test(a_module_cut_short_is_bad_data),
                                       cmocka_unit_test(a_module_with_no_room_for_ids_is_bad_data),
                                       cmocka_unit_test(a_damaged_word_gives_an_error_or_a_program)};
    return cmocka_run_group_tests(tests, make_rig_for_group, free_rig_of_group);
}
