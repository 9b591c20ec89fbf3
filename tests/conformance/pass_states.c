/* The states that a pass sets, from .fx source and from a compiled effect. */
#include "effect_support.h"
#include "fxb_writer.h"
#include "states.h"

#include <stdio.h>
#include <string.h>

enum { PASSES = 3, SLOT = 5, FIRST_SAMPLER_STATE = 165, TEXT_SIZE = 8192 };

#define SHADE "float4 shade() : COLOR { return 1; } PixelShader White = compile ps_2_0 shade();"
#define PASS(states) "pass { PixelShader = (White);" states "}"

/* As source writes it, as Direct3D 9 numbers it, and the bytes of ours. */
typedef struct value {
    const char *text;
    uint32_t number, ours;
} value;

/* clang-format off */
#define ON {"true", 1, true}
#define OFF {"false", 0, false}
#define WHOLE(number) {#number, number, number}
#define REAL(text, bits) {#text, bits, bits}
#define COMPARE(text, number, ours) {#text, number, XN_COMPARE_##ours}
#define STENCIL(text, number, ours) {#text, number, XN_STENCIL_##ours}
#define FACTOR(text, number, ours) {#text, number, XN_FACTOR_##ours}
#define FUNCTION(text, number, ours) {#text, number, XN_FUNCTION_##ours}
#define KEEP STENCIL(Keep, 1, KEEP)
#define ZERO STENCIL(Zero, 2, ZERO)
#define REPLACE STENCIL(Replace, 3, REPLACE)
#define INVERT STENCIL(Invert, 6, INVERT)
#define WRAP {"Wrap", 1, XN_ADDRESS_WRAP}
#define MIRROR {"Mirror", 2, XN_ADDRESS_MIRROR}
#define CLAMP {"Clamp", 3, XN_ADDRESS_CLAMP}
#define FIELD(path) offsetof(xn_states, path), sizeof(((xn_states *)0)->path)

