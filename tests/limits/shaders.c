/* The limits on shader source and on effect files. */
#include "limits/capped.h"
#include "support/effects.h"

#include <string.h>

#define MAIN "\nfloat4 main(float4 x : COLOR0) : COLOR0 {"
#define PIXEL_PASS "pass { PixelShader = compile ps_2_0 main(); }"

static xn_effect compile_as(const char *name, const piece *pieces) {
    require_compiler();
    return xn_effect_create(test_device(), &(xn_effect_desc){.path = test_path(name),
                                                             .source = (const char *)text_of(pieces).bytes});
}

static xn_effect compile(const piece *pieces) { return compile_as("a.fx", pieces); }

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

#define GLSL_MAIN "out vec4 y; void main() { y = vec4(0)"
#define BOTH_STAGES                                                                                          \
    "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 main(); } }"
#define PLACE "void place(inout float4 at : POSITION"
#define WITH_STATE(state) MAIN "return x; } technique { pass { PixelShader = compile ps_2_0 main();" state

CAPPED_TEST(each_count_and_shape_that_is_refused_is_named) {
    static const struct {
        const char *path;
        xn_result result;
        refusal refusal;
    } cases[] = {
        {"a.frag",
         XN_BAD_DATA,
         {"65536 parameters",
          {{"struct S { float a, b; };", 1}, {"uniform B$ { S s$[4000]; };", 9}, {GLSL_MAIN "; }", 1}}}},
        {"a.frag",
         XN_BAD_DATA,
         {"over 1023 bytes",
          {{"struct S { float ", 1},
           {"a", 600},
           {"; }; uniform S ", 1},
           {"b", 600},
           {";" GLSL_MAIN "; }", 1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"6 uniform blocks", {{"uniform B$ { float u$; };", 7}, {GLSL_MAIN, 1}, {"+ u$", 7}, {"; }", 1}}}},
        {"a.frag", XN_NOT_SUPPORTED, {"256 textures", {{"uniform sampler2D s[257];" GLSL_MAIN "; }", 1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"no texture slot is left for 's16'",
          {{"uniform sampler2D s$;", 17}, {GLSL_MAIN, 1}, {"+ texture(s$, vec2(0))", 17}, {"; }", 1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"arrays of blocks", {{"uniform B { float u; } b[2];" GLSL_MAIN "+ b[1].u; }", 1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"push constants", {{"layout(push_constant) uniform B { float u; };" GLSL_MAIN "+ u; }", 1}}}},
        {"a.frag",
         XN_BAD_DATA,
         {"reserved name", {{"layout(binding = 40) uniform xn_b { float u; };" GLSL_MAIN "+ u; }", 1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"not a plain constant",
          {{"layout(constant_id = 0) const int n = 2; uniform B { float u[n]; };" GLSL_MAIN "+ u[0]; }",
            1}}}},
        {"a.frag",
         XN_NOT_SUPPORTED,
         {"no interpolation qualifier", {{"flat in vec2 uv;" GLSL_MAIN "+ uv.x; }", 1}}}},
        {"a.comp",
         XN_NOT_SUPPORTED,
         {"atomics on images",
          {{"layout(r32f) uniform image2D i; void main() { imageAtomicExchange(i, ivec2(0), 1.0); }", 1}}}},
        {"a.comp",
         XN_NOT_SUPPORTED,
         {"32784 bytes of shared memory",
          {{"struct S { vec3 a; float b; }; shared S s[2049]; buffer B { int i; }; void main() { s[i].b = 1; "
            "barrier(); i = int(s[0].b); }",
            1}}}},
        {"a.fx",
         XN_NOT_SUPPORTED,
         {"16 pairs",
          {{"Texture2D t$; SamplerState s$;", 6},
           {MAIN "return x", 1},
           {"+ t$.Sample(s0, 0) + t$.Sample(s1, 0) + t$.Sample(s2, 0)", 6},
           {"; }", 1}}}},
        {"a.fx",
         XN_NOT_SUPPORTED,
         {"over 16 inputs",
          {{PLACE, 1},
           {", float4 i$ : TEXCOORD$", 8},
           {", float4 c$ : COLOR$", 8},
           {") { at = at", 1},
           {"+ i$ + c$", 8},
           {"; }" MAIN "return x; }" BOTH_STAGES, 1}}}},
        {"a.fx",
         XN_NOT_SUPPORTED,
         {"the 16 locations",
          {{PLACE, 1},
           {", float4x4 m$ : TEXCOORD$", 1},
           {", float4x4 a : COLOR, float4x4 b : NORMAL, float4x4 c : TANGENT) { at = mul(at, m0 + a + b + "
            "c); }" MAIN "return x; }" BOTH_STAGES,
            1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"240 different semantics",
          {{"struct S {", 1},
           {"float a$ : NAME$;", 241},
           {"}; float4 main(S s) : COLOR { return s.a0; }", 1}}}},
        {"a.fx",
         XN_NOT_SUPPORTED,
         {"square or row_major",
          {{PLACE ", float4x3 m : TEXCOORD) { at.xyz = mul(at, m); }" MAIN "return x; }" BOTH_STAGES, 1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"must be a vec4", {{"float3 place() : POSITION { return 1; }" MAIN "return x; }" BOTH_STAGES, 1}}}},
        {"a.fx", XN_BAD_DATA, {"SV_Depth must", {{"float4 main() : SV_Depth { return 1; }", 1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"SV_IsFrontFace must", {{"float4 main(float f : SV_IsFrontFace) : COLOR { return f; }", 1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"SV_VertexID must",
          {{PLACE ", float i : SV_VertexID) { at += i; }" MAIN "return x; }" BOTH_STAGES, 1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"SV_InstanceID must",
          {{PLACE ", float i : SV_InstanceID) { at += i; }" MAIN "return x; }" BOTH_STAGES, 1}}}},
        {"a.fx", XN_NOT_SUPPORTED, {"past the last target", {{"float4 main() : COLOR4 { return 1; }", 1}}}},
        {"a.fx", XN_BAD_DATA, {"needs the semantic", {{"float4 main() : TEXCOORD { return 1; }", 1}}}},
        {"a.fx",
         XN_BAD_DATA,
         {"'b' is not a constant", {{"float a; float b = a * 2;" MAIN "return x * b; }", 1}}}},
        {"a.fx", XN_BAD_DATA, {"the name of a shader", {{WITH_STATE("VertexShader = Absent; } }"), 1}}}},
        {"a.fx", XN_BAD_DATA, {"slot from 0 to 15", {{WITH_STATE("AddressU[16] = Wrap; } }"), 1}}}},
        {"a.fx",
         XN_NOT_SUPPORTED,
         {"1024 steps", {{WITH_STATE("StencilRef = (1"), 1}, {"+ 1", 512}, {"); } }", 1}}}}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_not_made(compile_as(cases[i].path, cases[i].refusal.source), cases[i].result,
                        cases[i].refusal.words);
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
