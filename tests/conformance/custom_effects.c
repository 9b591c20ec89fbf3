/* Users' effects in GLSL and HLSL. */
#include "effect_support.h"

static const char invert[] = SPRITE_GLSL "void main() { color = vec4(1 - texture(sprite, uv).rgb, 1); }";

TEST(a_pixel_shader_decides_a_sprites_pixels) {
    assert_all(shade_sprite(batch, glsl_effect(invert), solid_texture(2, 2, RED)), CYAN);
}

TEST(a_renderer_without_custom_effects_refuses_them) {
    if (xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS)) skip_because("runs custom effects");
    assert_not_made(make_effect(device, &(xn_effect_desc){.source = invert}), XN_NOT_SUPPORTED,
                    "CustomEffects");
}

TEST(bad_source_fails_with_its_line) {
    assert_not_made(glsl_effect(SPRITE_GLSL "\nvoid main() { color = missing; }"), XN_BAD_DATA,
                    "source:4: 'missing'");
}

TEST(rows_and_derivatives_count_from_the_top) {
    xn_effect effect =
        glsl_effect(SPRITE_GLSL "void main() { color = vec4(gl_FragCoord.y < 8, dFdy(uv.y) > 0, 0, 1); }");
    picture drawn = shade_white(batch, effect);
    assert_area(drawn, RECT(0, 0, SIDE, 8), YELLOW);
    assert_area(drawn, RECT(0, 8, SIDE, SIDE - 8), GREEN);
}

TEST(a_batch_runs_each_pass_of_the_current_technique) {
    xn_effect effect =
        glsl_effect(SPRITE_GLSL "#pragma pass technique=Blue pixel=blue\n"
                                "#pragma pass technique=Both name=First define=LEVEL=vec4(1,0,0,1)\n"
                                "#pragma pass define=LEVEL=vec4(0,1,0,1)\n"
                                "void blue() { color = vec4(0, 0, 1, 1); }\n"
                                "#ifdef LEVEL\nvoid main() { color = LEVEL; }\n#endif\n");
    xn_texture white = solid_texture(1, 1, WHITE);
    assert_all(shade_sprite(batch, effect, white), BLUE);
    assert_fails(xn_effect_set_technique(device, effect, "None"), XN_INVALID_ARGUMENT, "'None'");
    assert_fails(xn_effect_apply(device, effect, 1), XN_INVALID_ARGUMENT, "pass is 1");

    xn_effect_set_technique(device, effect, "Both");
    xn_effect_info info = xn_effect_get_info(device, effect);
    assert_true(info.technique_count == 2 && info.technique == 1 && info.pass_count == 2);
    assert_string_equal(xn_effect_technique_name(device, effect, 0), "Blue");
    assert_string_equal(xn_effect_pass_name(device, effect, 0), "First");
    assert_string_equal(xn_effect_pass_name(device, effect, 1), "Pass1");
    xn_clear(device, BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect, .blend = &XN_BLEND_ADDITIVE});
    xn_draw_rect(batch, white, RECT(0, 0, SIDE, SIDE), WHITE, NULL);
    xn_sprite_batch_end(batch);
    assert_all(screen(), YELLOW);
}

TEST(parameters_are_read_at_the_end_or_at_each_immediate_draw) {
    xn_effect effect = glsl_effect(SPRITE_GLSL "uniform vec3 paint; void main() { color = vec4(paint, 1); }");
    xn_texture white = solid_texture(1, 1, WHITE);
    for (int row = 0; row < 2; row++) {
        xn_sprite_batch_begin(
            batch, &(xn_batch_desc){.effect = effect, .sort = row ? XN_SORT_IMMEDIATE : XN_SORT_DEFERRED});
        xn_effect_set_vec3(device, effect, "paint", (xn_vec3){1, 0, 0});
        xn_draw_at(batch, white, 0, (float)row);
        xn_effect_set_vec3(device, effect, "paint", (xn_vec3){0, 1, 0});
        xn_draw_at(batch, white, 1, (float)row);
        xn_sprite_batch_end(batch);
    }
    assert_art(screen(), 0, 0, "GG./RG.");
}