/* No two rows have the same values in all the passes, so a state that lands in another's field shows. */
static const struct row {
    const char *name;
    uint32_t number;
    size_t offset, size;
    value values[PASSES];
} rows[] = {
    {"ZEnable", 0, FIELD(depth_stencil.depth_enable), {OFF, ON, OFF}},
    {"ZWriteEnable", 3, FIELD(depth_stencil.depth_write), {OFF, OFF, ON}},
    {"ZFunc", 9, FIELD(depth_stencil.depth_function),
     {COMPARE(Never, 1, NEVER), COMPARE(Less, 2, LESS), COMPARE(Equal, 3, EQUAL)}},
    {"StencilEnable", 22, FIELD(depth_stencil.stencil_enable), {ON, OFF, OFF}},
    {"StencilFail", 23, FIELD(depth_stencil.stencil.fail), {ZERO, KEEP, REPLACE}},
    {"StencilZFail", 24, FIELD(depth_stencil.stencil.depth_fail),
     {STENCIL(IncrSat, 4, INCREMENT_SATURATION), STENCIL(DecrSat, 5, DECREMENT_SATURATION), INVERT}},
    {"StencilPass", 25, FIELD(depth_stencil.stencil.pass),
     {STENCIL(Incr, 7, INCREMENT), STENCIL(Decr, 8, DECREMENT), KEEP}},
    {"StencilFunc", 26, FIELD(depth_stencil.stencil.function),
     {COMPARE(LessEqual, 4, LESS_EQUAL), COMPARE(Greater, 5, GREATER), COMPARE(NotEqual, 6, NOT_EQUAL)}},
    {"StencilRef", 27, FIELD(depth_stencil.reference_stencil), {WHOLE(1), WHOLE(255), WHOLE(0x40)}},
    {"StencilMask", 28, FIELD(depth_stencil.stencil_mask), {WHOLE(0x0f), WHOLE(0xffffffff), WHOLE(0)}},
    {"StencilWriteMask", 29, FIELD(depth_stencil.stencil_write_mask), {WHOLE(0xf0), WHOLE(0), {"-1", ~0u, 255}}},
    {"TwoSidedStencilMode", 88, FIELD(depth_stencil.two_sided_stencil), {ON, ON, OFF}},
    {"CCW_StencilFail", 89, FIELD(depth_stencil.counter_clockwise_stencil.fail), {REPLACE, INVERT, ZERO}},
    {"CCW_StencilZFail", 90, FIELD(depth_stencil.counter_clockwise_stencil.depth_fail), {INVERT, ZERO, KEEP}},
    {"CCW_StencilPass", 91, FIELD(depth_stencil.counter_clockwise_stencil.pass), {KEEP, REPLACE, INVERT}},
    {"CCW_StencilFunc", 92, FIELD(depth_stencil.counter_clockwise_stencil.function),
     {COMPARE(GreaterEqual, 7, GREATER_EQUAL), COMPARE(Always, 8, ALWAYS), COMPARE(Less, 2, LESS)}},

    {"FillMode", 1, FIELD(rasterizer.fill_mode),
     {{"Wireframe", 2, XN_FILL_WIREFRAME}, {"Solid", 3, XN_FILL_SOLID}, {"2", 2, XN_FILL_WIREFRAME}}},
    {"CullMode", 8, FIELD(rasterizer.cull_mode),
     {{"None", 1, XN_CULL_NONE}, {"CW", 2, XN_CULL_CLOCKWISE}, {"CCW", 3, XN_CULL_COUNTER_CLOCKWISE}}},
    {"ScissorTestEnable", 78, FIELD(rasterizer.scissor_test), {ON, OFF, ON}},
    {"MultiSampleAntiAlias", 67, FIELD(rasterizer.multisample_antialias), {OFF, ON, ON}},
    {"DepthBias", 98, FIELD(rasterizer.depth_bias), {REAL(0.5, 0x3f000000), REAL(0, 0), REAL(-1, 0xbf800000)}},
    {"SlopeScaleDepthBias", 79, FIELD(rasterizer.slope_scale_depth_bias),
     {REAL(2, 0x40000000), REAL(-.5f, 0xbf000000), REAL(0, 0)}},

    {"SeparateAlphaBlendEnable", 99, 0, 0, {ON, ON, ON}},
    {"SrcBlend", 6, FIELD(blend.color.source),
     {FACTOR(SrcAlphaSat, 11, SOURCE_ALPHA_SATURATION), FACTOR(SrcColor, 3, SOURCE_COLOR),
      FACTOR(InvSrcColor, 4, INVERSE_SOURCE_COLOR)}},
    {"DestBlend", 7, FIELD(blend.color.destination),
     {FACTOR(DestColor, 9, DESTINATION_COLOR), FACTOR(InvDestColor, 10, INVERSE_DESTINATION_COLOR),
      FACTOR(BlendFactor, 14, BLEND_FACTOR)}},
    {"BlendOp", 75, FIELD(blend.color.function),
     {FUNCTION(Subtract, 2, SUBTRACT), FUNCTION(RevSubtract, 3, REVERSE_SUBTRACT), FUNCTION(Add, 1, ADD)}},
    {"SrcBlendAlpha", 100, FIELD(blend.alpha.source),
     {FACTOR(SrcAlpha, 5, SOURCE_ALPHA), FACTOR(InvSrcAlpha, 6, INVERSE_SOURCE_ALPHA), FACTOR(Zero, 1, ZERO)}},
    {"DestBlendAlpha", 101, FIELD(blend.alpha.destination),
     {FACTOR(DestAlpha, 7, DESTINATION_ALPHA), FACTOR(InvDestAlpha, 8, INVERSE_DESTINATION_ALPHA),
      FACTOR(InvBlendFactor, 15, INVERSE_BLEND_FACTOR)}},
    {"BlendOpAlpha", 102, FIELD(blend.alpha.function),
     {FUNCTION(Min, 4, MIN), FUNCTION(Add, 1, ADD), FUNCTION(Max, 5, MAX)}},
    {"BlendFactor", 96, FIELD(blend.blend_factor), /* alpha, red, green, blue */
     {{"0x11223344", 0x11223344, 0x11443322}, {"(0x81ff4021)", 0x81ff4021, 0x812140ff}, WHOLE(0)}},
    {"MultiSampleMask", 68, FIELD(blend.multisample_mask), {WHOLE(5), {"(0xffffffff)", ~0u, ~0u}, WHOLE(0)}},
    {"ColorWriteEnable", 73, FIELD(blend.write_channels[0]), {{"Red", 1, 1}, {"All", 15, 15}, WHOLE(0)}},
    {"ColorWriteEnable1", 93, FIELD(blend.write_channels[1]), {{"Green", 2, 2}, WHOLE(7), {"None", 0, 0}}},
    {"ColorWriteEnable2", 94, FIELD(blend.write_channels[2]), {{"Blue", 4, 4}, {"0xff", 255, 15}, OFF}},
    {"ColorWriteEnable3", 95, FIELD(blend.write_channels[3]), {{"Alpha", 8, 8}, {"Red | Blue", 5, 5}, OFF}},

    {"AddressU", 165, FIELD(samplers[SLOT].address_u), {MIRROR, CLAMP, WRAP}},
    {"AddressV", 166, FIELD(samplers[SLOT].address_v), {CLAMP, WRAP, MIRROR}},
    {"AddressW", 167, FIELD(samplers[SLOT].address_w), {WRAP, MIRROR, CLAMP}},
    {"MipMapLodBias", 172, FIELD(samplers[SLOT].mip_bias), {REAL(-2, 0xc0000000), REAL(1, 0x3f800000), REAL(0, 0)}},
    {"MagFilter", 169, 0, 0, {{"Point", 1, 0}, {"Linear", 2, 0}, {"Linear", 2, 0}}},
    {"MinFilter", 170, 0, 0, {{"Linear", 2, 0}, {"Anisotropic", 3, 0}, {"Point", 1, 0}}},
    {"MipFilter", 171, FIELD(samplers[SLOT].filter), /* with the two above */
     {{"Point", 1, XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT}, {"Linear", 2, XN_FILTER_ANISOTROPIC},
      {"Linear", 2, XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR}}},
    {"MaxMipLevel", 173, FIELD(samplers[SLOT].max_mip_level), {WHOLE(3), WHOLE(0), WHOLE(1)}},
    {"MaxAnisotropy", 174, FIELD(samplers[SLOT].max_anisotropy), {WHOLE(8), {"64", 64, 16}, {"0", 0, 1}}}};
