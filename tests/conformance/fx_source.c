/* Effects in .fx source, as XNA and MonoGame users write them. */
#include "effect_support.h"

#include <stdio.h>

#define PIXEL_PASS(states) "technique { pass { " states " PixelShader = compile ps_2_0 shade(); } }"
#define BOTH_STAGES(profile)                                                                                 \
    "technique T { pass P { VertexShader = compile vs_" profile                                              \
    " place(); PixelShader = compile ps_" profile " shade(); } }"

static xn_effect fx(const char *source) { return hlsl_effect(source, NULL); }

TEST(a_sprite_effect_in_monogames_style_runs_with_and_without_opengl) {
    require_effects();
    const char *source =
        "\xef\xbb\xbf#if OPENGL\r\n#define SV_POSITION POSITION\r\n#define MODEL ps_3_0\r\n#else\r\n"
        "#define MODEL ps_4_0_level_9_1\r\n#endif\r\n"
        "Texture2D Sheet; sampler2D Reader = sampler_state { Texture = <Sheet>; };\r\n"
        "struct Pixel { float4 at : SV_POSITION; float4 tint : COLOR0; float2 uv : TEXCOORD0; };\r\n"
        "float4 Swap(Pixel p) : COLOR { return (tex2D(Reader, p.uv) * p.tint).grba; }\r\n"
        "technique Drawing { pass First { PixelShader = compile MODEL Swap(); } };";
    for (int i = 0; i < 2; i++) {
        xn_effect effect =
            make_effect(device, &(xn_effect_desc){.path = "SWAP.FX",
                                                  .source = source,
                                                  .defines = (const char *[]){i ? "OPENGL" : NULL, NULL}});
        assert_all(shade_sprite(batch, effect, solid_texture(1, 1, RED)), GREEN);
        assert_string_equal(xn_effect_technique_name(device, effect, 0), "Drawing");
        assert_string_equal(xn_effect_pass_name(device, effect, 0), "First");
        assert_true(xn_effect_has_parameter(device, effect, "Sheet"));
    }
}

TEST(annotations_semantics_and_registers_of_parameters_are_passed_over) {
    xn_effect effect = fx(
        "string Note = \"a; b > {\"; shared const float3 Tint : DIFFUSE : register(ps, c3) : register(vs, c1)"
        "< string UIName = \"x > y\"; float Least = 0; >; uniform extern float Red = 1, Alpha <int a = 1;> = "
        "1;"
        "float4 shade() : COLOR0 { return float4(Tint + float3(Red, 0, 0), Alpha); }"
        "Technique Only < string s = \"}\"; > { Pass < bool b = true; > { pixelshader = compile ps_2_0 "
        "shade(); } }");
    xn_effect_set_vec3(device, effect, "Tint", (xn_vec3){0, 1, 0});
    assert_all(shade_white(batch, effect), YELLOW);
}

TEST(samplers_that_are_read_take_the_free_registers_in_order) {
    xn_effect effect = fx(
        "texture Unread, Extra; sampler Idle = sampler_state { Texture = (Unread); };"
        "sampler Sprite; sampler Third : register(s1); sampler Second = sampler_state { texture = Extra; };"
        "float4 read(sampler2D s, float4 uv) { return tex2Dlod(s, uv); }"
        "float4 shade(float4 uv : TEXCOORD0) : COLOR { return tex2D(Sprite, uv) + read(Second, uv) + "
        "tex2Dproj(Third, uv); }" PIXEL_PASS(""));
    xn_effect_set_texture(device, effect, "Unread", solid_texture(1, 1, BLACK));
    xn_effect_set_texture(device, effect, "Extra", solid_texture(1, 1, GREEN));
    xn_set_texture(device, 1, solid_texture(1, 1, BLUE));
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, RED)), WHITE);
}

TEST(one_texture_is_read_with_two_samplers) {
    static const char *const sources[] = {
        "texture T; sampler Wrapped = sampler_state { Texture = <T>; MagFilter = POINT; MinFilter = Point; "
        "AddressU = Wrap; };"
        "sampler Clamped = sampler_state { Texture = <T>; Filter = MIN_MAG_MIP_POINT; AddressU = CLAMP; };"
        "float4 shade() : COLOR { return tex2D(Wrapped, 1.4) + tex2D(Clamped, 1.4).rbga; }" PIXEL_PASS(""),
        "Texture2D<float4> T : register(t0); SamplerState Wrapped { Filter = Point; AddressU = Wrap; };"
        "SamplerState Clamped : register(s3);"
        "float4 shade() : SV_Target { return T.Sample(Wrapped, 1.4) + T.Sample(Clamped, 1.4).rbga; "
        "}" PIXEL_PASS("")};
    xn_set_sampler_state(device, 3, &XN_SAMPLER_POINT_CLAMP);
    for (int i = 0; i < COUNT_OF(sources); i++) {
        xn_effect effect = fx(sources[i]);
        xn_texture texture = art_texture("RB");
        if (!i) xn_effect_set_texture(device, effect, "T", texture);
        assert_all(shade_sprite(batch, effect, texture), YELLOW);
    }
}