TEST(a_second_texture_comes_from_its_slot_until_its_parameter_is_set) {
    xn_effect effect =
        glsl_effect(SPRITE_GLSL "uniform sampler2D mask;"
                                "void main() { color = texture(sprite, uv) * texture(mask, uv * 2); }");
    xn_texture yellow = solid_texture(1, 1, YELLOW), mask = solid_texture(1, 1, MAGENTA);
    xn_set_texture(device, 1, art_texture("CW"));
    xn_set_sampler_state(device, 1, &XN_SAMPLER_POINT_WRAP);
    assert_art(shade_sprite(batch, effect, yellow), 14, 0, "YYGG");
    xn_effect_set_texture(device, effect, "mask", mask);
    assert_all(shade_sprite(batch, effect, yellow), RED);
    xn_texture_destroy(device, mask);
    assert_fails(xn_effect_apply(device, effect, 0), XN_DISPOSED, "slot 1");
}

TEST(an_array_of_samplers_takes_a_slot_for_each) {
    xn_effect effect =
        glsl_effect(SPRITE_GLSL "uniform sampler2D layers[2];"
                                "void main() { color = texture(layers[0], uv) * vec4(1, 0, 0, 1) +"
                                " texture(layers[1], uv); }");
    xn_effect_set_texture(device, effect, "layers[0]", solid_texture(1, 1, YELLOW));
    xn_effect_set_texture(device, effect, "layers[1]", solid_texture(1, 1, BLUE));
    assert_all(shade_white(batch, effect), MAGENTA);
}

TEST(a_slots_mip_bias_reaches_every_sample_that_picks_its_level) {
    static const struct {
        const char *source;
        bool is_biased;
    } cases[] = {
        {SPRITE_GLSL "uniform sampler2D mips; vec4 read(sampler2D s) { return texture(s, uv); }"
                     "void main() { color = read(mips); }",
         true},
        {SPRITE_GLSL "uniform sampler2D mips; void main() { color = texture(mips, uv, 0.1); }", true},
        {SPRITE_GLSL "uniform sampler2D mips;"
                     "void main() { color = textureGrad(mips, uv, dFdx(uv), dFdy(uv)); }",
         true},
        {SPRITE_GLSL "uniform sampler2D mips; void main() { color = textureLod(mips, uv, 0); }", false}};
    require_effects();
    xn_texture mips =
        xn_texture_create(device, &(xn_texture_desc){.width = SIDE, .height = SIDE, .mipmaps = true});
    for (int level = 0; level < 2; level++) {
        size_t side = SIDE >> level;
        xn_texture_set_data(device, mips, &(xn_region){.level = level},
                            solid_picture(SIDE, SIDE, level ? GREEN : RED).pixels,
                            side * side * sizeof(xn_color));
    }
    xn_sampler_state sampler = XN_SAMPLER_POINT_CLAMP;
    sampler.mip_bias = 1;
    xn_set_sampler_state(device, 1, &sampler);
    xn_set_texture(device, 1, mips);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("%d", i);
        assert_all(shade_sprite(batch, glsl_effect(cases[i].source), mips), cases[i].is_biased ? GREEN : RED);
    }
}

/* Each draws the vertex colour, moved by the world matrix. */
static void assert_moves_by_world(xn_effect effect) {
    xn_matrix world = xn_matrix_identity();
    world.m[3][0] = 1;
    world.m[3][1] = 1.5f;
    xn_effect_set_transforms(test_device(), effect, &world, NULL, NULL);
    assert_only(shade_square(effect, (rich_vertex){.color = GREEN}), RECT(SIDE / 2, 0, SIDE / 2, SIDE / 4),
                GREEN);
}