/* clang-format on */

static xn_states states_after(xn_effect effect, int pass) {
    xn_effect_apply(test_device(), effect, pass);
    return current_states();
}

static void require_every_state(void) {
    require_capability(XN_CAP_STENCIL_BUFFER);
    require_capability(XN_CAP_WIREFRAME);
    require_capability(XN_CAP_ANISOTROPIC_FILTERING);
}

static const char *const techniques[PASSES] = {"A", "B", "C"};

static void assert_rows_are_set(xn_effect effect) {
    for (int pass = 0; pass < PASSES; pass++) {
        xn_effect_set_technique(test_device(), effect, techniques[pass]);
        xn_states states = states_after(effect, 0);
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
            in_case("%s = %s", row->name, row->values[pass].text);
            assert_memory_equal((const char *)&states + row->offset, &row->values[pass].ours, row->size);
        }
    }
}

TEST(each_state_in_source_reaches_its_field) {
    require_every_state();
    char *source = scratch(TEXT_SIZE), *end = source + sprintf(source, SHADE);
    for (int pass = 0; pass < PASSES; pass++) {
        end += sprintf(end, "technique %s { pass { PixelShader = (White);", techniques[pass]);
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++) {
            end += sprintf(end, "%s", row->name);
            if (row->number >= FIRST_SAMPLER_STATE) end += sprintf(end, "[%d]", SLOT);
            end += sprintf(end, " = %s;", row->values[pass].text);
        }
        end += sprintf(end, "} }");
    }
    assert_rows_are_set(hlsl_effect(source, NULL));
}

TEST(each_state_in_a_compiled_effect_reaches_its_field) {
    require_every_state();
    fxb_effect effect = {0};
    for (int pass = 0; pass < PASSES; pass++) {
        fxb_state *state = effect.techniques[pass].states;
        effect.techniques[pass].name = techniques[pass];
        for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++)
            *state++ = (fxb_state){.state = row->number, .value = row->values[pass].number, .slot = SLOT};
        *state = (fxb_state){FXB_PIXEL_SHADER, .shader = &fxb_white};
    }
    assert_rows_are_set(load_fxb(&effect));
}