TEST(no_mip_filter_reads_the_first_level) {
    xn_texture texture =
        xn_texture_create(device, &(xn_texture_desc){.width = 2, .height = 1, .mipmaps = true});
    xn_effect effect =
        fx("int Mips; sampler S = sampler_state { MipFilter = <Mips>; };"
           "float4 shade(float2 uv : TEXCOORD) : COLOR { return tex2D(S, uv * 999); }" PIXEL_PASS(""));
    xn_texture_set_data(device, texture, NULL, (xn_color[]){RED, RED}, 2 * sizeof(xn_color));
    xn_texture_set_data(device, texture, &(xn_region){.level = 1}, (xn_color[]){GREEN}, sizeof(xn_color));
    assert_all(shade_sprite(batch, effect, texture), RED);
    xn_effect_set_int(device, effect, "Mips", 1);
    assert_all(shade_sprite(batch, effect, texture), GREEN);
}

TEST(a_pass_sets_its_render_states_and_leaves_the_others) {
    xn_effect effect = fx("float4 shade() : COLOR { return 1; }" PIXEL_PASS(
        "ColorWriteEnable = Red | ALPHA; AlphaBlendEnable = TRUE; SrcBlend = InvDestColor; DestBlend = one; "
        "CullMode = None;"
        "ZFunc = Greater; StencilRef = 0x12; DepthBias = -2.5e-1f; AlphaTestEnable = false; AddressV[2] = "
        "Mirror;"));
    assert_all(shade_white(batch, effect), RED);
    xn_states states;
    xn_get_states(device, &states);
    assert_true(states.blend.color.source == XN_FACTOR_INVERSE_DESTINATION_COLOR &&
                states.blend.alpha.destination == XN_FACTOR_ONE);
    assert_true(states.rasterizer.cull_mode == XN_CULL_NONE && states.rasterizer.depth_bias == -0.25f);
    assert_true(states.depth_stencil.depth_function == XN_COMPARE_GREATER &&
                states.depth_stencil.reference_stencil == 18);
    assert_true(states.samplers[2].address_v == XN_ADDRESS_MIRROR &&
                states.samplers[2].address_u == XN_ADDRESS_WRAP);

    xn_effect_apply(
        device,
        fx("float4 shade() : COLOR { return 1; }" PIXEL_PASS("AlphaBlendEnable = false; SrcBlend = Zero;")),
        0);
    xn_get_states(device, &states);
    assert_true(states.blend.color.source == XN_FACTOR_ONE &&
                states.blend.alpha.destination == XN_FACTOR_ZERO);
    assert_int_equal(states.blend.write_channels[0], XN_CHANNEL_RED | XN_CHANNEL_ALPHA);
}

TEST(parameters_select_from_an_array_of_shaders_with_uniform_arguments) {
    xn_effect effect = fx("float Blue = 1; int Order[3] = {1, 0, 7}; int Index;"
                          "float4 shade(uniform float2 rg, float4 tint : COLOR0, uniform float b = 0) : "
                          "COLOR { return tint * float4(rg, b, 1); }"
                          "PixelShader Shaders[2] = { compile ps_2_0 shade(float2(1, 0)), compile ps_2_0 "
                          "shade(float2(0, 1), Blue), };"
                          "technique { pass { PixelShader = (Shaders[Order[Index]]); } }");
    assert_all(shade_white(batch, effect), CYAN);
    xn_effect_set_int(device, effect, "Index", 1);
    assert_all(shade_white(batch, effect), RED);
    for (int index = 2; index < 4; index++) {
        xn_effect_set_int(device, effect, "Index", index);
        assert_fails(xn_effect_apply(device, effect, 0), XN_INVALID_OPERATION, "none of its 2 pixel shaders");
    }
}

TEST(a_sign_belongs_to_an_exponent_and_not_to_a_hexadecimal_e) {
    xn_effect effect = hlsl_effect("float4 main() : COLOR { return 1; }"
                                   "technique T { pass { StencilRef = (1e+1 + 0x1e-5); DepthBias = 0.05e+1;"
                                   "PixelShader = compile ps_2_0 main(); } }",
                                   NULL);
    xn_states states;
    xn_effect_apply(device, effect, 0);
    xn_get_states(device, &states);
    assert_int_equal(states.depth_stencil.reference_stencil, 35);
    assert_true(states.rasterizer.depth_bias == 0.5f);
}

TEST(a_function_may_assign_to_a_uniform) {
    xn_effect effect = fx("float4 Color = {0, 0, 0, 1}; void more() { Color.g += 1; }"
                          "float4 shade() : COLOR { more(); return Color; }" PIXEL_PASS(""));
    assert_all(shade_white(batch, effect), GREEN);
    xn_effect_set_vec4(device, effect, "Color", (xn_vec4){1, 0, 0, 1});
    assert_all(shade_white(batch, effect), YELLOW);
}