TEST(glsl_vertex_inputs_go_by_location_or_else_by_name) {
    require_effects();
    const char *inputs[] = {"layout(location = 0) in vec4 first; layout(location = 2) in vec4 third;"
                            "uniform mat4 World; out vec2 unread; out vec4 paint;"
                            "void main() { gl_Position = World * first; unread = first.xy; paint = third; }",
                            "in vec4 a_color; in vec4 inPosition; uniform mat4 World; out vec4 paint;"
                            "void main() { paint = a_color; gl_Position = World * inPosition; }"};
    const char *sources[] = {"in vec4 paint; out vec4 color; void main() { color = paint; }",
                             "flat in vec4 paint; out vec4 color; void main() { color = paint; }"};
    for (int i = 0; i < 2 * COUNT_OF(inputs); i++) {
        xn_effect effect =
            make_effect(device, &(xn_effect_desc){.vertex_source = inputs[i / 2], .source = sources[i % 2]});
        if (i % 2 && is_restricted(XN_CAP_CUSTOM_EFFECTS, "flat varyings"))
            assert_not_made(effect, XN_NOT_SUPPORTED, "has no flat varyings");
        else
            assert_moves_by_world(effect);
    }
}

TEST(blocks_structs_arrays_and_matrices_pass_between_the_stages) {
    require_in_shaders("flat varyings");
    assert_moves_by_world(glsl_effect(
        "#pragma pass vertex=main\n"
        "struct Pair { float one; vec2 two; };\n"
        "#ifdef XN_VERTEX\n"
        "in vec4 position; uniform mat4 World; out Block { float one; flat int two; } block;"
        "out Pair pair; out float list[2]; out mat2 square;"
        "void main() { gl_Position = World * position; block.one = 1; block.two = 2;"
        " pair = Pair(3, vec2(4)); list = float[](5, 6); square = mat2(7); }\n"
        "#else\n"
        "in mat2 square; in float list[2]; in Pair pair; in Block { float one; flat int two; } other;"
        "out vec4 color; void main() { float sum = other.one + other.two + pair.two.y + list[1] + "
        "square[1].y;"
        " color = vec4(0, abs(sum - 20) < 0.1, 0, 1); }\n"
        "#endif"));
}

TEST(hlsl_inputs_and_varyings_go_by_semantic) {
    assert_moves_by_world(hlsl_effect(
        "float4x4 WorldViewProjection;"
        "struct Vertex { float4 color : COLOR0; float2 uv : TEXCOORD0; float4 position : POSITION0; };"
        "struct Varyings { float4 position : POSITION0; float2 uv : TEXCOORD0; float4 paint : PAINT; };"
        "Varyings place(Vertex v) { Varyings o; o.position = mul(v.position, WorldViewProjection);"
        " o.uv = v.uv; o.paint = v.color; return o; }"
        "float4 main(float4 color : PAINT) : COLOR { return color; }",
        "place"));
    assert_moves_by_world(hlsl_effect(
        "cbuffer Object : register(b3) { row_major float4x4 World; };"
        "float4 place(float4 p : SV_Position, inout float4 c : COLOR) : SV_Position { return mul(p, World); }"
        "void main(float4 p : SV_Position, float4 c : COLOR0, out float4 result : COLOR0) { result = c; }",
        "place"));
}

TEST(a_draw_sees_parameters_as_they_were_at_apply) {
    xn_effect effect =
        hlsl_effect("float4 Paint; float4 place(float4 p : POSITION) : POSITION { return p * Paint.a; }"
                    "float4 main() : SV_Target { return Paint; }",
                    "place");
    xn_effect_set_vec4(device, effect, "Paint", (xn_vec4){1, 0, 0, 1});
    xn_effect_apply(device, effect, 0);
    xn_effect_set_vec4(device, effect, "Paint", (xn_vec4){0, 1, 0, 1});
    xn_effect_destroy(device, effect);
    const xn_vertex_position_color corners[] = {
        {{-1, 1, 0}, WHITE}, {{3, 1, 0}, WHITE}, {{-1, -3, 0}, WHITE}};
    xn_draw_primitives(
        device,
        &(xn_draw_desc){.count = 1,
                        .streams = {{.vertices = corners, .format = &XN_POSITION_COLOR, .count = 3}}});
    assert_all(screen(), RED);
    assert_fails(xn_effect_apply(device, effect, 0), XN_DISPOSED, "effect");
}