TEST(alpha_follows_color_unless_this_pass_or_the_device_blends_it_separately) {
    /* clang-format off */
    xn_effect effect = hlsl_effect(SHADE "technique {"
        PASS("SrcBlend = SrcAlpha; SrcBlendAlpha = Zero;")
        PASS("SeparateAlphaBlendEnable = true; SrcBlendAlpha = Zero;")
        PASS("SrcBlend = DestAlpha;")
        PASS("SrcBlendAlpha = One;")
        PASS("SeparateAlphaBlendEnable = false;")
        PASS("SeparateAlphaBlendEnable = true; SrcBlendAlpha = Zero; AlphaBlendEnable = false;") "}", NULL);
    /* clang-format on */
    static const xn_blend_factor sources[][2] = {{XN_FACTOR_SOURCE_ALPHA, XN_FACTOR_SOURCE_ALPHA},
                                                 {XN_FACTOR_SOURCE_ALPHA, XN_FACTOR_ZERO},
                                                 {XN_FACTOR_DESTINATION_ALPHA, XN_FACTOR_ZERO},
                                                 {XN_FACTOR_DESTINATION_ALPHA, XN_FACTOR_ONE},
                                                 {XN_FACTOR_DESTINATION_ALPHA, XN_FACTOR_DESTINATION_ALPHA},
                                                 {XN_FACTOR_ONE, XN_FACTOR_ONE}};
    for (int pass = 0; pass < COUNT_OF(sources); pass++) {
        in_case("pass %d", pass);
        xn_blend_state blend = states_after(effect, pass).blend;
        assert_int_equal(blend.color.source, sources[pass][0]);
        assert_int_equal(blend.alpha.source, sources[pass][1]);
    }
}

TEST(no_mip_filter_outranks_a_bias_until_a_mip_filter_is_set) {
    /* clang-format off */
    xn_effect effect = hlsl_effect(SHADE "technique {"
        PASS("MipFilter[0] = None; MipMapLodBias[0] = 1;")
        PASS("MipMapLodBias[0] = 2;")
        PASS("MipMapLodBias[0] = 3; MipFilter[0] = Linear;")
        PASS("MipMapLodBias[0] = 4; MipFilter[0] = None;")
        PASS("Filter[0] = Min_Mag_Mip_Point;") "}", NULL);
    /* clang-format on */
    static const float biases[] = {-15.5f, -15.5f, 3, -15.5f, 0};
    for (int pass = 0; pass < COUNT_OF(biases); pass++) {
        in_case("pass %d", pass);
        assert_float_equal(states_after(effect, pass).samplers[0].mip_bias, biases[pass], 0);
    }
}

TEST(a_comparison_sampler_takes_its_function_from_source) {
    require_in_shaders("shadow samplers");
    xn_effect effect =
        hlsl_effect("Texture2D Map; SamplerComparisonState Farther { ComparisonFunc = Greater_Equal; };"
                    "float4 main() : SV_Target { return Map.SampleCmpLevelZero(Farther, 0, 0.5); }"
                    "technique { pass { PixelShader = compile ps_4_0 main(); } }",
                    NULL);
    assert_int_equal(states_after(effect, 0).samplers[0].compare, XN_COMPARE_GREATER_EQUAL);
}

TEST(a_state_divides_integers_as_hlsl_does) {
    /* clang-format off */
    xn_effect effect = hlsl_effect("int N; float X = 2; int Two[2] = {0, 2};" SHADE "technique {" PASS(
        "MipMapLodBias[0] = (N / 2 * 2); MipMapLodBias[1] = (-(N + 0x2) / Two[1]); MipMapLodBias[2] = (N / 2.);"
        "MipMapLodBias[3] = (N / X); MipMapLodBias[4] = (N / 2e0); MipMapLodBias[5] = ((N + X) / 2);") "}", NULL);
    /* clang-format on */
    for (int n = -7; n <= 7; n += 7) {
        xn_effect_set_int(device, effect, "N", n);
        xn_states states = states_after(effect, 0);
        const int twice[] = {n / 2 * 4, -(n + 2) / 2 * 2, n, n, n, n + 2};
        for (int slot = 0; slot < COUNT_OF(twice); slot++) {
            in_case("slot %d with %d", slot, n);
            assert_float_equal(2 * states.samplers[slot].mip_bias, (float)twice[slot], 0);
        }
    }
}