TEST(reused_counters_flat_lists_and_later_keywords_compile) {
    xn_effect effect =
        fx("float2 Steps[2] = {0.5, -1, 7, .25f,};"
           "float4 shade() : COLOR { float2 point = 0; for (int i = 0; i < 2; i++) point.x += Steps[0].x;"
           "for (i = 0; i < 4; i++) point.y += Steps[1].y; return float4(point, 0, 1); }" PIXEL_PASS(""));
    assert_all(shade_white(batch, effect), YELLOW);
}

TEST(the_elements_of_a_matrix_input_are_its_columns) {
#define FIRST_ROW(order)                                                                                     \
    "void place(inout float4 at : POSITION, " order                                                          \
    " float2x2 m : TEXCOORD, out float2 c : COLOR) { c = m[0]; }"                                            \
    "float4 shade(float4 c : COLOR) : COLOR { return c > 0.5; }" BOTH_STAGES("3_0")
    rich_vertex model = {.second_uv = {1, 0}};
    assert_pixel(shade_square(fx(FIRST_ROW("")), model), 0, 0, GREEN);
    assert_pixel(shade_square(fx(FIRST_ROW("row_major")), model), 0, 0, BLACK);
}

TEST(varyings_may_be_wider_narrower_or_missing) {
    xn_effect effect = fx(
        "void place(inout float4 at : POSITION0, out float narrow : TEXCOORD0, out float4 wide : TEXCOORD1) {"
        "narrow = 1; wide = float4(0, 1, 0, 0); }"
        "float4 shade(float2 wide : TEXCOORD1, float4 narrow : TEXCOORD0, float3 missing : NORMAL) : COLOR {"
        "return narrow + float4(wide, missing.x, 0); }" BOTH_STAGES("3_0"));
    assert_all(shade_square(effect, (rich_vertex){0}), YELLOW);
}

TEST(a_narrower_varying_keeps_its_interpolation) {
    require_in_shaders("flat varyings");
    xn_effect effect =
        fx("void place(inout float4 at : POSITION, out float c : TEXCOORD) { c = at.x; }"
           "float4 shade(nointerpolation float4 c : TEXCOORD) : COLOR { return abs(c); }" BOTH_STAGES("3_0"));
    assert_all(shade_square(effect, (rich_vertex){0}), RED);
}

TEST(colors_are_clamped_between_the_stages_before_model_3) {
#define DOUBLED                                                                                              \
    "void place(inout float4 at : POSITION, out float4 c : COLOR0) { c = float4(2, 1, 1, 1); }"              \
    "float4 shade(float4 c : COLOR0) : COLOR { return float4(c.r - 1, 1, 0, 1); }"
    assert_all(shade_square(fx(DOUBLED BOTH_STAGES("2_0")), (rich_vertex){0}), GREEN);
    assert_all(shade_square(fx(DOUBLED BOTH_STAGES("3_0")), (rich_vertex){0}), YELLOW);
}

TEST(vpos_counts_whole_pixels_and_vface_is_positive_for_clockwise) {
    picture drawn = shade_white(batch, fx("float4 shade(float2 at : VPOS, float face : VFACE) : COLOR {"
                                          "return float4(at.y == 3, face, 0, 1); }" PIXEL_PASS("")));
    assert_area(drawn, RECT(0, 0, SIDE, 3), GREEN);
    assert_area(drawn, RECT(0, 3, SIDE, 1), YELLOW);
}

TEST(a_vertex_shaders_samplers_take_the_last_slots) {
    xn_effect effect =
        fx("sampler Heights : register(s0); sampler Other : register(s0);"
           "void place(inout float4 at : POSITION, out float4 c : COLOR0) { c = tex2Dlod(Heights, 0); }"
           "float4 shade(float4 c : COLOR0) : COLOR { return c + tex2D(Other, 0); }" BOTH_STAGES("3_0"));
    xn_set_texture(device, 12, solid_texture(1, 1, RED));
    xn_set_texture(device, 0, solid_texture(1, 1, GREEN));
    assert_all(shade_square(effect, (rich_vertex){0}), YELLOW);
}

TEST(a_fault_in_the_wrapper_is_named_with_its_line) {
    static const struct {
        const char *source;
        xn_result result;
        const char *words;
    } cases[] = {
        {PIXEL_PASS("CullMode = Left;"), XN_BAD_DATA, "source:2: expected a value of CullMode"},
        {PIXEL_PASS("FogEnable = true;"), XN_NOT_SUPPORTED, "source:2: the state FogEnable"},
        {PIXEL_PASS("Colour = 1;"), XN_NOT_SUPPORTED, "Colour"},
        {PIXEL_PASS("ZEnable = (Absent);"), XN_BAD_DATA, "'Absent'"},
        {"sampler S = sampler_state { AddressU = Border; };", XN_NOT_SUPPORTED, "AddressU = Border"},
        {"technique { pass { PixelShader = compile ps_2_0 shade(1); } }", XN_BAD_DATA, "more arguments"},
        {"technique { pass { } }", XN_NOT_SUPPORTED, "no pixel shader"},
        {"technique { pass {", XN_BAD_DATA, "the end"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "float4 shade() : COLOR { return 1; }\n%s", cases[i].source);
        assert_not_made(fx(source), cases[i].result, cases[i].words);
    }
}