TEST(a_uniform_struct_may_hold_samplers) {
    xn_effect effect = glsl_effect(
        SPRITE_GLSL
        "struct Switch { float level; bool on; }; struct Only { sampler2D image; };"
        "struct Material { vec4 tint; sampler2D maps[2]; Switch blue; };"
        "uniform Material materials[2]; uniform Only only; uniform float alpha = 1;"
        "float level(Switch s) { return s.on ? s.level : 0; }"
        "vec4 shade(Material m) { return texture(m.maps[1], uv) * m.tint + vec4(0, 0, level(m.blue), 0); }"
        "void main() { color = vec4((shade(materials[1]) + texture(only.image, uv)).rgb, alpha); }");
    xn_effect_set_texture(device, effect, "materials[0].maps[1]", solid_texture(1, 1, BLACK));
    xn_effect_set_texture(device, effect, "materials[1].maps[1]", solid_texture(1, 1, WHITE));
    xn_effect_set_texture(device, effect, "only.image", solid_texture(1, 1, GREEN));
    xn_effect_set_vec4(device, effect, "materials[1].tint", (xn_vec4){1, 0, 0, 0});
    xn_effect_set_float(device, effect, "materials[1].blue.level", 1);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, BLACK)), YELLOW);
    xn_effect_set_bool(device, effect, "materials[1].blue.on", true);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, BLACK)), WHITE);
}

TEST(a_function_of_a_later_glsl_works_or_is_refused_by_name) {
    require_effects();
    const char *source =
        SPRITE_GLSL "uniform int bits = 11; void main() { color = vec4(bitCount(bits) == 3, 0, 0, 1); }";
    xn_effect effect = make_effect(device, &(xn_effect_desc){.source = source});
    if (effect.id)
        assert_all(shade_white(batch, effect), RED);
    else
        assert_logged(XN_NOT_SUPPORTED, "bitCount");
}

TEST(hlsl_floats_differ_by_component_and_are_true_unless_zero) {
    xn_effect effect = hlsl_effect("float2 A = {0.25, -2}; float4 main() : COLOR {"
                                   "return float4(A != float2(0.25, 2), !A.x, A.y ? 1 : 0); }",
                                   NULL);
    assert_all(shade_white(batch, effect), GREEN);
    xn_effect_set_vec2(device, effect, "A", VEC2(0, 2));
    assert_all(shade_white(batch, effect), MAGENTA);
}

TEST(hlsl_remainders_keep_the_sign_of_the_dividend) {
    xn_effect effect = hlsl_effect(
        "float x = -1.25; int i = -7;"
        "float4 main() : COLOR { return float4(x % 1 == -0.25, fmod(x, 2) == -1.25, i % 4 == -3, 1); }",
        NULL);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, BLACK)), WHITE);
}

TEST(hlsl_remainders_of_constants_are_those_of_variables) {
    xn_effect effect = hlsl_effect(
        "static const float turn = fmod(-5.25, 2); static const int size = 7 % 4; int choice = 9 % 4;"
        "int rest(int a, int b) { return a % b; }"
        "float4 main() : COLOR { const int two = 5 % 3; float cells[size + two + 3 % 2]; int n = -7; n %= 2 "
        "+ 2;"
        "cells[5] = 0; switch (choice) { case 3 % 2: cells[5] = 5.5 % 2; }"
        "return float4(turn == -1.25 && fmod(1.25, -2) == 1.25, cells[5] == 1.5, rest(-7, 4) == -3, n == "
        "-3); }",
        NULL);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, BLACK)), WHITE);
}

TEST(hlsl_lit_and_ldexp_raise_to_their_powers) {
    xn_effect effect = hlsl_effect("float h = 0.5;"
                                   "float4 main() : COLOR { float3 got = float3(lit(1, h, 3).z, lit(-1, h, "
                                   "3).z, ldexp(ldexp(1, h), min(h, 2)));"
                                   "return float4(abs(got - float3(0.125, 0, 2)) < 0.001, 1); }",
                                   NULL);
    assert_all(shade_sprite(batch, effect, solid_texture(1, 1, BLACK)), WHITE);
}

TEST(the_semantic_of_an_hlsl_functions_result_counts) {
    xn_effect effect =
        hlsl_effect("float2 place(inout float4 at : POSITION) : TEXCOORD3 { return float2(1, 0); }"
                    "float main(float2 given : TEXCOORD3, out float4 color : COLOR) : DEPTH { color = "
                    "given.xyxx; return 0; }",
                    "place");
    assert_all(shade_square(effect, (rich_vertex){0}), MAGENTA);
}
