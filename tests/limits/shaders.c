/* The limits on shader source and on effect files. */
#include "limits/capped.h"
#include "support/effects.h"

#include <string.h>

#define MAIN "\nfloat4 main(float4 x : COLOR0) : COLOR0 {"
#define PIXEL_PASS "pass { PixelShader = compile ps_2_0 main(); }"

static xn_effect compile(const piece *pieces) {
    require_compiler();
    return xn_effect_create(test_device(), &(xn_effect_desc){.path = test_path("a.fx"),
                                                             .source = (const char *)text_of(pieces).bytes});
}

typedef struct refusal {
    const char *words;
    piece source[7];
} refusal;

static void assert_refused(const refusal *cases, int count) {
    for (int i = 0; i < count; i++) {
        in_case("%d", i);
        assert_not_made(compile(cases[i].source), XN_BAD_DATA, cases[i].words);
    }
}

CAPPED_TEST(macros_that_grow_or_nest_without_bound_are_refused) {
    static const refusal cases[] = {
        {"4194304 tokens",
         {{"#define A0 x +\n", 1}, {"#define A^ A$ \\\n A$\n", 40}, {MAIN "return A40 x; }", 1}}},
        {"4194304 tokens",
         {{"#define D(a) a + a" MAIN "return ", 1}, {"D(", 40}, {"x", 1}, {")", 40}, {"; }", 1}}},
        {"limit of 256",
         {{"#define D(a) a" MAIN "return ", 1}, {"D(", 300}, {"x", 1}, {")", 300}, {"; }", 1}}},
        {"limit of 64", {{"#define D(", 1}, {"a$, ", 64}, {"b) b\n", 1}}},
        {"4096 tokens", {{"#if ", 1}, {"!", 200000}, {"1\n#endif\n", 1}}}};
    assert_refused(cases, COUNT_OF(cases));
}

CAPPED_TEST(source_that_nests_too_deeply_is_refused_with_its_line) {
    static const refusal cases[] = {
        {"a.fx:2: ", {{MAIN "return ", 1}, {"(", 50000}}},
        {"8192 tokens", {{MAIN "return x", 1}, {"+x", 100000}, {"; }", 1}}},
        {"8192 tokens", {{MAIN, 1}, {"if (x.x == $) { return 1; } else ", 2000}, {"return x; }", 1}}},
        {"limit of 256", {{"float f$() { return f^(); }", 300}}}};
    assert_refused(cases, COUNT_OF(cases));
}

CAPPED_TEST(calls_structs_and_arrays_that_multiply_are_refused) {
    static const refusal cases[] = {
        {"524288 tokens",
         {{"float4 f0(float4 x) { return sin(x); }", 1},
          {"float4 f^(float4 x) { return f$(f$(x)); }", 40},
          {MAIN "return f40(x); }", 1}}},
        {"524288 tokens",
         {{"struct S0 { float a; };", 1}, {"struct S^ { S$ a, b; };", 40}, {"S40 s;" MAIN "return x; }", 1}}},
        {"262144 numbers", {{MAIN "float a[500000000]; a[int(x.x)] = x.y; return a[1]; }", 1}}},
        {"1024 passes", {{MAIN "return x; } technique {", 1}, {PIXEL_PASS, 1025}, {"}", 1}}}};
    assert_refused(cases, COUNT_OF(cases));
}

CAPPED_TEST(a_huge_array_of_uniforms_is_refused) {
    assert_not_made(compile((piece[]){{"float4 a[50000000];" MAIN "return a[int(x.x)]; }", 1}, {0}}),
                    XN_NOT_SUPPORTED, "65536 bytes");
}

CAPPED_TEST(includes_are_limited_in_number_depth_and_size) {
    require_compiler();
    save_file("remarks.fxh", text_of((piece[]){{"// Words that the text loses.\n", 40000}, {0}}));
    for (int i = 0; i < 40; i++) {
        char name[] = {(char)('0' + i / 10), (char)('0' + i % 10), 0}, next[] = "#include \"00\"\n";
        next[10] = (char)('0' + (i + 1) / 10), next[11] = (char)('0' + (i + 1) % 10);
        save_file(name, (file){(uint8_t *)next, strlen(next), 0});
    }
    static const refusal cases[] = {{"32 deep", {{"#include \"00\"\n", 1}}},
                                    {"limit of 4096", {{"#include \"absent$\"\n", 5000}}},
                                    {"16 MiB", {{"#include \"remarks.fxh\"\n", 4000}}},
                                    {"4 MiB", {{"float a$;\n", 400000}}}};
    assert_refused(cases, COUNT_OF(cases));
}

CAPPED_TEST(source_just_within_the_limits_compiles) {
    assert_true(compile((piece[]){{MAIN "return x", 1}, {"+x", 4000}, {"; }", 1}, {0}}).id);
    assert_true(compile((piece[]){{MAIN "return ", 1}, {"- ", 8000}, {"x; }", 1}, {0}}).id);
    assert_true(
        compile((piece[]){{MAIN "return ", 1}, {"sin(", 250}, {"x", 1}, {")", 250}, {"; }", 1}, {0}}).id);
    assert_true(compile((piece[]){{"static const float table[] = {", 1},
                                  {"$ + 0.5, ", 5000},
                                  {"0};" MAIN "return table[7]; }", 1},
                                  {0}})
                    .id);
}

/* Each has a fault that is found before glslang parses it. */
CAPPED_TEST(reading_the_wrapper_takes_time_in_step_with_its_size) {
    static const refusal cases[] = {
        {"expected", {{"float u$;", 30000}, {"void f() {", 1}, {"a;", 50000}, {"} technique {", 1}}},
        {"no function 'main'", {{"void f() {", 1}, {"for(i=0;;);", 12000}, {"}", 1}}}};
    assert_refused(cases, COUNT_OF(cases));
}

CAPPED_TEST(an_effect_file_or_a_compiled_effect_over_64_mib_is_refused) {
    enum { SIZE = (64 << 20) + 1 };
    uint8_t *bytes = scratch(SIZE);
    memcpy(bytes, (uint8_t[]){'X', 'N', 'F', 'X', 1}, 5);
    assert_not_made(xn_effect_load_memory(device, bytes, SIZE), XN_BAD_DATA, "64 MiB");
    require_capability(XN_CAP_COMPILED_EFFECTS);
    memcpy(bytes, (uint32_t[]){0xfeff0901, 0, 1 << 30}, 12);
    assert_not_made(xn_effect_load_memory(device, bytes, SIZE), XN_BAD_DATA, "64 MiB");
    assert_not_made(xn_effect_load_memory(device, bytes, 64), XN_BAD_DATA, "262144 parameters");
}
